#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "tests/support/backends.hpp"

/// Lets one test serve 2D and 3D: it describes its samples in 3D, and in 2D their z is dropped.
namespace noisec::test {

inline Grid2 without_z(const Grid3& grid) {
    return {.size = {grid.size[0], grid.size[1]},
            .origin = {grid.origin[0], grid.origin[1]},
            .step = {grid.step[0], grid.step[1]},
            .start = {grid.start[0], grid.start[1]}};
}

inline std::vector<float> filled_in(std::size_t dims, const Generator& generator, const Grid3& grid,
                                    const FillOptions& options = {}, int components = 1) {
    const std::size_t samples = dims == 2 ? without_z(grid).buffer_size() : grid.buffer_size();
    std::vector<float> values(samples * static_cast<std::size_t>(components));
    if (dims == 2) {
        generator.fill(without_z(grid), values, options);
    } else {
        generator.fill(grid, values, options);
    }
    return values;
}

inline std::vector<float> sampled_in(std::size_t dims, const Generator& generator,
                                     std::span<const Point3> points,
                                     const FillOptions& options = {}) {
    std::vector<float> values(points.size());
    if (dims == 3) {
        generator.sample(points, values, options);
        return values;
    }
    std::vector<Point2> flat;
    flat.reserve(points.size());
    for (const Point3& point : points) {
        flat.push_back({point[0], point[1]});
    }
    generator.sample(flat, values, options);
    return values;
}

/// Where a grid's samples lie, in the order of a dense buffer.
inline std::vector<Point3> positions_in(std::size_t dims, const Grid3& grid) {
    const auto along = [&](std::size_t axis, std::int64_t i) {
        return grid.origin[axis] + static_cast<double>(grid.start[axis] + i) * grid.step[axis];
    };
    std::vector<Point3> points;
    for (std::int64_t k = 0; k < (dims == 2 ? 1 : grid.size[2]); ++k) {
        for (std::int64_t j = 0; j < grid.size[1]; ++j) {
            for (std::int64_t i = 0; i < grid.size[0]; ++i) {
                points.push_back({along(0, i), along(1, j), along(2, k)});
            }
        }
    }
    return points;
}

/// The same numbers with every standard library, which its distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    std::uint64_t bits() { return bits_(); }

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
    }

    std::vector<Point3> points(std::size_t count, double reach) {
        std::vector<Point3> all(count);
        for (Point3& point : all) {
            point = {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
        }
        return all;
    }

private:
    std::mt19937_64 bits_;
};

}  // namespace noisec::test
