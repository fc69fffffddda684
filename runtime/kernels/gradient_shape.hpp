#pragma once

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// Which step of a cubic lattice's blend is along `axis`, and the other way round.
template <std::size_t Dims>
constexpr std::size_t step_of(std::size_t axis) {
    return Dims == 4 ? (axis + 1) % Dims : axis;
}
template <std::size_t Dims>
constexpr std::size_t axis_of(std::size_t step) {
    return Dims == 4 ? (step + 3) % Dims : step;
}

/// A shape of `Interpolated` with its gradient. A blend is linear in its weights, so a derivative
/// along an axis is the same blend with that axis's weights differentiated.
///
/// The shape `Plain` must also give `slope_weights(t, order)`, for the orders 1 and 2, and
/// `blend<Step, true>` to use them. An axis that `is_derived` is differentiated once more.
template <class L, std::size_t Dims, class Plain>
struct GradientShape {
    static constexpr std::size_t taps = Plain::taps;
    static constexpr int first_tap = Plain::first_tap;
    static constexpr std::size_t results = Plain::results * (1 + Dims);

    static constexpr std::size_t part_size = std::tuple_size_v<typename Plain::Blend>;
    static constexpr std::size_t weight_count = std::tuple_size_v<typename Plain::Weights>;
    /// A plain blend, and then its derivative along the axis of each step that has been taken.
    using Blend = std::array<F32<L>, part_size * (1 + Dims)>;
    /// Plain weights, and then their derivatives.
    using Weights = std::array<F32<L>, 2 * weight_count>;

    static constexpr std::size_t place_of_result(std::size_t result) {
        const std::size_t part = result % (1 + Dims);
        return (part == 0 ? 0 : 1 + step_of<Dims>(part - 1)) * part_size + result / (1 + Dims);
    }

    static Blend corner(U32<L> hash) {
        const typename Plain::Blend own = Plain::corner(hash);
        Blend blend{};
        unrolled<part_size>([&](auto i) { blend[i] = own[i]; });
        return blend;
    }

    static Weights weights(F32<L> t, bool is_derived) {
        const std::array both{is_derived ? Plain::slope_weights(t, 1) : Plain::weights(t),
                              Plain::slope_weights(t, is_derived ? 2 : 1)};
        return array_of<2 * weight_count>(
            [&](auto i) { return both[i / weight_count][i % weight_count]; });
    }

    template <std::size_t Step>
    static Blend blend(const std::array<Blend, taps>& at, const Weights& weights, bool is_derived) {
        Blend all{};
        const auto blend_part = [&](auto is_slope, std::size_t from, std::size_t to,
                                    std::size_t half) {
            const auto own = Plain::template blend<Step, decltype(is_slope)::value>(
                array_of<taps>([&](auto tap) {
                    return array_of<part_size>(
                        [&](auto i) { return at[tap][from * part_size + i]; });
                }),
                array_of<weight_count>([&](auto i) { return weights[half * weight_count + i]; }));
            unrolled<part_size>([&](auto i) { all[to * part_size + i] = own[i]; });
        };
        unrolled<1 + Step>([&](auto part) {
            is_derived ? blend_part(std::true_type(), part, part, 0)
                       : blend_part(std::false_type(), part, part, 0);
        });
        blend_part(std::true_type(), 0, 1 + Step, 1);
        return all;
    }
};

}  // namespace noisec::lanes
