#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/directions.hpp"
#include "runtime/kernels/interpolated.hpp"

/// The shapes that blend plain values held at the vertices.
namespace noisec::lanes {

/// Blends `Results` values by 3t² - 2t³.
template <class L, std::size_t Results>
struct HermiteShape {
    static constexpr std::size_t taps = 2;
    static constexpr int first_tap = 0;
    static constexpr std::size_t results = Results;
    using Blend = std::array<F32<L>, Results>;
    using Weights = std::array<F32<L>, 1>;

    static Weights weights(F32<L> t) { return {t * t * (3.0F - (t + t))}; }
    static Weights slope_weights(F32<L> t, int order) {
        return {order == 1 ? t * (1.0F - t) * 6.0F : 6.0F - t * 12.0F};
    }

    template <std::size_t Step, bool IsSlope = false>
    static Blend blend(const std::array<Blend, taps>& at, const Weights& weights) {
        return array_of<Results>(
            [&](auto i) { return interpolate<IsSlope>(at[0][i], at[1][i], weights[0]); });
    }
};

template <class L>
struct ValueShape : HermiteShape<L, 1> {
    static std::array<F32<L>, 1> corner(U32<L> hash) { return {signed_unit(hash, almost_one)}; }
};

/// The `grid` warp: a direction at each vertex.
template <class L, std::size_t Dims>
struct GridWarpShape : HermiteShape<L, Dims> {
    static std::array<F32<L>, Dims> corner(U32<L> hash) { return unit_directions<Dims>.pick(hash); }
};

/// A Catmull-Rom spline through four values. The sizes of its weights add up to 1.25 at most.
template <class L, std::size_t Dims>
struct ValueCubicShape {
    static constexpr std::size_t taps = 4;
    static constexpr int first_tap = -1;
    static constexpr std::size_t results = 1;
    using Blend = std::array<F32<L>, 1>;
    using Weights = std::array<F32<L>, 4>;

    static Blend corner(U32<L> hash) {
        return {signed_unit(hash, almost_one * (Dims == 2 ? 0.64F : 0.512F))};
    }

    static Weights weights(F32<L> t) {
        const F32<L> rest = 1.0F - t;
        const F32<L> bend = t * rest * 0.5F;
        return {-(bend * rest), rest + bend * (2.0F - 3.0F * t), t + bend * (2.0F - 3.0F * rest),
                -(bend * t)};
    }

    static Weights slope_weights(F32<L> t, int order) {
        // For a vertex at a distance of `near`, and for one that is a cell farther away.
        const auto inner = [order](F32<L> near) {
            return order == 1 ? near * (near * 4.5F - 5.0F) : near * 9.0F - 5.0F;
        };
        const auto outer = [order](F32<L> near) {
            return order == 1 ? near * (2.0F - near * 1.5F) - 0.5F : 2.0F - near * 3.0F;
        };
        const F32<L> rest = 1.0F - t;
        return {outer(t), inner(t), order == 1 ? -inner(rest) : inner(rest),
                order == 1 ? -outer(rest) : outer(rest)};
    }

    template <std::size_t Step, bool IsSlope = false>
    static Blend blend(const std::array<Blend, taps>& at, const Weights& weights) {
        return {(at[0][0] * weights[0] + at[3][0] * weights[3]) +
                (at[1][0] * weights[1] + at[2][0] * weights[2])};
    }
};

/// One value for the whole cell.
template <class L>
struct WhiteShape {
    static constexpr std::size_t taps = 1;
    static constexpr int first_tap = 0;
    static constexpr std::size_t results = 1;
    using Blend = std::array<F32<L>, 1>;
    using Weights = std::array<F32<L>, 0>;

    /// Nothing smooths these values, so they get a second round of mixing.
    static Blend corner(U32<L> hash) { return {signed_unit(scramble(hash))}; }
    static Weights weights(F32<L> /*t*/) { return {}; }

    template <std::size_t Step, bool IsSlope = false>
    static Blend blend(const std::array<Blend, taps>& at, const Weights& /*weights*/) {
        return at[0];
    }
};

template <class L, std::size_t Dims>
using ValueNoise = Interpolated<L, Dims, ValueShape<L>>;
template <class L, std::size_t Dims>
using ValueCubic = Interpolated<L, Dims, ValueCubicShape<L, Dims>>;
template <class L, std::size_t Dims>
using White = Interpolated<L, Dims, WhiteShape<L>>;
template <class L, std::size_t Dims>
using WarpGrid = Interpolated<L, Dims, GridWarpShape<L, Dims>>;

}  // namespace noisec::lanes
