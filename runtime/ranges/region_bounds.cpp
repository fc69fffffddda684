#include "runtime/ranges/region_bounds.hpp"

#include <cmath>

#include "runtime/nested/formulas.hpp"

namespace noisec {
namespace {

Interval apply(Op op, const Interval& a, const Interval& b) {
    return bound_operation(op, Type::f64, Type::f64, std::array{a, b});
}

Interval bound_knots(const FieldRegion& region, std::size_t axis, const Interval& position,
                     const Interval& step) {
    if (!region.has_axis(axis)) {
        return position;
    }
    const Interval knot = apply(Op::multiply, apply(Op::floor_divide, position, step), step);
    const Interval steps_on{-static_cast<f64>(region.lead(axis)),
                            static_cast<f64>(region.taps(axis) - 1 - region.lead(axis))};
    return region.taps(axis) == 1
               ? knot
               : hull(knot, apply(Op::add, knot, apply(Op::multiply, step, steps_on)));
}

Interval bound_site(const FieldRegion& region, std::size_t axis, const Interval& in_cells,
                    const Interval& periods) {
    // The lattice is shifted by under a cell, and a point lies anywhere in its own.
    const f64 reach = region.reach + 3;
    if (region.has_axis(axis)) {
        return periods.is_finite() && periods.low > 0 ? Interval{-reach, periods.high + reach}
                                                      : Interval::any(Type::f64);
    }
    constexpr f64 farthest = formulas::farthest_cell;
    const bool is_near = in_cells.is_finite() && in_cells.magnitude() < farthest;
    return is_near ? Interval{in_cells.low - reach, in_cells.high + reach}
                   : Interval{-farthest - reach, farthest + reach};
}

/// `[low, high]`, which a formula on values up to `size` keeps to but for this many roundings.
Interval rounded(Type type, f64 low, f64 high, f64 size, f64 roundings) {
    const bool is_single = type == Type::f32;
    if (!(size < (is_single ? 0x1p127 : 0x1p1023))) {
        return Interval::any(type);
    }
    // A blend's weights are f32 whatever the type is.
    const f64 error = roundings * (size * 0x1p-23 + (is_single ? 0x1p-148 : 0x1p-1073));
    const auto held = [&](f64 bound) { return is_single ? static_cast<f32>(bound) : bound; };
    return {held(low - error), held(high + error)};
}

Interval bound_blend(const Nested& nested, const FieldResult& result, Interval value) {
    for (std::size_t axis = 0; axis < nested.region.dims; ++axis) {
        const int taps = nested.region.taps(axis);
        if (taps > 1 && !value.is_finite()) {
            return Interval::any(nested.type);
        }
        // Catmull-Rom overshoots by up to an eighth of the range of its values.
        const f64 overshoot = taps == 4 ? (value.high - value.low) / 8 : 0;
        if (const int order = result.orders.at(axis); order > 0) {
            // The differentiated weights sum to 0, and those above 0 to at most this.
            const f64 gain = taps == 2 ? 1 : order == 1 ? 1.5 : 6;
            const f64 most = gain * (value.high - value.low);
            value = rounded(nested.type, -most, most, value.magnitude() * (taps == 4 ? 64 : 2), 4);
        } else if (taps > 1) {
            value = rounded(nested.type, value.low - overshoot, value.high + overshoot,
                            value.magnitude() * (taps == 4 ? 32 : 2), 4);
        }
    }
    return value;
}

/// More than any derivative of that order of one point's weight.
f64 greatest_weight(int order, f64 width) {
    // A point's lead over the nearest changes by at most 2 in a cell.
    const f64 rise = 2.01 / width;
    return order == 1 ? 1.5 * rise : 6 * rise * rise + 1.5 * rise / formulas::least_distance;
}

Interval bound_combination(const Nested& nested, const FieldResult& result,
                           std::span<const Interval> operands, const Interval& value) {
    const Interval& limit = operands[nested.operands().distance];
    const f64 points = nested.region.cells();
    const Combine combine = nested.region.combine();
    if (combine == Combine::min || combine == Combine::max) {
        const bool may_be_empty =
            limit.may_be_nan || limit.low < std::sqrt(nested.region.dims) + 0.01;
        const f64 empty = formulas::start_of(nested.region, result);
        const Interval some{value.low, value.high, value.may_be_nan};
        return may_be_empty ? hull(some, {empty, empty}) : some;
    }
    const f64 size = value.magnitude() * points;
    if (!value.is_finite() ||
        (combine == Combine::blend && (limit.may_be_nan || limit.low < formulas::least_width))) {
        return Interval::any(nested.type);
    }
    if (result.order() > 0) {
        // The weights, by which it is divided, sum to at least 1.
        const f64 weight = greatest_weight(result.order(), limit.low);
        return weight < 0x1p126
                   ? rounded(nested.type, -size * weight, size * weight, size * weight, points + 4)
                   : Interval::any(nested.type);
    }
    if (combine == Combine::blend) {
        return rounded(nested.type, value.low, value.high, size, 4);
    }
    const Interval sum = rounded(nested.type, std::min(value.low * points, 0.0),
                                 std::max(value.high * points, 0.0), size, points);
    // Rounding keeps a sum's sign.
    return {value.low >= 0 ? 0 : sum.low, value.high <= 0 ? 0 : sum.high, sum.may_be_nan};
}

}  // namespace

BodyBounds bound_body_inputs(const Nested& nested, std::span<const Interval> operands) {
    const FieldOperands at = nested.operands();
    BodyBounds bounds{.captures = std::vector(Capture::first_operand, Interval::any(Type::u32))};
    for (std::size_t axis = 0; axis < at.dims; ++axis) {
        const Interval& position = operands[at.position + axis];
        if (nested.op == Op::interpolate) {
            bounds.coordinates.at(axis) =
                bound_knots(nested.region, axis, position, operands[at.steps + axis]);
        } else {
            bounds.coordinates.at(axis) = position;
            bounds.captures[axis] = bound_site(nested.region, axis, operands[at.in_cells + axis],
                                               operands[at.periods + axis]);
        }
    }
    const std::span captured = operands.subspan(nested.first_capture);
    bounds.captures.insert(bounds.captures.end(), captured.begin(), captured.end());
    return bounds;
}

Interval bound_region(const Nested& nested, const FieldResult& result,
                      std::span<const Interval> operands, const Interval& value) {
    return nested.op == Op::interpolate ? bound_blend(nested, result, value)
                                        : bound_combination(nested, result, operands, value);
}

}  // namespace noisec
