#pragma once

#include "runtime/lanes/value.hpp"

/// Arithmetic that keeps its rounding errors, without FMA, for steps that need more than 53 bits.
namespace noisec::lanes::elementary {

/// The number high + low, where low is far smaller than high.
template <class L>
struct Extended {
    F64<L> high;
    F64<L> low;
};

/// a + b exactly, if |a| >= |b| or a is zero.
template <class L>
Extended<L> exact_ordered_sum(F64<L> a, F64<L> b) {
    const F64<L> sum = a + b;
    return {sum, b - (sum - a)};
}

/// a - b exactly, whichever is larger.
template <class L>
Extended<L> exact_difference(F64<L> a, F64<L> b) {
    const F64<L> difference = a - b;
    const F64<L> taken = a - difference;
    return {difference, (a - (difference + taken)) + (taken - b)};
}

/// Two parts of at most 26 bits each, so that products of parts are exact.
template <class L>
Extended<L> split_in_halves(F64<L> x) {
    const F64<L> spread = x * (0x1p27 + 1);
    const F64<L> high = spread - (spread - x);
    return {high, x - high};
}

/// a * b exactly (Dekker's method), well away from overflow and underflow.
template <class L>
Extended<L> exact_product(F64<L> a, F64<L> b) {
    const Extended<L> x = split_in_halves(a);
    const Extended<L> y = split_in_halves(b);
    const F64<L> product = a * b;
    return {product,
            (((x.high * y.high - product) + x.high * y.low) + x.low * y.high) + x.low * y.low};
}

template <class L>
Extended<L> extended_product(Extended<L> a, Extended<L> b) {
    const Extended<L> leading = exact_product(a.high, b.high);
    return {leading.high, leading.low + (a.high * b.low + a.low * b.high)};
}

/// For |a| >= |b|, or a zero.
template <class L>
Extended<L> extended_ordered_sum(Extended<L> a, Extended<L> b) {
    const Extended<L> leading = exact_ordered_sum(a.high, b.high);
    return {leading.high, leading.low + (a.low + b.low)};
}

template <class L>
Extended<L> extended_quotient(F64<L> a, Extended<L> b) {
    const F64<L> quotient = a / b.high;
    const Extended<L> back = exact_product(quotient, b.high);
    return {quotient, (((a - back.high) - back.low) - quotient * b.low) / b.high};
}

}  // namespace noisec::lanes::elementary
