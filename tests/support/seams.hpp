#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "tests/support/backends.hpp"

namespace noisec::test {

/// A field's values at scattered points, once the argument has changed one coordinate of each.
/// The points are multiples of 1/64, so that adding a tile's length is exact.
using AlongAxis = std::function<std::vector<float>(const std::function<double(double)>& move)>;

/// The share of the points at which the field jumps as it crosses the tile's edge.
inline double seam_share(const AlongAxis& sampled) {
    const auto before = sampled([](double) { return -0x1p-14; });
    const auto after = sampled([](double) { return 0x1p-14; });
    const auto [low, high] = std::ranges::minmax(before);
    EXPECT_LT(low, high) << "the field is constant";
    double jumps = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        jumps += std::abs(after[i] - before[i]) <= 0.005F * (high - low) ? 0 : 1;
    }
    return jumps / static_cast<double>(before.size());
}

inline void expect_tiled(const AlongAxis& sampled, double tile_length) {
    const auto home = sampled([](double v) { return v; });
    for (const double tiles : {1.0, -3.0, 1e9}) {
        EXPECT_TRUE(same_bits(home, sampled([&](double v) { return v + tiles * tile_length; })));
    }
    // A field of flat cells has edges of its own, which a point or two may straddle.
    EXPECT_LT(seam_share(sampled), 0.01);
}

}  // namespace noisec::test
