#pragma once

#include <cstdint>
#include <vector>

#include "noisec/terrain.hpp"

namespace noisec::test {

/// Rough hills from 0 to about 1, in integer arithmetic and so apart from the noise kernels.
inline std::vector<float> rough_hills(const Size2& size) {
    const auto corner = [](std::int64_t x, std::int64_t y, std::int64_t cell) {
        auto bits = static_cast<std::uint64_t>((x * 1009 + y) * 257 + cell) * 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 29)) * 0xbf58476d1ce4e5b9;
        return static_cast<std::int64_t>(bits >> 48);
    };
    std::vector<float> heights;
    for (std::int64_t row = 0; row < size[1]; ++row) {
        for (std::int64_t column = 0; column < size[0]; ++column) {
            std::int64_t sum = 0;
            for (std::int64_t cell = 2; cell <= 128; cell *= 2) {
                const auto along = [&](std::int64_t y) {
                    return corner(column / cell, y, cell) * (cell - column % cell) +
                           corner(column / cell + 1, y, cell) * (column % cell);
                };
                sum += (along(row / cell) * (cell - row % cell) +
                        along(row / cell + 1) * (row % cell)) /
                       cell;
            }
            heights.push_back(static_cast<float>(sum) * 0x1p-24F);
        }
    }
    return heights;
}

}  // namespace noisec::test
