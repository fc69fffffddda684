// The proof that no smooth kernel bends more along an axis than its row says.
//
// It is that of tests/kernels/bounds_test.cpp, applied to a kernel's second derivative: S(p) takes
// the worst direction at every vertex, and M bounds the kernel's fourth derivatives. A warp's terms
// are each multiplied by a component of a unit vector, which makes none of them larger.

#include <gtest/gtest.h>

#include "runtime/kernels/sources.hpp"
#include "runtime/lanes/scalar.hpp"
#include "tests/support/cube_proof.hpp"

namespace noisec::test {
namespace {

using lanes::Scalar;

/// `unit` takes a sum's second derivative to that of the kernel, per lattice period squared.
template <std::size_t Dims, class Sum>
void expect_bound(Kernel kernel, double unit, const Sum& sum, const Box& box) {
    const double limit = row_of(kernel).bounds.curvature / unit;
    double greatest = 0;
    for (const Cube& cube : cubes_of(box)) {
        ASSERT_TRUE(stays_under<Dims>(limit, sum, cube, greatest))
            << "it reaches " << greatest * unit << " in " << Dims << "D";
    }
    EXPECT_GT(greatest, limit * 0.8) << "the bound is loose in " << Dims << "D";
}

/// The worst second derivative of w (g·d) along an axis, given w's first and second.
template <std::size_t Dims>
double worst_bend(const Vector& d, std::size_t axis, double slope, double bend) {
    Vector factor{bend * d[0], bend * d[1], bend * d[2]};
    factor[axis] += 2 * slope;
    return worst_slope<Dims>(factor);
}

template <std::size_t Dims, class Simplex>
struct SimplexBend {
    static constexpr double radius_squared = Simplex::radius_squared;
    std::vector<Vector> vertices;

    [[nodiscard]] SimplexBend within(const Cube& cube) const {
        return {vertices_near<Dims>(cube, vertices, radius_squared)};
    }

    /// With a = r² - |d|², the derivatives of a⁴ along x are -8a³x and 48a²x² - 8a³.
    [[nodiscard]] double at(const Vector& p) const {
        Vector sums{};
        for (const Vector& vertex : vertices) {
            const Vector d = minus(p, vertex);
            const double a = radius_squared - squared(d);
            for (std::size_t axis = 0; a > 0 && axis < Dims; ++axis) {
                const double bend = a * a * (48 * d[axis] * d[axis] - 8 * a);
                sums[axis] += Simplex::has_gradient
                                  ? worst_bend<Dims>(d, axis, -8 * a * a * a * d[axis], bend)
                                  : std::abs(bend);
            }
        }
        return std::ranges::max(sums);
    }

    /// Along any line, the third derivative of a⁴ is 144a²x - 192ax³, at most 42r⁵ in size, and the
    /// fourth is 144a² - 1152ax² + 384x⁴, at most 384r⁴. So the fourth of a⁴ (g·d) is at most
    /// (384 + 4 × 42) r⁵. No mixed derivative exceeds the greatest along a line.
    [[nodiscard]] double curvature() const {
        const double each = Simplex::has_gradient ? 552 * std::pow(radius_squared, 2.5)
                                                  : 384 * radius_squared * radius_squared;
        return each * static_cast<double>(vertices.size());
    }
};

template <std::size_t Dims, Kernel Kind>
void expect_simplex_bound() {
    using Simplex = lanes::Simplex<Scalar, Dims, Kind>;
    constexpr double period = lanes::simplex_period<Dims>;
    expect_bound<Dims>(Kind, period * period / Simplex::bound,
                       SimplexBend<Dims, Simplex>{simplex_vertices<Dims>()}, simplex_repeat<Dims>);
}

template <Kernel Kind>
void expect_simplex_bounds() {
    expect_simplex_bound<2, Kind>();
    expect_simplex_bound<3, Kind>();
}

TEST(Curvature, Simplex) {
    expect_simplex_bounds<Kernel::simplex>();
}

TEST(Curvature, SimplexSmooth) {
    expect_simplex_bounds<Kernel::simplex_smooth>();
}

TEST(Curvature, SimplexWarps) {
    expect_simplex_bounds<Kernel::warp_simplex>();
    expect_simplex_bounds<Kernel::warp_simplex_reduced>();
}

template <std::size_t Dims>
struct PerlinBend {
    [[nodiscard]] PerlinBend within(const Cube& /*cube*/) const { return *this; }

    [[nodiscard]] static double at(const Vector& p) {
        Vector sums{};
        for (unsigned i = 0; i < 1U << Dims; ++i) {
            const Vector d = minus(p, Cube().corner(i));
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                double across = 1;
                for (std::size_t other = 0; other < Dims; ++other) {
                    const double t = 1 - std::abs(d[other]);
                    across *= other == axis ? 1 : t * t * t * (6 * t * t - 15 * t + 10);
                }
                const double t = 1 - std::abs(d[axis]);
                const double slope = -std::copysign(30 * t * t * (1 - t) * (1 - t), d[axis]);
                sums[axis] +=
                    across * worst_bend<Dims>(d, axis, slope, 60 * t * (1 - t) * (1 - 2 * t));
            }
        }
        return std::ranges::max(sums);
    }

    /// The fade's third and fourth derivatives are at most 60 and 360, at each of two ends. The
    /// derivatives that mix two axes are less than a third of this.
    [[nodiscard]] static double curvature() { return 2 * (360 * std::sqrt(Dims) + 4 * 60); }
};

TEST(Curvature, Perlin) {
    expect_bound<2>(Kernel::perlin, 1 / lanes::PerlinShape<Scalar, 2>::bound, PerlinBend<2>(),
                    one_cell);
    expect_bound<3>(Kernel::perlin, 1 / lanes::PerlinShape<Scalar, 3>::bound, PerlinBend<3>(),
                    one_cell);
}

/// The sum of the sizes of the second derivatives of a shape's weights. They are cubics, so a
/// second difference is exact, and the sum is greatest at an end of the cell.
template <class Shape>
double bend_of_weights() {
    double worst = 0;
    for (const float t : {0.0F, 1.0F}) {
        const auto before = Shape::weights(t - 1);
        const auto here = Shape::weights(t);
        const auto after = Shape::weights(t + 1);
        double sum = 0;
        for (std::size_t i = 0; i < here.size(); ++i) {
            sum += std::abs(before[i].raw - 2.0 * here[i].raw + after[i].raw);
        }
        worst = std::max(worst, sum);
    }
    return worst;
}

TEST(Curvature, ValueAndGridWarp) {
    // The one weight multiplies the difference of two values from -1 to 1.
    EXPECT_EQ(row_of(Kernel::value).bounds.curvature,
              2 * bend_of_weights<lanes::ValueShape<Scalar>>());
    EXPECT_EQ(row_of(Kernel::warp_grid).bounds.curvature,
              (2 * bend_of_weights<lanes::GridWarpShape<Scalar, 3>>()));
}

template <std::size_t Dims>
double value_cubic_bend() {
    using Shape = lanes::ValueCubicShape<Scalar, Dims>;
    // Along each other axis, the sizes of the weights add up to 1.25 at most.
    return bend_of_weights<Shape>() * std::pow(1.25, Dims - 1) *
           std::abs(Shape::corner(1U << 31)[0].raw);
}

TEST(Curvature, ValueCubic) {
    for (const double bend : {value_cubic_bend<2>(), value_cubic_bend<3>()}) {
        EXPECT_GE(row_of(Kernel::value_cubic).bounds.curvature, bend);
        EXPECT_LT(row_of(Kernel::value_cubic).bounds.curvature, bend * 1.01);
    }
}

TEST(Curvature, IsNotClaimedForKernelsWithJumpsOrCreases) {
    for (const Kernel kernel : {Kernel::white, Kernel::cellular, Kernel::cell_center}) {
        EXPECT_EQ(row_of(kernel).bounds.curvature, 0);
    }
}

}  // namespace
}  // namespace noisec::test
