#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/graph/graph.hpp"

// Three kinds of region read a field at several places for each sample:
//
//     interpolate   at the corners of a coarse lattice, and blends the values;
//     over_cells    at the sample, once for each Worley point nearby, and combines the values;
//     descend       at one height after another, and counts the heights before the first hit.
//
// The body of each gets its place from `position` nodes. The first two are *closed*: all else that
// their bodies read is the same for all samples. runtime/nested/write_out.cpp defines their bits.

namespace noisec {

enum class Filter : std::uint8_t { linear, cubic, constant };
inline constexpr std::array<std::string_view, 3> filter_names{"linear", "cubic", "constant"};

enum class Combine : std::uint8_t { blend, sum, min, max };
inline constexpr std::array<std::string_view, 4> combine_names{"blend", "sum", "min", "max"};

/// The most values that a script may give such a region.
inline constexpr std::size_t max_field_values = 16;
/// The most results that one has, with its derivatives.
inline constexpr std::size_t max_field_results = 255;
inline constexpr std::size_t site_id_slot = 3;
inline constexpr int max_cell_reach = 8;
inline constexpr i32 max_descent = 65'536;

constexpr bool is_field_region(Op op) {
    return is_region(op) && op != Op::loop;
}

constexpr bool is_closed(Op op) {
    return op == Op::interpolate || op == Op::over_cells;
}

/// The levels that a region keeps for itself, since it may be written out as a loop for each axis.
constexpr unsigned levels_taken(Op op) {
    return is_closed(op) ? 3 : 1;
}

/// The immediate of such a region. Program files hold it as it is packed here.
struct FieldRegion {
    std::uint8_t level = 0;
    /// Of the body's place; 1 for `descend`, which gives only the height.
    std::uint8_t dims = 1;
    /// A Filter or a Combine.
    std::uint8_t mode = 0;
    /// A bit for each axis that is interpolated, or along which cells repeat.
    std::uint8_t axes = 0;
    /// How many cells on each side of the sample's own are searched.
    std::uint8_t reach = 0;
    /// How many of the first values are also blended by the first derivatives of the weights, and
    /// how many of those by the second too.
    std::uint8_t sloped = 0;
    std::uint8_t curved = 0;
    /// If not 0, a `min` or a `max` compares only this many values. Each later one is taken from
    /// the point that wins for the value at its index modulo this, and is 0 if there is none.
    std::uint8_t leaders = 0;

    [[nodiscard]] constexpr Bits pack() const {
        return Bits{level} | Bits{dims} << 8 | Bits{mode} << 16 | Bits{axes} << 24 |
               Bits{reach} << 32 | Bits{sloped} << 40 | Bits{curved} << 48 | Bits{leaders} << 56;
    }

    [[nodiscard]] static constexpr FieldRegion unpack(Bits bits) {
        const auto byte = [bits](int at) { return static_cast<std::uint8_t>(bits >> (8 * at)); };
        return {byte(0), byte(1), byte(2), byte(3), byte(4), byte(5), byte(6), byte(7)};
    }

    [[nodiscard]] constexpr Filter filter() const { return Filter{mode}; }
    [[nodiscard]] constexpr Combine combine() const { return Combine{mode}; }
    [[nodiscard]] constexpr bool has_axis(std::size_t axis) const {
        return (axes >> axis & 1) != 0;
    }

    /// The lattice points that `interpolate` blends along an axis.
    [[nodiscard]] constexpr int taps(std::size_t axis) const {
        if (!has_axis(axis) || filter() == Filter::constant) {
            return 1;
        }
        return filter() == Filter::cubic ? 4 : 2;
    }

    /// How many of those come before the one at or below the sample.
    [[nodiscard]] constexpr int lead(std::size_t axis) const { return taps(axis) == 4 ? 1 : 0; }

    [[nodiscard]] constexpr int corners() const { return taps(0) * taps(1) * taps(2); }

    /// Whether the weights of a blend change along that axis.
    [[nodiscard]] constexpr bool weighs_along(Op op, std::size_t axis) const {
        return op == Op::interpolate
                   ? taps(axis) > 1
                   : op == Op::over_cells && combine() == Combine::blend && axis < dims;
    }

    [[nodiscard]] constexpr bool is_follower(std::size_t value) const {
        return leaders != 0 && value >= leaders;
    }

    /// Those that `over_cells` searches for one sample.
    [[nodiscard]] constexpr int cells() const {
        const int side = 2 * reach + 1;
        return side * side * (dims == 3 ? side : 1);
    }
};

/// The index of each operand of such a region. Only `position` and `in_cells` may vary from sample
/// to sample, and the body's values come last.
struct FieldOperands {
    constexpr FieldOperands(Op op, std::size_t axes)
        : dims(axes),
          values(op == Op::descend       ? 3
                 : op == Op::interpolate ? 2 * axes
                                         : 3 * axes + 5) {}

    std::size_t dims;
    std::size_t values;

    // For `interpolate` and `over_cells`, an f64 for each axis.
    std::size_t position = 0;

    // For `interpolate`, an f64 for each axis.
    std::size_t steps = dims;

    // For `over_cells`: two f64s for each axis, three u32s and two f32s.
    std::size_t in_cells = dims;
    std::size_t periods = 2 * dims;
    std::size_t seed_low = 3 * dims;
    std::size_t seed_high = seed_low + 1;
    std::size_t salt = seed_low + 2;
    std::size_t jitter = seed_low + 3;
    /// The radius, or the width of a blend.
    std::size_t distance = seed_low + 4;

    // For `descend`: an i32 and two f64s.
    std::size_t count = 0;
    std::size_t top = 1;
    std::size_t step = 2;

    [[nodiscard]] static constexpr FieldOperands of(Op op, Bits immediate) {
        return {op, FieldRegion::unpack(immediate).dims};
    }
};

/// The values of a region's body.
inline std::span<const NodeId> field_values(const Node& region) {
    return std::span(region.operands)
        .subspan(FieldOperands::of(region.op, region.immediate).values);
}

/// What one result of a region is.
struct FieldResult {
    /// Which of the body's values it combines.
    std::size_t value = 0;
    /// How often the weights are differentiated along each axis, by a step or by a cell. A blend of
    /// cells is still divided by the sum of the plain weights.
    std::array<int, max_grid_dims> orders{};

    [[nodiscard]] constexpr int order() const { return orders[0] + orders[1] + orders[2]; }

    [[nodiscard]] constexpr FieldResult along(std::size_t axis) const {
        FieldResult next = *this;
        ++next.orders.at(axis);
        return next;
    }

    friend bool operator==(const FieldResult&, const FieldResult&) = default;
};

/// First comes each value's own result, then the first derivatives, then the second.
[[nodiscard]] std::vector<FieldResult> field_results(Op op, const FieldRegion& region,
                                                     std::size_t values);
[[nodiscard]] std::vector<FieldResult> field_results(const Node& region);

/// The immediate of `nested`.
struct NestedCall {
    std::size_t index = 0;  ///< Among the plan's.
    std::size_t results = 1;

    [[nodiscard]] constexpr Bits pack() const { return Bits{index} << 8 | results; }
    [[nodiscard]] static constexpr NestedCall unpack(Bits bits) {
        return {static_cast<std::size_t>(bits >> 8), static_cast<std::size_t>(bits & 0xff)};
    }
};

/// The immediate of `captured`. The first indices are for the slots of `site`.
struct Capture {
    static constexpr std::size_t first_operand = site_id_slot + 1;

    std::size_t index = 0;
    /// Whether it has a value for each column of the tile, and not just one.
    bool is_map = false;

    [[nodiscard]] constexpr Bits pack() const { return Bits{index} << 1 | (is_map ? 1U : 0U); }
    [[nodiscard]] static constexpr Capture unpack(Bits bits) {
        return {static_cast<std::size_t>(bits >> 1), (bits & 1) != 0};
    }
};

/// Its level and then, say, "linear x z" or "blend within 2".
[[nodiscard]] std::string describe(Op op, const FieldRegion& region);

}  // namespace noisec
