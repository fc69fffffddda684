#pragma once

#include <limits>
#include <numbers>
#include <type_traits>

#include "runtime/lanes/value.hpp"

/// Taking floats apart into sign, exponent and significand, and putting them together.
namespace noisec::lanes::elementary {

template <Float T>
constexpr bool is_f32 = std::is_same_v<T, f32>;
template <Float T>
constexpr T infinity = std::numeric_limits<T>::infinity();
template <Float T>
constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

template <Float T>
constexpr i32 exponent_bias = std::numeric_limits<T>::max_exponent - 1;
/// Where the exponent starts in the top word.
template <Float T>
constexpr int exponent_shift = is_f32<T> ? 23 : 20;

/// The 32 bits that hold the sign and the exponent.
template <class L, Float T>
I32<L> top_word(Value<L, T> x) {
    if constexpr (is_f32<T>) {
        return bitcast<i32>(x);
    } else {
        return bitcast<i32>(to_words(x).high);
    }
}

template <class L, Float T>
Value<L, T> with_top_word(Value<L, T> x, I32<L> word) {
    if constexpr (is_f32<T>) {
        return bitcast<f32>(word);
    } else {
        return from_words(bitcast<u32>(word), to_words(x).low);
    }
}

/// Unlike `x < 0`, this holds for -0.
template <class L, Float T>
Mask<L> has_minus_sign(Value<L, T> x) {
    return top_word(x) < 0;
}

template <class L, Float T>
Value<L, T> negate_if(Mask<L> condition, Value<L, T> x) {
    return select(condition, -x, x);
}

/// Into [-limit, limit]. The order of the operands lets a NaN through.
template <class L, Float T>
Value<L, T> limit_size(Value<L, T> x, T limit) {
    return max(Value<L, T>(-limit), min(Value<L, T>(limit), x));
}

template <class L, Float T>
struct Whole {
    Value<L, T> value;
    I32<L> wrapped;  ///< The same number mod 2^32.
};

/// Rounds to nearest, for |x| under 2^22 (f32) or 2^51 (f64). It needs no `convert`, so a NaN is
/// harmless.
template <class L, Float T>
Whole<L, T> nearest_whole(Value<L, T> x) {
    // Floats this large are one apart, so the sum rounds and its low bits count the units.
    constexpr T shifter = T{1.5} / std::numeric_limits<T>::epsilon();
    const Value<L, T> shifted = x + shifter;
    if constexpr (is_f32<T>) {
        return {shifted - shifter, bitcast<i32>(shifted) - static_cast<i32>(to_bits(shifter))};
    } else {
        return {shifted - shifter, bitcast<i32>(to_words(shifted).low)};
    }
}

/// For the exponent of a normal T.
template <Float T, class L>
Value<L, T> power_of_two(I32<L> exponent) {
    const U32<L> word = bitcast<u32>(exponent + exponent_bias<T>) << exponent_shift<T>;
    if constexpr (is_f32<T>) {
        return bitcast<f32>(word);
    } else {
        return from_words(word, U32<L>(0U));
    }
}

/// For x near 1. Two steps reach past both ends of the normal range, and only the second rounds.
template <class L, Float T>
Value<L, T> times_power_of_two(Value<L, T> x, I32<L> exponent) {
    const I32<L> half = exponent >> 1;
    return x * power_of_two<T>(half) * power_of_two<T>(exponent - half);
}

/// significand * 2^exponent, with the significand between about sqrt(1/2) and sqrt(2).
template <class L, Float T>
struct Normalized {
    Value<L, T> significand;
    I32<L> exponent;
};

/// For a positive, finite x, which may be denormal. Any other x gives some finite parts.
template <class L, Float T>
Normalized<L, T> split_exponent(Value<L, T> x) {
    constexpr i32 fraction_bits = std::numeric_limits<T>::digits - 1;
    constexpr T denormal_gain = 1 / std::numeric_limits<T>::epsilon();
    constexpr auto lowest_significand =
        static_cast<i32>(to_bits(std::numbers::sqrt2_v<T> / 2) >> (is_f32<T> ? 0 : 32));
    constexpr i32 exponent_unit = 1 << exponent_shift<T>;
    constexpr i32 fraction_mask = exponent_unit - 1;

    const Mask<L> is_denormal = x < std::numeric_limits<T>::min();
    const Value<L, T> normal = select(is_denormal, x * denormal_gain, x);
    const I32<L> above_lowest = top_word(normal) - lowest_significand;
    const I32<L> exponent = above_lowest >> exponent_shift<T>;
    return {with_top_word(normal, (above_lowest & fraction_mask) + lowest_significand),
            select(is_denormal, exponent - fraction_bits, exponent)};
}

}  // namespace noisec::lanes::elementary
