#pragma once

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// The derivatives of one vertex's term in simplex noise, room⁴ × along, where room = r² - |d|² and
/// along = g·d. The first is room⁴ g - 8 room³ along d. Each comes out `unit` times its true size.
template <class L, std::size_t Dims>
struct SimplexSlopes {
    using Vector = std::array<F32<L>, Dims>;

    f32 unit;
    F32<L> room;
    F32<L> along;
    /// `unit` g and 8 `unit` d, which a tile driver computes once for many samples.
    Vector lift;
    Vector lever;

    [[nodiscard]] F32<L> first(std::size_t a) const {
        const F32<L> squared = room * room;
        return (squared * squared) * lift[a] - (squared * room * along) * lever[a];
    }

    /// The derivative along `b`, and then the gradient of that.
    [[nodiscard]] std::array<F32<L>, 1 + Dims> with_second(std::size_t b) const {
        const F32<L> squared = room * room;
        const F32<L> cubed = squared * room;
        const F32<L> own_lever = lever[b] * (1 / unit);
        const F32<L> bend = squared * along * (own_lever * 0.75F) - cubed * (lift[b] * (1 / unit));
        return array_of<1 + Dims>([&](auto i) {
            if constexpr (i == 0) {
                return first(b);
            } else {
                const F32<L> mixed = bend * lever[i - 1] - cubed * own_lever * lift[i - 1];
                return i - 1 == b ? mixed - cubed * along * (8 * unit) : mixed;
            }
        });
    }
};

}  // namespace noisec::lanes
