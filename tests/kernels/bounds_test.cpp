// The proof that the gradient kernels stay within [-1, 1].
//
// Each is a sum over vertices, divided by a `bound`. Let S(p) be that sum at p with the worst of
// the sixteen directions at every vertex. For a warp, the triangle inequality gives the same S as
// a bound on the length of the push.
//
// Fix the directions, and the sum is a function f with two continuous derivatives. If each
// |∂²f/∂xᵢ²| is at most M in a cube of side h, then f differs there from the multilinear blend of
// its values at the corners by at most dims × M h² / 8. That blend is at most the greatest S at a
// corner, whatever the directions are. So
//
//     S anywhere in the cube ≤ the greatest S at a corner + dims × M h² / 8.
//
// Cubes that cover one repeat of the lattice are halved until this is under the limit in each.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "runtime/kernels/sources.hpp"
#include "runtime/lanes/scalar.hpp"
#include "tests/support/cube_proof.hpp"

namespace noisec::test {
namespace {

using lanes::Scalar;

/// The proof leaves this share of each bound spare, which is far more than f32 rounding takes.
constexpr double spare = 1e-3;

template <std::size_t Dims, class Sum>
void expect_tight_bound(double bound, const Sum& sum, const Box& box) {
    double greatest = 0;
    for (const Cube& cube : cubes_of(box)) {
        ASSERT_TRUE(stays_under<Dims>(bound * (1 - spare), sum, cube, greatest))
            << "the sum reaches " << greatest << " in " << Dims << "D";
    }
    EXPECT_GT(greatest, bound * 0.995) << "the bound wastes range in " << Dims << "D";
}

template <std::size_t Dims, class Kernel>
struct SimplexSum {
    static constexpr double radius_squared = Kernel::radius_squared;
    std::vector<Vector> vertices;

    [[nodiscard]] SimplexSum within(const Cube& cube) const {
        return {vertices_near<Dims>(cube, vertices, radius_squared)};
    }

    [[nodiscard]] double at(const Vector& p) const {
        double sum = 0;
        for (const Vector& vertex : vertices) {
            const Vector d = minus(p, vertex);
            const double room = std::max(radius_squared - squared(d), 0.0);
            sum += room * room * room * room * (Kernel::has_gradient ? worst_slope<Dims>(d) : 1);
        }
        return sum;
    }

    /// With a = r² - |d|² and s = |d| / r, the second derivative of a⁴ along x is 48a²x² - 8a³,
    /// which is at most 8r⁶ in size. That of a⁴ (g·d) is (48a²x² - 8a³) (g·d) - 16a³x gₓ, at most
    /// r⁷ (48 (1 - s²)² s³ + 24 (1 - s²)³ s), whose two terms peak under 4.4 and 5.8.
    [[nodiscard]] double curvature() const {
        const double each = Kernel::has_gradient ? 10.2 * std::pow(radius_squared, 3.5)
                                                 : 8 * std::pow(radius_squared, 3);
        return each * static_cast<double>(vertices.size());
    }
};

template <std::size_t Dims, Kernel Kind>
void expect_simplex_bound() {
    using Simplex = lanes::Simplex<Scalar, Dims, Kind>;
    const SimplexSum<Dims, Simplex> sum{simplex_vertices<Dims>()};
    expect_tight_bound<Dims>(Simplex::bound, sum, simplex_repeat<Dims>);
}

template <Kernel Kind>
void expect_simplex_bounds() {
    expect_simplex_bound<2, Kind>();
    expect_simplex_bound<3, Kind>();
}

TEST(Bounds, Simplex) {
    expect_simplex_bounds<Kernel::simplex>();
}

TEST(Bounds, SimplexSmooth) {
    expect_simplex_bounds<Kernel::simplex_smooth>();
}

TEST(Bounds, SimplexWarp) {
    expect_simplex_bounds<Kernel::warp_simplex>();
}

TEST(Bounds, ReducedSimplexWarp) {
    expect_simplex_bounds<Kernel::warp_simplex_reduced>();
}

// The warp has the same sum, and this proof is too long to make twice.
TEST(Bounds, SimplexAndItsWarpIn4d) {
    using Crisp = lanes::Simplex<Scalar, 4, Kernel::simplex>;
    using Warp = lanes::Simplex<Scalar, 4, Kernel::warp_simplex>;
    static_assert(Warp::bound == Crisp::bound && Warp::radius_squared == Crisp::radius_squared);
    expect_simplex_bound<4, Kernel::simplex>();
}

TEST(Bounds, ReducedSimplexWarpIn4d) {
    expect_simplex_bound<4, Kernel::warp_simplex_reduced>();
}

template <std::size_t Dims>
struct PerlinSum {
    [[nodiscard]] PerlinSum within(const Cube& /*cube*/) const { return *this; }

    [[nodiscard]] static double at(const Vector& p) {
        double sum = 0;
        for (unsigned i = 0; i < 1U << Dims; ++i) {
            const Vector d = minus(p, Cube().corner(i));
            double weight = 1;
            for (const double part : d) {
                const double t = 1 - std::abs(part);
                weight *= t * t * t * (6 * t * t - 15 * t + 10);
            }
            sum += weight * worst_slope<Dims>(d);
        }
        return sum;
    }

    /// The fade's derivatives are at most 1.875 and 5.78, and |g·d| is at most √dims. Along an
    /// axis the cell has two ends, and at each the other axes' weights add up to 1.
    [[nodiscard]] static double curvature() { return 2 * (5.78 * std::sqrt(Dims) + 2 * 1.875); }
};

TEST(Bounds, Perlin) {
    expect_tight_bound<2>(lanes::PerlinShape<Scalar, 2>::bound, PerlinSum<2>(), one_cell);
    expect_tight_bound<3>(lanes::PerlinShape<Scalar, 3>::bound, PerlinSum<3>(), one_cell);
}

TEST(Bounds, PerlinIn4d) {
    expect_tight_bound<4>(lanes::PerlinShape<Scalar, 4>::bound, PerlinSum<4>(), one_cell);
}

template <std::size_t Dims>
void expect_unit_directions() {
    for (std::size_t i = 0; i < 8; ++i) {
        Vector direction{};
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            direction[axis] = lanes::half_directions<Dims>[axis][i];
        }
        EXPECT_NEAR(squared(direction), 1, 2e-7);
    }
}

TEST(Bounds, DirectionsHaveLengthOne) {
    expect_unit_directions<2>();
    expect_unit_directions<3>();
    expect_unit_directions<4>();
}

// The outer weights are -t (1 - t)² / 2 and -t² (1 - t) / 2, and all four add up to 1. So their
// sizes add up to 1 + t (1 - t), which peaks at 1.25.
TEST(Bounds, ValueCubic) {
    for (int i = 0; i <= 1 << 16; ++i) {
        const float t = static_cast<float>(i) * 0x1p-16F;
        double sizes = 0;
        for (const auto weight : lanes::ValueCubicShape<Scalar, 2>::weights(t)) {
            sizes += std::abs(weight.raw);
        }
        ASSERT_NEAR(sizes, 1 + t * (1.0 - t), 3e-7);
    }
    constexpr u32 lowest = 1U << 31;
    for (const double extreme :
         {lanes::ValueShape<Scalar>::corner(lowest)[0].raw * 1.0,
          lanes::ValueCubicShape<Scalar, 2>::corner(lowest)[0].raw * std::pow(1.25, 2),
          lanes::ValueCubicShape<Scalar, 3>::corner(lowest)[0].raw * std::pow(1.25, 3)}) {
        EXPECT_GT(extreme, -1 + 1e-5);
        EXPECT_LT(extreme, -0.995);
    }
}

}  // namespace
}  // namespace noisec::test
