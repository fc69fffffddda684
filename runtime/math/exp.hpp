#pragma once

#include <array>
#include <numbers>

#include "runtime/lanes/value.hpp"
#include "runtime/math/constants.hpp"
#include "runtime/math/extended.hpp"
#include "runtime/math/float_parts.hpp"
#include "runtime/math/polynomial.hpp"

namespace noisec::lanes {
namespace elementary {

/// Past this size, e^x is zero or infinite in T.
template <Float T>
constexpr T exp_limit = is_f32<T> ? 105 : 746;

/// e^r - 1 - r, for |r| <= ln(2) / 2.
template <class L, Float T>
Value<L, T> exp_tail(Value<L, T> r) {
    if constexpr (is_f32<T>) {
        // Good to 2^-28.
        constexpr std::array fit{0x1.fffffcp-2F, 0x1.555492p-3F, 0x1.5558f2p-5F, 0x1.123a0cp-7F,
                                 0x1.6a2436p-10F};
        return r * r * polynomial(r, fit);
    } else {
        // Good to 2^-56.
        constexpr std::array fit{0x1.000000000000ap-1,  0x1.55555555554fap-3,
                                 0x1.5555555550855p-5,  0x1.1111111127c59p-7,
                                 0x1.6c16c18433768p-10, 0x1.a01a012a42966p-13,
                                 0x1.a01999f16d76cp-16, 0x1.71df25582a29ap-19,
                                 0x1.28ad8cf1bb40bp-22, 0x1.ad7fa7bfd3485p-26};
        return r * r * polynomial(r, fit);
    }
}

/// e^x, with under a quarter of an ULP of error before the last rounding.
template <class L>
F64<L> extended_exp(Extended<L> x) {
    using C = Constants<f64>;
    const F64<L> high = limit_size(x.high, exp_limit<f64>);
    // The low part of an x that is out of range can be large too.
    const F64<L> low = limit_size(x.low, 0x1p-10);
    const Whole<L, f64> doublings = nearest_whole(high * std::numbers::log2e);
    const Extended<L> r =
        exact_difference(high - doublings.value * C::ln2_high, doublings.value * C::ln2_low - low);
    const Extended<L> linear = exact_ordered_sum(F64<L>(1.0), r.high);
    const F64<L> rest = exp_tail(r.high) + (linear.low + r.low * linear.high);
    return times_power_of_two(linear.high + rest, doublings.wrapped);
}

}  // namespace elementary

template <class L, Float T>
Value<L, T> exp(Value<L, T> x) {
    using C = elementary::Constants<T>;
    const Value<L, T> limited = elementary::limit_size(x, elementary::exp_limit<T>);
    const auto doublings = elementary::nearest_whole(limited * std::numbers::log2e_v<T>);
    const Value<L, T> r = (limited - doublings.value * C::ln2_high) - doublings.value * C::ln2_low;
    return elementary::times_power_of_two(T{1} + (r + elementary::exp_tail(r)), doublings.wrapped);
}

}  // namespace noisec::lanes
