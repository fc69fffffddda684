#pragma once

#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// `phase`, for CPUs that cannot convert a vector of f64 to 64-bit integers.
template <class L>
Words<L> portable_phase(F64<L> turns) {
    // Adding this to a whole number leaves it, mod 2^32, in the low word.
    constexpr f64 into_low_word = 0x1.8p52;
    // Adding this and taking it off again rounds to an even number, even for negative `turns`.
    constexpr f64 to_even = 0x1.8p53;

    // Taking off a near whole number is exact, unlike taking off the floor of a small negative one.
    // What is left is large only if `turns` is whole or not finite.
    const F64<L> rest = turns - ((turns + to_even) - to_even);
    const F64<L> cells = select(abs(rest) < 2.0, rest, 0.0) * 0x1p32;
    const F64<L> high = floor(cells);
    const F64<L> low = floor(cells * 0x1p32) - high * 0x1p32;
    return {to_words(high + into_low_word).low, to_words(low + into_low_word).low};
}

}  // namespace noisec::lanes
