#pragma once

#include <array>
#include <type_traits>

#include "runtime/lanes/value.hpp"

/// Unsigned integers of 64 bits, which shaders lack, as two words.
namespace noisec::lanes::soft {

template <class L>
Words<L> zero() {
    return {0U, 0U};
}

template <class L>
U32<L> bit(Mask<L> condition) {
    return select(condition, U32<L>(1U), 0U);
}

template <class L>
Words<L> choose(Mask<L> condition, Words<L> chosen, Words<L> other) {
    return {select(condition, chosen.high, other.high), select(condition, chosen.low, other.low)};
}

template <class L>
Mask<L> is_below(Words<L> a, Words<L> b) {
    return (a.high < b.high) | ((a.high == b.high) & (a.low < b.low));
}

template <class L>
Words<L> plus(Words<L> a, Words<L> b) {
    const U32<L> low = a.low + b.low;
    return {a.high + b.high + bit(low < a.low), low};
}

template <class L>
Words<L> minus(Words<L> a, Words<L> b) {
    return {a.high - b.high - bit(a.low < b.low), a.low - b.low};
}

template <class L>
Words<L> negated(Words<L> a) {
    return {-a.high - bit(a.low != 0U), -a.low};
}

template <class L>
Words<L> product(U32<L> a, U32<L> b) {
    const U32<L> first = (a >> 16) * (b & 0xffffU) + ((a & 0xffffU) * (b & 0xffffU) >> 16);
    const U32<L> second = (a & 0xffffU) * (b >> 16) + (first & 0xffffU);
    return {(a >> 16) * (b >> 16) + (first >> 16) + (second >> 16), a * b};
}

/// Modulo 2^64.
template <class L>
Words<L> times(Words<L> a, U32<L> b) {
    const Words<L> low = product(a.low, b);
    return {a.high * b + low.high, low.low};
}

/// For `a` under 2^63. It leaves out the last bit.
template <class L>
F32<L> estimate(Words<L> a) {
    return convert<f32>(bitcast<i32>(a.high)) * 0x1p32F +
           convert<f32>(bitcast<i32>(a.low >> 1)) * 2.0F;
}

/// By 1 to 31.
template <class L>
Words<L> left(Words<L> a, int count) {
    return {a.high << count | a.low >> (32 - count), a.low << count};
}

template <class L>
Words<L> right(Words<L> a, int count) {
    return {a.high >> count, a.low >> count | a.high << (32 - count)};
}

/// By 0 to 31. A word cannot be shifted by 32, so what crosses over goes in two steps.
template <class L>
Words<L> left(Words<L> a, U32<L> count) {
    return {a.high << count | (a.low >> 1) >> (31U - count), a.low << count};
}

template <class L>
struct Shifted {
    Words<L> bits;
    Mask<L> is_inexact;  ///< Whether a bit that was set fell out.
};

/// By 0 or more, where more than 63 counts as 63.
template <class L>
Shifted<L> far_right(Words<L> a, I32<L> count) {
    const U32<L> places = bitcast<u32>(min(count, I32<L>(63)));
    const Words<L> near = choose(places >= 32U, {0U, a.high}, a);
    const U32<L> rest = places & 31U;
    const U32<L> lost = select(places >= 32U, a.low, 0U) | (near.low << 1) << (31U - rest);
    return {{near.high >> rest, near.low >> rest | (near.high << 1) << (31U - rest)}, lost != 0U};
}

/// For 0 < `word` < 2^31. With the next bit cleared, no way of rounding reaches a higher power.
template <class L>
I32<L> highest_bit(U32<L> word) {
    return (bitcast<i32>(convert<f32>(bitcast<i32>(word & (word >> 1 ^ ~0U)))) >> 23) - 127;
}

template <class L>
class WordsVariable {
public:
    explicit WordsVariable(Words<L> initial) : high_(initial.high), low_(initial.low) {}

    [[nodiscard]] Words<L> get() const { return {high_.get(), low_.get()}; }
    void set(Words<L> value) {
        high_.set(value.high);
        low_.set(value.low);
    }

private:
    Variable<L, u32> high_;
    Variable<L, u32> low_;
};

}  // namespace noisec::lanes::soft
