#pragma once

#include <span>
#include <vector>

#include "runtime/plan/nested.hpp"
#include "runtime/ranges/interval.hpp"

// Bounds for `interpolate` and `over_cells`, from those of a `nested` step's operands.

namespace noisec {

/// Of all that a body is ever given.
struct BodyBounds {
    std::array<Interval, max_grid_dims> coordinates{};
    /// By the index of a Capture.
    std::vector<Interval> captures{};
};

[[nodiscard]] BodyBounds bound_body_inputs(const Nested& nested,
                                           std::span<const Interval> operands);

/// Of one result, given those of the body's value that it comes from.
[[nodiscard]] Interval bound_region(const Nested& nested, const FieldResult& result,
                                    std::span<const Interval> operands, const Interval& value);

}  // namespace noisec
