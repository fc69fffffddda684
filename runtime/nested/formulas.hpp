#pragma once

/// The arithmetic of `interpolate` and `over_cells`. Each formula takes either the values of a lane
/// family or Terms, so the drivers and the written-out loops have the same bits by construction.

#include <array>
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
/// own knot counts, so the others need not be computed. With an `order` above 0, it gives that
/// derivative by `t`, which needs them all.
template <class Value>
Value blend_taps(std::span<const Value> taps, Value t, int order) {
    if (taps.size() == 2 && order == 1) {
        return taps[1] - taps[0];
    }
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
    if (order > 0) {
        const Value bend = cubic * t * 3.0F;
        return order == 2 ? square + bend : (slope + (square * 2.0F + bend) * t) * 0.5F;
    }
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

/// Within this distance of a point, in cells, the direction to it fades to 0.
inline constexpr f32 least_distance = 0x1p-30F;

/// The way from a sample to a point. Only the derivatives of a blend need `offsets`.
template <class Real>
struct Way {
    Real distance;
    std::array<Real, max_grid_dims> offsets;
};

/// The weight of a point in a blend, and the derivatives of it that a region asks for.
template <class Real>
class BlendWeights {
public:
    BlendWeights(const FieldRegion& region, Real width, const Way<Real>& own,
                 const Way<Real>& nearest) {
        const Real per_width = 1.0F / width;
        const Real t = unit_clamped(1.0F - (own.distance - nearest.distance) * per_width);
        weights_[0][0] = t * t * (3.0F - t * 2.0F);
        if (region.sloped == 0) {
            return;
        }
        const Heading to_own(own, region.dims);
        const Heading to_nearest(nearest, region.dims);
        const Real by_t = t * (1.0F - t) * 6.0F;
        std::array<Real, max_grid_dims> rises{};
        for (std::size_t a = 0; a < region.dims; ++a) {
            rises[a] = (to_own.unit[a] - to_nearest.unit[a]) * per_width;
            weights_[0][1 + a] = by_t * rises[a];
            for (std::size_t b = 0; region.curved != 0 && b <= a; ++b) {
                const Real bend = (to_nearest.bend(a, b) - to_own.bend(a, b)) * per_width;
                weights_[1 + b][1 + a] = (6.0F - t * 12.0F) * rises[a] * rises[b] + by_t * bend;
            }
        }
    }

    [[nodiscard]] Real of(const FieldResult& result) const {
        std::array<std::size_t, 2> place{};
        for (std::size_t axis = 0; axis < max_grid_dims; ++axis) {
            for (int i = 0; i < result.orders[axis]; ++i) {
                place = {place[1], 1 + axis};
            }
        }
        return weights_[place[0]][place[1]];
    }

private:
    struct Heading {
        Heading(const Way<Real>& way, std::size_t dims)
            : nearness(1.0F / max(way.distance, least_distance)) {
            for (std::size_t axis = 0; axis < dims; ++axis) {
                unit[axis] = way.offsets[axis] * nearness;
            }
        }

        /// A second derivative of the distance.
        [[nodiscard]] Real bend(std::size_t a, std::size_t b) const {
            return ((a == b ? 1.0F : 0.0F) - unit[a] * unit[b]) * nearness;
        }

        Real nearness;
        std::array<Real, max_grid_dims> unit{};
    };

    /// By the two axes of a derivative in rising order, each counted from 1, or 0 for none.
    std::array<std::array<Real, 1 + max_grid_dims>, 1 + max_grid_dims> weights_{};
};

/// What a result of `over_cells` starts from.
constexpr f64 start_of(const FieldRegion& region, const FieldResult& result) {
    const Combine combine = region.is_follower(result.value) ? Combine::sum : region.combine();
    constexpr f64 infinity = std::numeric_limits<f64>::infinity();
    return combine == Combine::min ? infinity : combine == Combine::max ? -infinity : 0;
}

template <class Value>
Value weighed_in(Value total, Value value, Value weight) {
    return total + value * weight;
}

/// One result of a `sum`, a `min` or a `max`, after another point. `total(i)` gives each as it was
/// before that point, and `value(i)` the point's own.
template <class Totals, class Values>
auto combined(const FieldRegion& region, std::size_t result, Totals total, Values value) {
    const auto so_far = total(result);
    const auto own = value(result);
    if (region.combine() == Combine::sum) {
        return so_far + own;
    }
    const bool is_min = region.combine() == Combine::min;
    if (!region.is_follower(result)) {
        return is_min ? min(so_far, own) : max(so_far, own);
    }
    const auto best = total(result % region.leaders);
    const auto rival = value(result % region.leaders);
    return select(is_min ? best < rival : rival < best, so_far, own);
}

}  // namespace noisec::formulas
