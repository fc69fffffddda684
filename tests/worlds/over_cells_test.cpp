#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/worlds/cell_points.hpp"

namespace noisec::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr double frequency = 0.125;
constexpr std::uint64_t world_seed = 11;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// What one point gives one sample.
struct Share {
    double distance;  ///< In cells.
    double value;
};

double blended(const std::vector<Share>& shares, double width) {
    const double nearest = std::ranges::min(shares, {}, &Share::distance).distance;
    double sum = 0;
    double weights = 0;
    for (const auto& [distance, value] : shares) {
        const double t = std::clamp(1 - (distance - nearest) / width, 0.0, 1.0);
        sum += t * t * (3 - 2 * t) * value;
        weights += t * t * (3 - 2 * t);
    }
    return sum / weights;
}

double combined(const std::vector<Share>& shares, const std::string& combine, double radius) {
    double total = combine == "sum" ? 0 : combine == "min" ? infinity : -infinity;
    for (const auto& [distance, value] : shares) {
        if (distance <= radius) {
            total = combine == "sum"   ? total + value
                    : combine == "min" ? std::min(total, value)
                                       : std::max(total, value);
        }
    }
    return total;
}

class OverCells : public InDims {
protected:
    /// All within 2 cells of the origin.
    static std::vector<Grid3> grids() {
        return {
            {.size = {70, dims() == 2 ? 66 : 3, 2}, .origin = {-14, -9, 3}, .step = {0.4, 0.3, 1}},
            {.size = {5, 4, 3}, .origin = {15, 13, 11}, .step = {-7.1, -8, -9.3}},
            {.size = {9, 3, 2}, .origin = {1, 2, 3}, .step = {1e-3, 1e-3, 1e-3}}};
    }

    /// Reads `field` once for each point, with parameters in place of `site` and `site_id`.
    static std::vector<std::vector<Share>> shares_of(const std::string& field, const Grid3& grid,
                                                     double reach) {
        static const std::array all_points{
            cell_points(2, frequency, "seed: 5, jitter: 0.9", 6, world_seed),
            cell_points(3, frequency, "seed: 5, jitter: 0.9", 5, world_seed)};
        const Reference of_point(R"(
            param u: f64 = 0 param v: f64 = 0 param w: f64 = 0 param site_id: u32 = 0
            let site = if dims == 2 then vec2(u, v) else vec3(u, v, w)
            output o: f64 = )" + field,
                                 dims());
        const std::vector<Point3> samples = positions_in(dims(), grid);
        std::vector<std::vector<Share>> shares(samples.size());
        for (const auto& [site, id] : all_points.at(dims() - 2)) {
            std::vector<Point3> near;
            std::vector<std::size_t> indices;
            for (std::size_t i = 0; i < samples.size(); ++i) {
                if (distance_between(dims(), samples[i], site) * frequency <= reach) {
                    near.push_back(samples[i]);
                    indices.push_back(i);
                }
            }
            const Values values = of_point.at(
                near,
                {.seed = world_seed,
                 .parameters = {{"u", site[0]}, {"v", site[1]}, {"w", site[2]}, {"site_id", id}}});
            for (std::size_t i = 0; i < near.size(); ++i) {
                shares[indices[i]].push_back(
                    {distance_between(dims(), near[i], site) * frequency, values[i]});
            }
        }
        return shares;
    }

    static void expect_brute_force(const std::string& field, const std::string& combine,
                                   std::initializer_list<double> reaches) {
        const bool blends = combine == "blend";
        const Everywhere actual("param reach = 1 in [0, 2]; over_cells(" + field +
                                    ", frequency: 0.125, seed: 5, jitter: 0.9, combine: " +
                                    combine + (blends ? ", width: reach)" : ", radius: reach)"),
                                dims());
        for (int index = 0; const Grid3& grid : grids()) {
            const auto shares =
                shares_of(field, grid, std::max(reaches) + (blends ? std::sqrt(dims()) : 0));
            for (const double reach : reaches) {
                Values expected(shares.size());
                std::ranges::transform(shares, expected.begin(), [&](const auto& own) {
                    return blends ? blended(own, reach) : combined(own, combine, reach);
                });
                const FillOptions options{.seed = world_seed, .parameters = {{"reach", reach}}};
                EXPECT_TRUE(actual.gives(expected, grid, options, 1e-4))
                    << combine << " over " << reach << " cells, grid " << index;
            }
            ++index;
        }
    }
};

const std::string by_position_and_id = "f32(length(p - site)) / 9 - f32(site_id % 1000) / 1000";

TEST_P(OverCells, SumsThePointsInItsRadius) {
    expect_brute_force(by_position_and_id, "sum", {0, 0.4, 1, 1.7});
}

TEST_P(OverCells, TakesTheLeastOrTheGreatestAndOfNoPointsAnInfinity) {
    expect_brute_force(by_position_and_id, "min", {0.4, 1.2});
    expect_brute_force(by_position_and_id, "max", {0.4, 1.2});
}

TEST_P(OverCells, BlendsByHowMuchFartherThanTheNearestAPointIs) {
    expect_brute_force(by_position_and_id, "blend", {0.05, 0.2, 1});
}

TEST_P(OverCells, LetsEachPointChooseAndSeedItsField) {
    expect_brute_force(
        "[reseed(value(0.3), site_id), value(0.2, seed: site_id), at(value(0.1), site)]"
        "[site_id % 3]",
        "blend", {0.2});
}

TEST_P(OverCells, HasWeightsThatSumToOneForEachComponent) {
    const Everywhere actual("over_cells(vec3(1, -40, x), frequency: 0.125, width: 0.7)", dims());
    const Grid3 grid = grids()[0];
    EXPECT_TRUE(actual.gives(Reference("vec3(1, -40, x)", dims()).on(grid), grid, {}, 2e-5));
}

// A point that was missed, or that came in with a weight above 0, would make the blend jump.
TEST_P(OverCells, BlendsWithNoJump) {
    constexpr double step = 0x1p-9;
    constexpr std::int64_t length = 8192;
    for (const double width : {0.2, 2.0}) {
        const Generator generator = interpreted(compile(
            "over_cells(f32(site_id & 1), frequency: 1, width: " + std::to_string(width) + ")"));
        const std::vector<float> values =
            filled_in(dims(), generator, {.size = {length, 4, 1}, .step = {step, 2.75, 1}});
        // A weight changes by at most 1.5 * 2 / width for each cell, and all sum to at least 1.
        const double steepest = 4 * 3 / width * step;
        double most = 0;
        for (std::size_t i = 1; i < values.size(); ++i) {
            most = i % length == 0 ? most
                                   : std::max<double>(most, std::abs(values[i] - values[i - 1]));
        }
        EXPECT_LT(most, steepest) << width;
        EXPECT_GT(most, steepest / 100) << width;
    }
}

TEST_P(OverCells, HasTheSitesOfCellCenterToTheBitFarFromTheOrigin) {
    const std::string cells = "frequency: 0.3, seed: 2";
    const Everywhere actual("output o: f64 = over_cells(if site_id == cell_id(" + cells +
                                ") then site else p * 0 - 1 / 0, combine: max, radius: 2, " +
                                cells + ")",
                            dims());
    const Reference expected("output o: f64 = cell_center(" + cells + ")", dims());
    // The number of a cell wraps in the second.
    for (const double far : {-1e6, 0x1p31 / 0.3, 1e12}) {
        const Grid3 grid{.size = {12, 5, 3}, .origin = {far, -far, far}, .start = {-6, -2, -1}};
        EXPECT_TRUE(actual.gives(expected.on(grid), grid)) << far;
    }
}

INSTANTIATE_TEST_SUITE_P(, OverCells, both_dims, dims_name);

TEST(OverCellsInATile, RepeatsWithNoSeam) {
    const std::string script =
        "tile(over_cells(f32(site_id % 100) + reseed(value(0.2), site_id), frequency: 0.1), x: 40, "
        "y: 30)";
    const Grid3 grid{.size = {80, 60, 1}, .step = {0.5, 0.5, 1}};
    Grid3 moved = grid;
    moved.origin = {-120, 60, 0};
    EXPECT_TRUE(Everywhere(script, 2).gives(Reference(script, 2).on(grid), moved));
    // Just before the tile's end, it is as at its start.
    const Grid3 start{.size = {1, 30, 1}};
    EXPECT_TRUE(Everywhere(script, 2).gives(Reference(script, 2).on(start),
                                            {.size = start.size, .origin = {40 - 1e-5, 0, 0}}, {},
                                            1e-2));
}

TEST(OverCellsErrors, NameASiteOutsideIt) {
    for (const char* const script :
         {"site.x", "f32(site_id)", "let a = site.x; over_cells(a) + a"}) {
        EXPECT_THAT(refusal_of(script), AllOf(HasSubstr("site"), HasSubstr("over_cells")))
            << script;
    }
    EXPECT_EQ(refusal_of("let a = site.x fn f(v) = v + a; over_cells(f(1))"), "");
}

TEST(OverCellsErrors, NameARadiusOrAWidthOutsideItsRange) {
    for (const std::string radius : {"-0.1", "8.1", "x"}) {
        EXPECT_THAT(refusal_of("over_cells(x, combine: sum, radius: " + radius + ")"),
                    HasSubstr("'radius' of over_cells"));
    }
    for (const std::string width : {"0", "2.1", "x"}) {
        EXPECT_THAT(refusal_of("over_cells(x, width: " + width + ")"),
                    HasSubstr("'width' of over_cells"));
    }
    EXPECT_THAT(refusal_of_fill("param r = 1; over_cells(x, combine: sum, radius: r)", 2,
                                {.parameters = {{"r", 9}}}),
                HasSubstr("'radius' of over_cells"));
}

TEST(OverCellsByDefault, AlwaysHasALeastAndAGreatest) {
    const Generator spread = interpreted(compile(
        "over_cells(length(p - site), combine: max) - over_cells(length(p - site), combine: min)"));
    const auto is_finite = [](float value) { return std::isfinite(value); };
    EXPECT_TRUE(std::ranges::all_of(filled(spread, Grid2{.size = {256, 256}, .step = {16, 16}}),
                                    is_finite));
}

}  // namespace
}  // namespace noisec::test
