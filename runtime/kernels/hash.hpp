#pragma once

#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// A thorough bijection. The constants are from Chris Wellons's public-domain hash search.
template <class L>
U32<L> mix(U32<L> bits) {
    bits = (bits ^ (bits >> 16)) * 0x21f0aaadU;
    bits = (bits ^ (bits >> 15)) * 0x735a2d97U;
    return bits ^ (bits >> 15);
}

/// One Feistel round: takes `word` and one half of a 64-bit seed into the other half.
template <class L>
U32<L> stir(U32<L> half, U32<L> other_half, U32<L> word) {
    return half + mix(other_half ^ word);
}

/// The first half of `scramble`. It may be done to each axis's hash before their xor, and not to
/// each vertex's after it.
template <class L>
U32<L> fold_down(U32<L> bits) {
    return bits ^ (bits >> 15);
}

/// The second half.
template <class L>
U32<L> spread_up(U32<L> bits) {
    return bits * 0x2c1b3c6dU;
}

/// Finishes the xor of a vertex's axis hashes. Only the top bits of the result are good.
template <class L>
U32<L> scramble(U32<L> bits) {
    return spread_up(fold_down(bits));
}

/// As `scramble`, with good low bits too.
template <class L>
U32<L> scramble_fully(U32<L> bits) {
    return scramble(bits * 0x297a2d39U);
}

/// From the top bits of a hash: uniform in [-scale, scale].
template <class L>
F32<L> signed_unit(U32<L> hash, f32 scale = 1) {
    return convert<f32>(bitcast<i32>(hash)) * (scale * 0x1p-31F);
}

}  // namespace noisec::lanes
