#pragma once

/// The arithmetic of `interpolate` and `over_cells`. Each formula takes either the values of a lane
/// family or Terms, so the drivers and the written-out loops have the same bits by construction.

#include <limits>
#include <span>

#include "runtime/graph/field_regions.hpp"
#include "runtime/math/arithmetic.hpp"

namespace noisec::lanes {

template <class L>
F32<L> to_f32(F64<L> value) {
    return convert<f32>(value);
}

}  // namespace noisec::lanes

namespace noisec::formulas {

/// NaN gives 0.
template <class Real>
Real unit_clamped(Real value) {
    return min(max(value, 0.0F), 1.0F);
}

/// The lattice point at or below a position.
template <class Double>
Double knot_below(Double position, Double step) {
    return floor(position / step) * step;
}

/// Only rounding could put it outside [0, 1].
template <class Double>
auto fraction_past(Double knot, Double position, Double step) {
    return unit_clamped(to_f32((position - knot) / step));
}

/// Blends one, two or four values at lattice points. Where `t` is 0, only the value at the sample's
/// own knot counts, so the others need not be computed.
template <class Value>
Value blend_taps(std::span<const Value> taps, Value t) {
    if (taps.size() < 4) {
        return taps.size() == 1 ? taps[0] : lerp(taps[0], taps[1], t);
    }
    // Catmull-Rom, in differences, so that equal values give exactly that value.
    const Value before = taps[0] - taps[1];
    const Value next = taps[2] - taps[1];
    const Value after = taps[3] - taps[1];
    const Value cubic = (after - before) - next * 3.0F;
    const Value square = (before * 2.0F + next * 4.0F) - after;
    const Value slope = next - before;
    const Value curve = taps[1] + (slope + (square + cubic * t) * t) * t * 0.5F;
    return select(t > 0.0F, curve, taps[1]);
}

/// Past this, whole cells are too coarse in an f64 to hold a point.
inline constexpr f64 farthest_cell = 0x1p40;

/// A position in cells. One that is too far out, or NaN, counts as 0.
template <class Double>
Double within_cells(Double position, Double zero) {
    return select(abs(position) < farthest_cell, position, zero);
}

/// A blend of this width or more gives the nearest point a weight of exactly 1.
inline constexpr f32 least_width = 0x1p-100F;

/// The weight in a blend of a point that is `lead` farther away than the nearest.
template <class Real>
Real blend_weight(Real lead, Real width) {
    const Real t = unit_clamped(1.0F - lead * (1.0F / width));
    return t * t * (3.0F - t * 2.0F);
}

/// What a combination starts from.
constexpr f64 start_of(Combine combine) {
    constexpr f64 infinity = std::numeric_limits<f64>::infinity();
    return combine == Combine::min ? infinity : combine == Combine::max ? -infinity : 0;
}

/// Only a blend reads `weight`.
template <class Value>
Value combined(Combine combine, Value total, Value value, Value weight) {
    switch (combine) {
        case Combine::blend: return total + value * weight;
        case Combine::sum: return total + value;
        case Combine::min: return min(total, value);
        case Combine::max: break;
    }
    return max(total, value);
}

}  // namespace noisec::formulas
