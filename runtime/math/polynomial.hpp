#pragma once

#include <array>
#include <cstddef>

#include "runtime/lanes/value.hpp"

namespace noisec::lanes::elementary {

/// c[0] + c[1] x + c[2] x^2 + ..., by Horner's rule.
///
/// Every coefficient list in this directory is a Remez fit in 200-bit arithmetic, weighted to
/// minimise the largest relative error of the final result; that error is noted beside it. Fits
/// in a squared variable were rounded one coefficient at a time, refitting the rest after each.
template <class L, Float T, std::size_t Size>
Value<L, T> polynomial(Value<L, T> x, const std::array<T, Size>& coefficients) {
    Value<L, T> sum = coefficients.back();
    for (std::size_t index = Size - 1; index > 0; --index) {
        sum = sum * x + coefficients[index - 1];
    }
    return sum;
}

}  // namespace noisec::lanes::elementary
