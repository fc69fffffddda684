#include "runtime/ranges/source_bounds.hpp"

#include <cstring>

#include "runtime/interpreter/instruction.hpp"

namespace noisec {
namespace {

namespace at = source_operand;

/// More than the rounding of any kernel's value.
constexpr f64 rounding = 1e-5;

/// The positions of a source's samples.
struct Region {
    std::array<Interval, 3> position;
    /// Its sides, in lattice periods, allowing for rounding.
    std::array<f64, 3> sides{};
    f64 zoom = 0;
};

/// Null if the seed or the positions are too little known.
std::optional<Region> region_of(const SourceSpec& spec, std::span<const Interval> operands) {
    if (!std::ranges::all_of(operands.subspan(at::zoom),
                             [](const Interval& operand) { return operand.exact.has_value(); })) {
        return std::nullopt;
    }
    Region region;
    region.zoom = operands[at::zoom].low;
    const f64 scale = std::abs(region.zoom);
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        const Interval& position = region.position.at(axis) = operands[axis];
        const f64 farthest = position.magnitude() * scale;
        // A tiled lattice has a jump where its coordinates wrap.
        if (position.may_be_nan || !(farthest < (spec.is_tiled(axis) ? 0x1p26 : 0x1p50))) {
            return std::nullopt;
        }
        region.sides.at(axis) =
            (position.high - position.low) * scale + farthest * 0x1p-50 + 0x1p-23;
    }
    return region;
}

std::array<f64, 3> sample(const SourceSpec& spec, std::span<const Interval> operands,
                          const std::array<f64, 3>& position) {
    std::array<Bits, at::count + 3> memory{};
    Instruction instruction{scalar_instructions.source(spec), spec};
    for (std::uint32_t i = 0; i < memory.size(); ++i) {
        (i < at::count ? instruction.operands.at(i)
                       : instruction.results.at(i - at::count)) = {i * std::uint32_t{sizeof(Bits)}};
        memory.at(i) = i < position.size() ? to_bits(position.at(i))
                       : i < at::count     ? operands[i].exact.value_or(0)
                                           : 0;
    }
    instruction.run(instruction, reinterpret_cast<std::byte*>(memory.data()), 1);
    return {from_bits<f32>(memory[at::count]), from_bits<f32>(memory[at::count + 1]),
            from_bits<f32>(memory[at::count + 2])};
}

/// `[low, high]` within `whole`, as f32.
Interval narrowed(const Interval& whole, f64 low, f64 high) {
    return {std::max<f64>(whole.low, static_cast<f32>(low - rounding)),
            std::min<f64>(whole.high, static_cast<f32>(high + rounding))};
}

/// A smooth function strays from the blend of its values at a box's corners by at most an eighth of
/// its curvature times the square of each side.
std::array<Interval, 3> bound_smooth(const SourceSpec& spec, std::span<const Interval> operands) {
    const Interval whole{-1, 1};
    const std::optional<Region> region = region_of(spec, operands);
    const f64 curvature = curvature_bound(spec.kernel);
    f64 stray = region && curvature > 0 ? 0 : 2;
    for (std::size_t axis = 0; region && axis < spec.dims; ++axis) {
        stray += curvature / 8 * region->sides.at(axis) * region->sides.at(axis);
    }
    if (!region || stray > 1) {
        return {whole, whole, whole};
    }
    std::array<Interval, 3> bounds{};
    for (unsigned corner = 0; corner < 1U << spec.dims; ++corner) {
        std::array<f64, 3> position{};
        for (std::size_t axis = 0; axis < spec.dims; ++axis) {
            position.at(axis) = (corner >> axis & 1U) != 0 ? region->position.at(axis).high
                                                           : region->position.at(axis).low;
        }
        const std::array<f64, 3> values = sample(spec, operands, position);
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            const Interval near = narrowed(whole, values.at(i) - stray, values.at(i) + stray);
            bounds.at(i) = corner == 0 ? near : hull(bounds.at(i), near);
        }
    }
    return bounds;
}

f64 distance(const SourceSpec& spec, const std::array<f64, 3>& offset) {
    f64 sum = 0;
    f64 squares = 0;
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        sum += offset.at(axis);
        squares += offset.at(axis) * offset.at(axis);
    }
    switch (spec.distance) {
        case Distance::euclidean: return std::sqrt(squares);
        case Distance::euclidean_squared: return squares;
        case Distance::manhattan: return sum;
        case Distance::hybrid: break;
    }
    return sum + squares;
}

/// Along an axis, a point is at most 1 away in the sample's own cell, and 1.5 in the nearer
/// neighbour.
f64 greatest_cellular(const SourceSpec& spec) {
    const f64 f1 = distance(spec, {1, 1, 1});
    const f64 f2 = distance(spec, {1.5, 1, 1});
    switch (spec.returns) {
        case Returns::f1: return f1;
        case Returns::f4: return spec.dims == 2 ? distance(spec, {1.5, 1.5, 0}) : f2;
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
    const std::optional<Region> region = region_of(spec, operands);
    const bool is_squared = spec.distance == Distance::euclidean_squared;
    const bool is_one_distance = spec.returns <= Returns::f4;
    const bool is_two = spec.returns == Returns::f2_add_f1 || spec.returns == Returns::f2_sub_f1;
    if (!region || spec.distance == Distance::hybrid ||
        (!is_one_distance && (!is_two || is_squared))) {
        return whole;
    }
    std::array<f64, 3> middle{};
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        middle.at(axis) = (region->position.at(axis).low + region->position.at(axis).high) / 2;
    }
    const f64 value = sample(spec, operands, middle)[0];
    const f64 diagonal = distance(spec, region->sides);
    if (is_squared) {
        const f64 near = std::max(std::sqrt(value) - std::sqrt(diagonal) / 2, 0.0);
        const f64 far = std::sqrt(value) + std::sqrt(diagonal) / 2;
        return narrowed(whole, near * near, far * far);
    }
    const f64 change = is_two ? diagonal : diagonal / 2;
    return narrowed(whole, value - change, value + change);
}

Interval bound_center(const SourceSpec& spec, std::span<const Interval> operands,
                      std::size_t axis) {
    // The nearest point is within three cells by any distance, and the lattice is shifted by under
    // one.
    constexpr f64 reach = 5;
    const Interval cells = bound_operation(Op::multiply, Type::f64, Type::f64,
                                           std::array{operands[axis], operands[at::zoom]});
    if (!cells.is_finite() || !(cells.magnitude() < 0x1p50)) {
        return Interval::any(Type::f64);
    }
    if (spec.is_tiled(axis)) {
        return {-reach, operands[at::periods + axis].high + reach,
                operands[at::periods + axis].may_be_nan};
    }
    return {cells.low - reach, cells.high + reach};
}

}  // namespace

f64 curvature_bound(Kernel kernel) {
    switch (kernel) {
        case Kernel::simplex:
        case Kernel::warp_simplex: return 520;
        case Kernel::simplex_smooth: return 300;
        case Kernel::warp_simplex_reduced: return 172;
        case Kernel::perlin: return 13;
        case Kernel::value:
        case Kernel::warp_grid: return 12;
        case Kernel::value_cubic: return 9.6;
        default: return 0;
    }
}

std::array<Interval, 3> bound_source(const SourceSpec& spec, std::span<const Interval> operands) {
    if (spec.kernel == Kernel::cellular) {
        return {bound_cellular(spec, operands)};
    }
    if (spec.kernel == Kernel::cell_center) {
        return {bound_center(spec, operands, 0), bound_center(spec, operands, 1),
                bound_center(spec, operands, spec.dims - 1U)};
    }
    return bound_smooth(spec, operands);
}

}  // namespace noisec
