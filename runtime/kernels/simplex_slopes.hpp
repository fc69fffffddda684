#pragma once

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// The derivatives of one vertex's term in simplex noise, room⁴ × along, where room = r² - |d|² and
/// along = g·d. Each is an eighth of its true size, which saves a multiplication for each sample.
template <class L, std::size_t Dims>
struct SimplexSlopes {
    using Vector = std::array<F32<L>, Dims>;

    static constexpr f32 scale = 8;

    F32<L> room;
    F32<L> along;
    Vector gradient;
    Vector offset;

    [[nodiscard]] F32<L> first(std::size_t a) const {
        const F32<L> squared = room * room;
        return (squared * squared) * (gradient[a] * (1 / scale)) -
               (squared * room * along) * offset[a];
    }

    /// The derivative along `b`, and then the gradient of that.
    [[nodiscard]] std::array<F32<L>, 1 + Dims> with_second(std::size_t b) const {
        const F32<L> squared = room * room;
        const F32<L> cubed = squared * room;
        const F32<L> bend = squared * along * (offset[b] * 6.0F) - cubed * gradient[b];
        return array_of<1 + Dims>([&](auto i) {
            if constexpr (i == 0) {
                return first(b);
            } else {
                const F32<L> mixed = bend * offset[i - 1] - cubed * offset[b] * gradient[i - 1];
                return i - 1 == b ? mixed - cubed * along : mixed;
            }
        });
    }
};

}  // namespace noisec::lanes
