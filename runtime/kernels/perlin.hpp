#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/directions.hpp"
#include "runtime/kernels/interpolated.hpp"

namespace noisec::lanes {

/// Gradient noise, blended by 6t⁵ - 15t⁴ + 10t³.
///
/// A blend is a value, and its slope along each axis that is still to be blended. Carrying the
/// slopes, rather than taking dot products at the corners, keeps each axis's work apart.
template <class L, std::size_t Dims>
struct PerlinShape {
    static constexpr std::size_t taps = 2;
    static constexpr int first_tap = 0;
    static constexpr std::size_t results = 1;
    using Blend = std::array<F32<L>, 1 + Dims>;
    /// The fade, and each end's distance times its share of the blend.
    using Weights = std::array<F32<L>, 3>;

    /// 0.2 % above the most that any choice of unit gradients can give, anywhere.
    /// tests/kernels/bounds_test.cpp has the proof.
    static constexpr f64 bound = for_dims<Dims>(0.69675, 0.81402, 0.87654);

    static Blend corner(U32<L> hash) {
        const auto gradient = gradients.pick(hash);
        Blend blend{0.0F};
        unrolled<Dims>([&](auto axis) { blend[1 + step_of<Dims>(axis)] = gradient[axis]; });
        return blend;
    }

    static Weights weights(F32<L> t) {
        const F32<L> fade = t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
        return {fade, t * (1.0F - fade), (t - 1.0F) * fade};
    }

    static Weights slope_weights(F32<L> t, int order) {
        const F32<L> rest = 1.0F - t;
        const F32<L> rise = (t * rest) * (t * rest) * 30.0F;
        if (order == 1) {
            const F32<L> fade = weights(t)[0];
            return {rise, (1.0F - fade) - t * rise, fade - rest * rise};
        }
        const F32<L> bend = (t * rest) * (rest - t) * 60.0F;
        return {bend, -((rise + rise) + t * bend), (rise + rise) - rest * bend};
    }

    template <std::size_t Step, bool IsSlope = false>
    static Blend blend(const std::array<Blend, taps>& at, const Weights& weights) {
        return array_of<1 + Dims>([&](auto i) -> F32<L> {
            if constexpr (i == 0) {
                const F32<L> rise = at[0][1 + Step] * weights[1] + at[1][1 + Step] * weights[2];
                return Step == 0 ? rise
                                 : interpolate<IsSlope>(at[0][0], at[1][0], weights[0]) + rise;
            } else if constexpr (i > 1 + Step) {
                return interpolate<IsSlope>(at[0][i], at[1][i], weights[0]);
            } else {
                return 0.0F;
            }
        });
    }

private:
    static constexpr Directions<Dims> gradients{1 / bound};
};

template <class L, std::size_t Dims>
using Perlin = Interpolated<L, Dims, PerlinShape<L, Dims>>;

}  // namespace noisec::lanes
