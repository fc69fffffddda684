#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/program/program_data.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

[[nodiscard]] inline std::size_t input_count(const ProgramData& program) {
    std::size_t count = input_slot::first_parameter;
    for (const Parameter& parameter : program.parameters) {
        count += parameter.data_dims() != 0 ? 1 + input_slot::data::count : 1;
    }
    return count;
}

/// How much memory `bind_inputs` needs.
[[nodiscard]] inline std::size_t input_words(const ProgramData& program) {
    return input_count(program) + program.requirement_nodes.size();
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

    /// After `bind`, the value of one of the program's `requirement_nodes`.
    [[nodiscard]] Bits value_of(const ProgramData& program, NodeId node) const {
        const std::vector<NodeId>& nodes = program.requirement_nodes;
        return memory_[input_count(program) +
                       static_cast<std::size_t>(std::ranges::lower_bound(nodes, node) -
                                                nodes.begin())];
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

/// Throws Error if it has no spacing.
void check_fixed_lod(const std::optional<Lod>& lod);

}  // namespace noisec
