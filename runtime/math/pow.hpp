#pragma once

#include <array>

#include "runtime/lanes/value.hpp"
#include "runtime/math/exp.hpp"
#include "runtime/math/extended.hpp"
#include "runtime/math/float_parts.hpp"
#include "runtime/math/log.hpp"
#include "runtime/math/polynomial.hpp"

namespace noisec::lanes {
namespace elementary {

// Both forms of `positive_power` take a positive, finite base and a finite exponent. They carry
// enough extra bits that a result which the type can hold comes out exactly.

template <class L>
F32<L> positive_power(F32<L> base, F32<L> exponent) {
    // log2(m) = s fit(s^2), where s = (m - 1) / (m + 1), to 2^-37.
    constexpr std::array log2_fit{0x1.71547652bee23p1, 0x1.ec709d129106fp-1, 0x1.27778019ddd5ep-1,
                                  0x1.a58d70a71824cp-2, 0x1.5cea23311ff2p-2};
    // 2^r = 1 + r fit(r), for |r| <= 1/2, to 2^-28.
    constexpr std::array exp2_fit{0x1.62e430af20973p-1,  0x1.ebfbdc3cd23ap-3,
                                  0x1.c6aee893cb5e6p-5,  0x1.3b2d4c5d82586p-7,
                                  0x1.5f3e511068fcbp-10, 0x1.41fc27f0aeb2ap-13};
    constexpr f64 past_f32_range = 160;

    const Normalized<L, f32> parts = split_exponent(base);
    const F64<L> significand = convert<f64>(parts.significand);
    const F64<L> s = (significand - 1.0) / (significand + 1.0);
    const F64<L> log2_base = convert<f64>(parts.exponent) + s * polynomial(s * s, log2_fit);

    const F64<L> log2_result = limit_size(convert<f64>(exponent) * log2_base, past_f32_range);
    const Whole<L, f64> doublings = nearest_whole(log2_result);
    const F64<L> r = log2_result - doublings.value;
    return convert<f32>((1.0 + r * polynomial(r, exp2_fit)) * power_of_two<f64>(doublings.wrapped));
}

template <class L>
F64<L> positive_power(F64<L> base, F64<L> exponent) {
    const Extended<L> log_base = extended_log(base);
    const Extended<L> leading = exact_product(exponent, log_base.high);
    return extended_exp<L>({leading.high, leading.low + exponent * log_base.low});
}

}  // namespace elementary

template <class L, Float T>
Value<L, T> pow(Value<L, T> base, Value<L, T> exponent) {
    using V = Value<L, T>;
    constexpr T infinity = elementary::infinity<T>;
    // From here on, every base but 1 overflows or vanishes, just as with an infinite exponent.
    constexpr T saturating_exponent = T{0x1p64};

    const V size = abs(base);
    const Mask<L> is_infinite = size == infinity;
    const V ordinary =
        elementary::positive_power(size, elementary::limit_size(exponent, saturating_exponent));
    const V extreme = select(is_infinite ^ (exponent < T{0}), V(infinity), T{0});
    const V magnitude = select(is_infinite | (size == T{0}), extreme, ordinary);

    const V half = exponent * T{0.5};
    const Mask<L> is_whole = floor(exponent) == exponent;
    const Mask<L> is_odd = is_whole & (floor(half) < half);
    const V power = elementary::negate_if(is_odd & elementary::has_minus_sign(base), magnitude);

    const Mask<L> is_complex = (base < T{0}) & !(is_whole | is_infinite);
    const Mask<L> is_undefined = is_complex | is_nan(base) | is_nan(exponent);
    return select((base == T{1}) | (exponent == T{0}), V(T{1}),
                  select(is_undefined, V(elementary::not_a_number<T>), power));
}

}  // namespace noisec::lanes
