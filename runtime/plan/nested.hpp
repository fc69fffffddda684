#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/graph/field_regions.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec {

/// One coordinate of a lattice, as plain arithmetic on at most one coordinate of the tile. So it
/// can be computed for positions beyond the tile too.
struct Chain {
    static constexpr unsigned most_steps = 48;

    std::optional<std::size_t> coordinate;
    /// The last is the result. A `captured` step has the index of an operand of the `nested` step.
    std::vector<Step> steps;
};

/// A region of field_regions.hpp whose body has a plan of its own. A *driver*, in runtime/nested/,
/// runs that plan on pieces of its choosing: a coarse lattice, the samples near one point, or a
/// slab of heights.
///
/// The step's operands are those of the region, less the body's values, and then its captures.
///
/// A `map` is no region, but some fields of x and z under a volume. It has no operands, and its
/// results are the values of its body, whose two coordinates are x and z. A `per_cell` is
/// alike, but its operands are a cell's centre, and those are the coordinates of its body.
struct Nested {
    Op op = Op::interpolate;
    FieldRegion region;
    Type type = Type::f32;
    /// How many the body has.
    std::size_t values = 1;
    std::vector<FieldResult> results{};
    /// Of the step and its results.
    Axes axes = 0;
    /// For each operand, the axes along which the driver reads it, or 0 if it reads one value.
    std::vector<Axes> operand_axes{};
    /// Whether the body's pieces are boxes of a grid. If not they are lists of points, or for
    /// `descend` the heights of one sample.
    bool is_by_boxes = false;
    /// For `interpolate`, they stand in for the positions among its operands.
    std::array<Chain, max_grid_dims> chains{};
    /// The operand that `Capture::first_operand` means. A `descend` by boxes has the two
    /// coordinates of its columns just before it.
    std::size_t first_capture = 0;
    Plan body{};

    [[nodiscard]] FieldOperands operands() const { return {op, region.dims}; }

    [[nodiscard]] bool is_group() const { return op == Op::map || op == Op::per_cell; }

    /// Whether the driver's memory lasts from one tile of a span to the next.
    [[nodiscard]] bool lasts() const { return op == Op::interpolate || op == Op::map; }

    /// Whether the driver reads that operand at all.
    [[nodiscard]] bool reads(std::size_t operand) const {
        return op != Op::interpolate || operand >= region.dims;
    }

    [[nodiscard]] std::size_t operand_of(const Capture& capture) const {
        return first_capture + capture.index - Capture::first_operand;
    }
};

}  // namespace noisec
