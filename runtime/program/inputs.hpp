#pragma once

#include <optional>
#include <vector>

#include "runtime/program/program_data.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// Turns the options of a call into the graph's inputs, and refuses wrong ones with an Error.
/// It keeps its memory between calls. The caller holds an IeeeFloatMode.
class Inputs {
public:
    /// `grid_spacing` stands in for a level of detail's spacing, if that is not given.
    std::span<const Bits> bind(const ProgramData& program, const FillOptions& options,
                               std::optional<f64> grid_spacing = std::nullopt);

private:
    void bind_lod(const ProgramData& program, const FillOptions& options,
                  std::optional<f64> grid_spacing);
    void check_requirements(const ProgramData& program);

    std::vector<Bits> slots_;
    std::vector<Bits> node_values_;
};

/// Bounds of all that a fill may pass.
[[nodiscard]] std::vector<Interval> possible_inputs(const ProgramData& program);

/// Bound inputs, as intervals of one value each.
[[nodiscard]] std::vector<Interval> known_inputs(std::span<const Bits> bound);

/// The index of the parameter `name`, if `value` is one that it may have. Otherwise throws Error.
std::size_t checked_parameter(std::span<const Parameter> parameters, std::string_view name,
                              f64 value);

}  // namespace noisec
