#pragma once

#include <array>

namespace noisec::terrain {

/// Two numbers, such as one for each of two droplets. Every CPU that noisec runs on has vectors
/// this wide.
using Pair [[gnu::vector_size(2 * sizeof(double))]] = double;
inline constexpr std::array<unsigned, 2> both_lanes{0, 1};

inline Pair twice(double value) {
    return Pair{value, value};
}

inline Pair least(Pair a, Pair b) {
    return a < b ? a : b;
}

inline Pair greatest(Pair a, Pair b) {
    return a > b ? a : b;
}

}  // namespace noisec::terrain
