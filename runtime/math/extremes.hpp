#pragma once

#include <limits>

#include "runtime/lanes/value.hpp"

/// The steps of the operations `least` and `greatest`.
namespace noisec::lanes {

template <class T>
constexpr T no_extreme(bool is_least) {
    return is_least ? std::numeric_limits<T>::infinity() : -std::numeric_limits<T>::infinity();
}

template <class L, class T>
Value<L, T> more_extreme(bool is_least, Value<L, T> so_far, Value<L, T> next) {
    // Both `min` and `max` give their second operand if the first is NaN.
    return is_least ? min(next, so_far) : max(min(next, Value<L, T>(no_extreme<T>(true))), so_far);
}

}  // namespace noisec::lanes
