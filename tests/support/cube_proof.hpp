#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "runtime/kernels/directions.hpp"

/// Bounds a sum over lattice vertices by halving cubes. tests/kernels/bounds_test.cpp explains how.
namespace noisec::test {

using Vector = std::array<double, 4>;

struct Cube {
    Vector low{};
    double side = 1;

    /// The corner whose offsets along the axes are the bits of `index`.
    [[nodiscard]] Vector corner(unsigned index) const {
        return {low[0] + side * (index & 1), low[1] + side * (index >> 1 & 1),
                low[2] + side * (index >> 2 & 1), low[3] + side * (index >> 3 & 1)};
    }
};

inline Vector minus(const Vector& a, const Vector& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
}

inline double squared(const Vector& v) {
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3];
}

/// The greatest g·d among the directions.
template <std::size_t Dims>
double worst_slope(const Vector& d) {
    double worst = 0;
    for (std::size_t i = 0; i < 8; ++i) {
        double slope = 0;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            slope += lanes::half_directions<Dims>[axis][i] * d[axis];
        }
        worst = std::max(worst, std::abs(slope));
    }
    return worst;
}

/// A Sum gives S as `at(p)`, M as `curvature()`, and itself cut down to a cube as `within(cube)`.
/// `greatest` rises to the greatest S that is met.
template <std::size_t Dims, class Sum>
bool stays_under(double limit, const Sum& whole, const Cube& cube, double& greatest) {
    const Sum sum = whole.within(cube);
    double highest = 0;
    for (unsigned i = 0; i < 1U << Dims; ++i) {
        highest = std::max(highest, sum.at(cube.corner(i)));
    }
    greatest = std::max(greatest, highest);
    if (highest + Dims * sum.curvature() * cube.side * cube.side / 8 < limit) {
        return true;
    }
    if (highest >= limit) {
        return false;
    }
    const Cube first{cube.low, cube.side / 2};
    for (unsigned i = 0; i < 1U << Dims; ++i) {
        if (!stays_under<Dims>(limit, sum, {first.corner(i), first.side}, greatest)) {
            return false;
        }
    }
    return true;
}

/// The sides of a box that starts at the origin.
using Box = std::array<int, 4>;

inline constexpr Box one_cell{1, 1, 1, 1};

/// The simplex lattice holds (15, 0) and (4, -1); or (18, 0, 0), (6, -6, 0) and (5, -1, -1); or
/// (21, 0, 0, 0), (7, -7, 0, 0), (7, 0, -7, 0) and (6, -1, -1, -1). So its translates of this box
/// fill all space.
template <std::size_t Dims>
inline constexpr Box simplex_repeat = Dims == 2   ? Box{15, 1, 1, 1}
                                      : Dims == 3 ? Box{18, 6, 1, 1}
                                                  : Box{21, 7, 7, 1};

inline std::vector<Cube> cubes_of(const Box& box) {
    std::vector<Cube> cubes;
    for (int i = 0; i < box[0] * box[1] * box[2] * box[3]; ++i) {
        Cube& cube = cubes.emplace_back();
        int digits = i;
        for (std::size_t axis = 0; axis < box.size(); digits /= box[axis++]) {
            cube.low[axis] = digits % box[axis];
        }
    }
    return cubes;
}

/// All that can reach that box, and more.
template <std::size_t Dims>
std::vector<Vector> simplex_vertices() {
    constexpr int far = 8;
    Box multiples = one_cell;
    std::fill_n(multiples.begin(), Dims, 2 * far + 1);
    std::vector<Vector> vertices;
    for (const Cube& cube : cubes_of(multiples)) {
        const double all = cube.low[0] + cube.low[1] + cube.low[2] + cube.low[3] - Dims * far;
        Vector& vertex = vertices.emplace_back();
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            vertex[axis] = (Dims + 3) * (cube.low[axis] - far) - all;
        }
    }
    return vertices;
}

template <std::size_t Dims>
std::vector<Vector> vertices_near(const Cube& cube, const std::vector<Vector>& vertices,
                                  double radius_squared) {
    std::vector<Vector> near;
    for (const Vector& vertex : vertices) {
        Vector closest{};
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            closest[axis] = std::clamp(vertex[axis], cube.low[axis], cube.low[axis] + cube.side);
        }
        if (squared(minus(closest, vertex)) < radius_squared) {
            near.push_back(vertex);
        }
    }
    return near;
}

}  // namespace noisec::test
