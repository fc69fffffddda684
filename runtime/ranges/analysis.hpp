#pragma once

#include <array>
#include <span>
#include <vector>

#include "noisec/program.hpp"
#include "runtime/plan/plan.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// What a source may give. One that passes over samples which are not needed gives 0 for them.
enum class SourceValues : std::uint8_t { its_own, its_own_or_zero };

/// Bounds of every step of a plan, for all positions and inputs within the bounds given. Those of a
/// step in a loop cover all its rounds. An input that is not given may be anything.
/// It needs an IeeeFloatMode.
[[nodiscard]] std::vector<Interval> bound_steps(
    const Plan& plan, const std::array<Interval, max_grid_dims>& coordinates,
    std::span<const Interval> inputs, SourceValues sources = SourceValues::its_own);

/// As `bound_steps`, of the plan's outputs.
[[nodiscard]] std::vector<Range> bound_outputs(
    const Plan& plan, const std::array<Interval, max_grid_dims>& coordinates,
    std::span<const Interval> inputs);

/// The bounds of a vector, from those of its components.
[[nodiscard]] Range hull_of(std::span<const Range> ranges);

}  // namespace noisec
