#include "runtime/ranges/source_bounds.hpp"

#include "runtime/interpreter/evaluate_source.hpp"

namespace noisec {
namespace {

/// More than the rounding of any kernel's value.
constexpr f64 rounding = 1e-5;

using Offset = std::array<f64, max_source_dims>;

/// The box around a source's samples, and its other operands.
struct Box {
    std::array<Interval, max_source_dims> position;
    /// Its sides, in lattice periods, allowing for rounding.
    Offset sides{};
    SourceUniforms uniforms;
};

/// Null if the seed or the positions are too little known.
std::optional<Box> box_of(const SourceSpec& spec, std::span<const Interval> operands) {
    const SourceOperands at = spec.operands();
    if (!std::ranges::all_of(operands.first(at.count).subspan(at.zoom),
                             [](const Interval& operand) { return operand.exact.has_value(); })) {
        return std::nullopt;
    }
    const auto bits = [&](std::size_t operand) { return operands[operand].exact.value_or(0); };
    Box box;
    box.uniforms = {from_bits<f64>(bits(at.zoom)), from_bits<u32>(bits(at.seed_low)),
                    from_bits<u32>(bits(at.seed_high)), from_bits<u32>(bits(at.salt)),
                    from_bits<f32>(bits(at.jitter))};
    const f64 scale = std::abs(box.uniforms.zoom);
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        const Interval& position = box.position.at(axis) = operands[at.position + axis];
        const f64 farthest = position.magnitude() * scale;
        // A tiled lattice has a jump where its coordinates wrap.
        if (position.may_be_nan || !(farthest < (spec.is_tiled(axis) ? 0x1p26 : 0x1p50))) {
            return std::nullopt;
        }
        box.sides.at(axis) = (position.high - position.low) * scale + farthest * 0x1p-50 + 0x1p-23;
        box.uniforms.periods.at(axis) = from_bits<f64>(bits(at.periods + axis));
    }
    return box;
}

/// `[low, high]` within `whole`, as f32.
Interval narrowed(const Interval& whole, f64 low, f64 high) {
    return {std::max<f64>(whole.low, static_cast<f32>(low - rounding)),
            std::min<f64>(whole.high, static_cast<f32>(high + rounding))};
}

/// A smooth function strays from the blend of its values at a box's corners by at most an eighth of
/// its curvature times the square of each side.
SourceBounds bound_by_interval(const SourceSpec& spec, std::span<const Interval> operands) {
    const KernelRow::Bounds& known = spec.row().bounds;
    const Interval whole{known.low, known.high};
    SourceBounds bounds;
    bounds.fill(whole);
    const std::optional<Box> box =
        known.curvature > 0 && spec.dims <= max_grid_dims ? box_of(spec, operands) : std::nullopt;
    if (!box) {
        return bounds;
    }
    f64 stray = 0;
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        stray += known.curvature / 8 * box->sides.at(axis) * box->sides.at(axis);
    }
    if (stray > (whole.high - whole.low) / 2) {
        return bounds;
    }

    constexpr std::size_t max_corners = std::size_t{1} << max_source_dims;
    const std::size_t count = std::size_t{1} << spec.dims;
    std::array<SourcePosition, max_corners> corners{};
    for (std::size_t corner = 0; corner < count; ++corner) {
        for (std::size_t axis = 0; axis < spec.dims; ++axis) {
            const Interval& side = box->position.at(axis);
            corners.at(corner).at(axis) = (corner >> axis & 1U) != 0 ? side.high : side.low;
        }
    }
    std::array<SourceResults, max_corners> values{};
    evaluate_source(spec, box->uniforms, std::span(corners).first(count), values);
    for (std::size_t i = 0; i < spec.result_count(); ++i) {
        for (std::size_t corner = 0; corner < count; ++corner) {
            const f64 value = values.at(corner).at(i);
            const Interval near = narrowed(whole, value - stray, value + stray);
            bounds.at(i) = corner == 0 ? near : hull(bounds.at(i), near);
        }
    }
    return bounds;
}

f64 distance(const SourceSpec& spec, const Offset& offset) {
    f64 sum = 0;
    f64 squares = 0;
    f64 longest = 0;
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        sum += offset.at(axis);
        longest = std::max(longest, offset.at(axis));
        squares += offset.at(axis) * offset.at(axis);
    }
    switch (spec.distance) {
        case Distance::euclidean: return std::sqrt(squares);
        case Distance::euclidean_squared: return squares;
        case Distance::manhattan: return sum;
        case Distance::chebyshev: return longest;
        case Distance::hybrid: break;
    }
    return sum + squares;
}

/// Along an axis, a point is at most 1 away in the sample's own cell, and 1.5 in the nearer
/// neighbour.
f64 greatest_cellular(const SourceSpec& spec) {
    const f64 f1 = distance(spec, {1, 1, 1, 1});
    const f64 f2 = distance(spec, {1.5, 1, 1, 1});
    switch (spec.returns) {
        case Returns::f1: return f1;
        case Returns::f4: return spec.dims == 2 ? distance(spec, {1.5, 1.5}) : f2;
        case Returns::f2_add_f1: return f2 + f1;
        case Returns::f2_mul_f1: return f2 * f1;
        case Returns::f1_div_f2: return 1;
        case Returns::edge:
            if (spec.distance == Distance::euclidean_squared) {
                return (f1 + f2 + 2 * std::sqrt(f1 * f2)) / 4;
            }
            return spec.distance == Distance::euclidean ? (f1 + f2) / 2 : f2 / 2;
        default: return f2;
    }
}

/// The distance to the k-th nearest point changes no faster than the position.
Interval bound_cellular(const SourceSpec& spec, std::span<const Interval> operands) {
    if (spec.returns == Returns::cell_value) {
        return {-1, 1};
    }
    const Interval whole = narrowed({0, Interval::infinity}, 0, greatest_cellular(spec));
    const std::optional<Box> box = box_of(spec, operands);
    const bool is_squared = spec.distance == Distance::euclidean_squared;
    const bool is_one_distance = spec.returns == Returns::f1 || spec.returns == Returns::f2 ||
                                 spec.returns == Returns::f3 || spec.returns == Returns::f4;
    const bool is_two = spec.returns == Returns::f2_add_f1 || spec.returns == Returns::f2_sub_f1;
    if (!box || spec.distance == Distance::hybrid ||
        (!is_one_distance && (!is_two || is_squared))) {
        return whole;
    }
    SourcePosition middle{};
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        middle.at(axis) = (box->position.at(axis).low + box->position.at(axis).high) / 2;
    }
    SourceResults at_middle{};
    evaluate_source(spec, box->uniforms, {&middle, 1}, {&at_middle, 1});
    const f64 value = at_middle[0];
    const f64 diagonal = distance(spec, box->sides);
    if (is_squared) {
        const f64 near = std::max(std::sqrt(value) - std::sqrt(diagonal) / 2, 0.0);
        const f64 far = std::sqrt(value) + std::sqrt(diagonal) / 2;
        return narrowed(whole, near * near, far * far);
    }
    const f64 change = is_two ? diagonal : diagonal / 2;
    return narrowed(whole, value - change, value + change);
}

/// A function of size m, whose second derivative is at most c, has a slope of at most √(2mc).
SourceBounds bound_derivatives(const SourceSpec& spec, std::span<const Interval> operands) {
    // More than the largest terms of all vertices in reach add up to, in any derivative of any
    // kernel.
    constexpr f64 crude = 0x1p16;
    const KernelRow::Bounds& known = spec.row().bounds;
    const f64 slope = spec.dims <= max_grid_dims
                          ? std::ceil(std::sqrt(2 * known.high * known.curvature) * 1.01)
                          : crude;

    SourceSpec plain = spec;
    plain.derivatives = 0;
    const bool is_second = spec.derivatives > SourceSpec::with_gradient;
    const SourceBounds values = is_second ? SourceBounds{} : bound_by_interval(plain, operands);
    SourceBounds bounds;
    for (std::size_t i = 0; i < spec.result_count(); ++i) {
        const bool is_first_of_value = i % spec.results_per_value() == 0;
        const f64 most = is_second && !is_first_of_value ? crude : slope;
        bounds.at(i) = is_first_of_value && !is_second ? values.at(i / spec.results_per_value())
                                                       : Interval{-most, most};
    }
    return bounds;
}

Interval bound_center(const SourceSpec& spec, std::span<const Interval> operands,
                      std::size_t axis) {
    // The four nearest points are within three cells by any distance, and the lattice is shifted by
    // under one.
    constexpr f64 reach = 5;
    const SourceOperands at = spec.operands();
    const Interval cells =
        bound_operation(Op::multiply, Type::f64, Type::f64,
                        std::array{operands[at.position + axis], operands[at.zoom]});
    if (!cells.is_finite() || !(cells.magnitude() < 0x1p50)) {
        return Interval::any(Type::f64);
    }
    if (spec.is_tiled(axis)) {
        return {-reach, operands[at.periods + axis].high + reach,
                operands[at.periods + axis].may_be_nan};
    }
    return {cells.low - reach, cells.high + reach};
}

}  // namespace

SourceBounds bound_source(const SourceSpec& spec, std::span<const Interval> operands) {
    using Rule = KernelRow::Bounds::Rule;
    switch (spec.row().bounds.rule) {
        case Rule::interval:
            return spec.derivatives != 0 ? bound_derivatives(spec, operands)
                                         : bound_by_interval(spec, operands);
        case Rule::worley_distance: return {bound_cellular(spec, operands)};
        case Rule::worley_point: break;
    }
    SourceBounds bounds;
    // What follows the axes is a point's id.
    bounds.fill(Interval::any(Type::u32));
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        bounds.at(axis) = bound_center(spec, operands, axis);
    }
    return bounds;
}

}  // namespace noisec
