#pragma once

#include <optional>
#include <vector>

#include "runtime/program/program_data.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// How much memory `bind_inputs` needs.
[[nodiscard]] inline std::size_t input_words(const ProgramData& program) {
    return input_slot::first_parameter + program.parameters.size() +
           program.requirement_nodes.size();
}

/// Turns the options of a call into the graph's inputs, at the start of `memory`, and refuses wrong
/// ones with an Error. `grid_spacing` stands in for a level of detail's spacing, if that is not
/// given. The caller holds an IeeeFloatMode.
std::span<const Bits> bind_inputs(const ProgramData& program, const FillOptions& options,
                                  const std::optional<f64>& grid_spacing, std::span<Bits> memory);

/// Memory for `bind_inputs`, which it keeps between calls.
class Inputs {
public:
    std::span<const Bits> bind(const ProgramData& program, const FillOptions& options,
                               const std::optional<f64>& grid_spacing = std::nullopt) {
        memory_.resize(input_words(program));
        return bind_inputs(program, options, grid_spacing, memory_);
    }

private:
    std::vector<Bits> memory_;
};

/// Bounds of all that a fill may pass.
[[nodiscard]] std::vector<Interval> possible_inputs(const ProgramData& program);

/// Bound inputs, as intervals of one value each.
[[nodiscard]] std::vector<Interval> known_inputs(std::span<const Bits> bound);

/// The index of the parameter `name`, if `value` is one that it may have. Otherwise throws Error.
std::size_t checked_parameter(std::span<const Parameter> parameters, std::string_view name,
                              f64 value);

}  // namespace noisec
