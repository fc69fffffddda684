#pragma once

#include <cstddef>
#include <string_view>

namespace noisec {

/// The most axes that a grid, or a list of points, has.
inline constexpr std::size_t max_grid_dims = 3;
/// The most axes that a place or a source has room for. They need not be the grid's.
inline constexpr std::size_t max_source_dims = 4;

/// The coordinates of a map under a volume, with a bit for each.
inline constexpr unsigned x_and_z = 0b101;

constexpr std::string_view axis_name(std::size_t axis) {
    return std::string_view("xyzw").substr(axis, 1);
}

}  // namespace noisec
