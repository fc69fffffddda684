#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/program/program_data.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

struct PassOptions {
    /// Whether to leave out, in each tile, the work that cannot matter there.
    bool skips = true;
    /// A plan for single samples, like one that does not skip, has its regions written out as
    /// loops.
    Layout layout = Layout::grid;
    /// Whether the plan is only to be analysed, for which each region keeps a plan of its own.
    bool is_for_analysis = false;
    /// A pass of the target's own. Shaders use it to move work from f64 to f32.
    std::function<Fields(const Fields&)> for_target{};
    /// If given, it is called after each pass with the name of the pass and the text of its result.
    std::function<void(std::string_view pass, std::string text)> dump{};
    /// If given, it is called after each pass, also of a trial plan or a body. It may throw.
    std::function<void()> poll{};
};

/// Takes some outputs of a program from its graph to the plan that a back end follows.
[[nodiscard]] Plan run_passes(const ProgramData& program, std::span<const std::size_t> outputs,
                              int dims, const PassOptions& options);

/// The dump after each of those passes, under its name.
[[nodiscard]] std::string dump_passes(const ProgramData& program,
                                      std::span<const std::size_t> outputs, int dims,
                                      PassOptions options);

/// The first passes alone: some outputs, with all that was fixed at compile time folded in.
[[nodiscard]] Fields select_outputs(const ProgramData& program,
                                    std::span<const std::size_t> outputs, int dims,
                                    const PassOptions& options = {});

/// All the other passes. `inputs` bounds what a fill may pass.
[[nodiscard]] Plan plan_fields(const Fields& fields, int dims, std::span<const Interval> inputs,
                               const PassOptions& options);

}  // namespace noisec
