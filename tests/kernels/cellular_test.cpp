#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "tests/kernels/fields.hpp"
#include "tests/kernels/reference.hpp"

namespace noisec::test {
namespace {

using reference::Source;
using reference::worley_points;

constexpr std::array every_return{"f1",        "f2",        "f3",        "f4",         "f2_add_f1",
                                  "f2_sub_f1", "f2_mul_f1", "f1_div_f2", "cell_value", "edge"};

/// Dimensions, the distance, and the number of points in a cell.
using Mode = std::tuple<std::size_t, std::string, std::string>;

class Cellular : public ::testing::TestWithParam<Mode> {
protected:
    static std::size_t dims() { return std::get<0>(GetParam()); }
    static const std::string& distance() { return std::get<1>(GetParam()); }
    static bool is_poisson() { return std::get<2>(GetParam()) == "poisson"; }

    static std::string arguments() {
        return "frequency: 0.25, seed: 3, jitter: jitter, distance: " + distance() +
               ", points: " + std::get<2>(GetParam());
    }

    static CompiledField load(const std::string& field) {
        return {dims(), field, "param jitter = 1"};
    }

    /// The brute force takes far longer with each further axis.
    static std::size_t samples_for(std::size_t in_2d, std::size_t in_3d, std::size_t in_4d) {
        return std::array{in_2d, in_3d, in_4d}.at(dims() - 2);
    }

    static CompiledField returning(const std::string& returns) {
        return load("cellular(" + arguments() + ", returns: " + returns + ")");
    }

    /// The distance to a point that is this far along x, along y, and along each other axis.
    static double distance_of(double x, double y, double other) {
        return reference::distance_by(distance(),
                                      {x, y, dims() > 2 ? other : 0, dims() > 3 ? other : 0});
    }
};

TEST_P(Cellular, MatchesABruteForceSearch) {
    std::vector<std::pair<std::string, CompiledField>> generators;
    generators.reserve(every_return.size());
    for (const char* const returns : every_return) {
        generators.emplace_back(returns, returning(returns));
    }
    std::vector<CompiledField> to_center;
    for (const char axis : std::string_view("xyzw").substr(0, dims())) {
        to_center.push_back(load("(cell_center(" + arguments() + ") - p)." + axis));
    }

    Random random(11);
    for (const double jitter : {0.0, 0.3, 0.8, 1.0}) {
        const FillOptions options{.seed = random.bits(), .parameters = {{"jitter", jitter}}};
        for (const Point4& point : random_points(random, samples_for(400, 150, 40), 1e5)) {
            const auto sample = [&](const CompiledField& field) {
                return field.at({&point, 1}, options)[0];
            };
            const auto points = worley_points({dims(), options.seed, 3, 0.25},
                                              {distance(), jitter, is_poisson()}, point);
            for (const auto& [returns, generator] : generators) {
                ASSERT_NEAR(sample(generator), reference::cellular(points, distance(), returns),
                            1e-5)
                    << returns << " with jitter " << jitter;
            }
            for (std::size_t axis = 0; axis < dims(); ++axis) {
                ASSERT_NEAR(sample(to_center[axis]), points[0].offset[axis] / 0.25, 1e-5)
                    << "cell_center with jitter " << jitter;
            }
        }
    }
}

// Without jitter, the points of a cell tie, as do some cells by `chebyshev`, and hashes decide.
TEST_P(Cellular, RanksItsPointsAsABruteForceSearchDoes) {
    Random random(12);
    const std::vector<Point4> samples = random_points(random, samples_for(200, 40, 20), 1e5);
    for (const double jitter : {0.0, 0.9}) {
        // Cells tie by this distance too, but as sums of other terms, so that rounding decides.
        if (jitter == 0 && distance() == "manhattan") {
            continue;
        }
        const FillOptions options{.seed = 77, .parameters = {{"jitter", jitter}}};
        std::vector<std::vector<reference::WorleyPoint>> nearest(samples.size());
        std::ranges::transform(samples, nearest.begin(), [&](const Point4& sample) {
            return worley_points({dims(), options.seed, 3, 0.25},
                                 {distance(), jitter, is_poisson()}, sample);
        });
        for (std::size_t rank = 0; rank < 4; ++rank) {
            const std::string call =
                "(" + arguments() + ", rank: " + std::to_string(rank + 1) + ")";
            const auto expect = [&](const std::string& field, const auto& of_point) {
                const std::vector<float> values = load(field).at(samples, options);
                for (std::size_t i = 0; i < samples.size(); ++i) {
                    ASSERT_NEAR(values[i], of_point(nearest[i][rank]), 1e-5)
                        << field << " with jitter " << jitter;
                }
            };
            expect("cell_id" + call + " >> 16", [](const auto& point) { return point.id() >> 16; });
            expect("cell_id" + call + " & 0xffff",
                   [](const auto& point) { return point.id() & 0xffff; });
            for (std::size_t axis = 0; axis < dims(); ++axis) {
                expect("(cell_center" + call + " - p)." + "xyzw"[axis],
                       [&](const auto& point) { return point.offset[axis] / 0.25; });
            }
        }
    }
}

// docs/kernels.md derives these bounds.
TEST_P(Cellular, StaysWithinItsDocumentedRange) {
    const double f1 = distance_of(1, 1, 1);
    const double f2 = distance_of(1.5, 1, 1);
    const double plane = (std::sqrt(dims()) + std::sqrt(static_cast<double>(dims()) + 1.25)) / 2;
    const std::map<std::string, double> edge{{"euclidean", plane},
                                             {"euclidean_squared", plane * plane},
                                             {"manhattan", f2 / 2},
                                             {"hybrid", f2 / 2},
                                             {"chebyshev", f2 / 2}};
    const std::map<std::string, double> most{{"f1", f1},
                                             {"f2", f2},
                                             {"f3", f2},
                                             {"f4", dims() == 2 ? distance_of(1.5, 1.5, 0) : f2},
                                             {"f2_add_f1", f2 + f1},
                                             {"f2_sub_f1", f2},
                                             {"f2_mul_f1", f2 * f1},
                                             {"f1_div_f2", 1},
                                             {"cell_value", 1},
                                             {"edge", edge.at(distance())}};
    const auto height = static_cast<std::int64_t>(samples_for(512, 32, 8));
    const Grid4 grid{.size = {16, height, 16, 4}, .step = {4.3, 4.7, 5.1, 5.3}};
    for (const auto& [returns, bound] : most) {
        const CompiledField field = returning(returns);
        for (const double jitter : {0.0, 1.0}) {
            const float least = returns == "cell_value" ? -1 : 0;
            for (const float value : field.on(grid, {.parameters = {{"jitter", jitter}}})) {
                ASSERT_TRUE(value >= least && value <= bound) << returns << " is " << value;
            }
        }
    }
}

// A search that missed a point would cut through a region, and the distance would jump there.
TEST_P(Cellular, HasNoJumps) {
    constexpr double step = 0x1p-8;
    // In cells; no point among the nearest four is more than 3 cells away.
    const double steepest = distance_of(3 + step / 4, 0, 0) - distance_of(3, 0, 0);
    constexpr std::int64_t length = 4096;
    for (const char* const returns : {"f1", "f4"}) {
        const std::string field = "cellular(" + arguments() + ", returns: " + returns + ")";
        // The cell number wraps in the middle of each row. In 4D, half of the rows run along w.
        for (const double center : {0.0, 0x1p33}) {
            const Grid4 grid{.size = {length, 8, 1, 1},
                             .origin = {center, center, center, center},
                             .step = {step, 2.75, 1, 1},
                             .start = {-length / 2, -4, 0, 0}};
            std::vector<float> values = load(field).on(grid);
            if (dims() == 4) {
                std::ranges::copy(load("at(" + field + ", w, y, z, x)").on(grid),
                                  std::back_inserter(values));
            }
            for (std::size_t i = 1; i < values.size(); ++i) {
                if (i % length != 0) {
                    ASSERT_NEAR(values[i], values[i - 1], steepest + 1e-6) << returns;
                }
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, Cellular,
                         ::testing::Combine(::testing::ValuesIn(all_dims),
                                            ::testing::Values("euclidean", "euclidean_squared",
                                                              "manhattan", "hybrid", "chebyshev"),
                                            ::testing::Values("one", "poisson")),
                         [](const ::testing::TestParamInfo<Mode>& mode) {
                             return std::get<1>(mode.param) + "_" + std::get<2>(mode.param) + "_" +
                                    std::to_string(std::get<0>(mode.param)) + "d";
                         });

TEST(CellularSearch, FindsANearestPointTwoCellsAway) {
    const std::vector<std::pair<std::size_t, Point3>> places{
        {2, {56.1328125, -137.7109375, 0}},
        {2, {580.140625, -199.7109375, 0}},
        {2, {1293.1328125, -194.703125, 0}},
        {2, {1481.140625, -125.703125, 0}},
        {3, {-143.8671875, -180.7109375, -198.4296875}},
        {3, {-72.859375, -167.7109375, -193.4296875}},
        {3, {-42.8671875, -174.703125, -199.4296875}},
        {3, {7.140625, -179.703125, -192.4296875}},
    };
    const auto backends = on_every_backend(compile("cellular(frequency: 1)"));
    for (const auto& [dims, place] : places) {
        const Point4 same{place[0], place[1], place[2]};
        const double nearest = worley_points({dims}, {}, same)[0].distance;
        ASSERT_GT(worley_points({dims}, {.window = 1}, same)[0].distance, nearest + 1e-3)
            << "the adjacent cells suffice at " << ::testing::PrintToString(place);
        for (const auto& [name, generator] : backends) {
            EXPECT_NEAR(sampled_in(dims, generator, {&place, 1})[0], nearest, 1e-6) << name;
            for (const double step : {1e-4, 0.01, 1.0}) {
                const Grid3 grid{.size = {16, 16, 16}, .origin = place, .step = {step, step, step}};
                EXPECT_NEAR(filled_in(dims, generator, grid)[0], nearest, 1e-6) << name;
            }
        }
    }
}

TEST(CellularPoints, AreUniformInTheirCells) {
    // With so little jitter, the point nearest to a cell's centre is that cell's.
    const std::string names = R"(
        let center = cell_center(frequency: 1, jitter: 0)
        let stray = 8 * (at(cell_center(frequency: 1, jitter: 0.25), center) - center)
        let own_value = at(cellular(frequency: 1, jitter: 0.25, returns: cell_value), center))";
    for (const std::size_t dims : all_dims) {
        const auto fill = [&](const std::string& field,
                              std::optional<std::size_t> next_along = {}) {
            Grid4 grid{.size = many_cells(dims).size, .step = {2, 2, 2, 2}};
            if (next_along) {
                grid.origin.at(*next_along) = 1;
            }
            return CompiledField(dims, field, names).on(grid);
        };
        std::vector<std::vector<float>> columns;
        for (std::size_t axis = 0; axis < dims; ++axis) {
            SCOPED_TRACE(std::to_string(dims) + "D, axis " + std::to_string(axis));
            const std::string name = "stray." + axis_letter(axis);
            columns.push_back(fill(name));
            EXPECT_TRUE(jointly_uniform({columns.back()}, 256));
            EXPECT_TRUE(jointly_uniform(
                {columns.back(), fill(name, 0), fill(name, dims == 4 ? 3 : 1)}, 16));
        }
        EXPECT_TRUE(jointly_uniform(columns, 16));
        columns.push_back(fill("own_value"));
        EXPECT_TRUE(jointly_uniform(columns, 8));
    }
}

TEST(CellularPoints, ComeInPoissonNumbers) {
    // Without jitter a cell's points all lie at its centre, so Fn is 0 there if it has n or more.
    const std::string names = R"(
        fn has(distance) = f32(at(distance, cell_center(frequency: 1, jitter: 0)) < 0.5)
        let up_to_four = has(cellular(frequency: 1, jitter: 0, points: poisson, returns: f1))
                       + has(cellular(frequency: 1, jitter: 0, points: poisson, returns: f2))
                       + has(cellular(frequency: 1, jitter: 0, points: poisson, returns: f3))
                       + has(cellular(frequency: 1, jitter: 0, points: poisson, returns: f4)))";
    std::vector<double> chances;
    for (int count = 1; count <= 9; ++count) {
        chances.push_back(reference::chance_of_count(count));
    }
    for (const std::size_t dims : all_dims) {
        const Grid4 grid{.size = {dims == 2 ? 1024 : 32, 32, dims == 3 ? 32 : 4, 8}};
        const std::vector<float> seen = CompiledField(dims, "up_to_four", names).on(grid);
        const std::vector<Point4> cells = grid.positions(dims);
        std::vector<int> tally(9);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::size_t count =
                worley_points({dims}, {.poisson = true, .window = 0}, cells[i]).size();
            ASSERT_EQ(seen[i], static_cast<float>(std::min<std::size_t>(count, 4)));
            ++tally.at(count - 1);
        }
        EXPECT_TRUE(fits(tally, chances)) << dims << "D";
    }
}

}  // namespace
}  // namespace noisec::test
