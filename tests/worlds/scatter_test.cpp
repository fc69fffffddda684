#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "tests/worlds/cell_points.hpp"

namespace noisec::test {
namespace {

using ::testing::HasSubstr;

/// Ids and positions.
using List = std::vector<std::pair<std::uint32_t, Point3>>;

constexpr std::uint64_t world_seed = 6;

List sorted(List list) {
    std::ranges::sort(list);
    return list;
}

class Scatter : public InDims {
protected:
    static Program program(const std::string& arguments) {
        return compile("param k = 1 output o = scatter(frequency: 0.125, seed: 9, " + arguments +
                       ")");
    }

    static List listed(const Generator& generator, const ScatterBox3& box, double k = 1) {
        const FillOptions options{.seed = world_seed, .parameters = {{"k", k}}};
        List list;
        const auto add = [&](const auto& points) {
            EXPECT_EQ(points.ids.size(), points.positions.size());
            for (std::size_t i = 0; i < points.ids.size(); ++i) {
                std::ranges::copy(points.positions.at(i),
                                  list.emplace_back(points.ids[i], Point3{}).second.begin());
            }
        };
        dims() == 3
            ? add(generator.scatter(box, options))
            : add(generator.scatter(ScatterBox2{{box.min[0], box.min[1]}, {box.max[0], box.max[1]}},
                                    options));
        return list;
    }

    /// The list that every back end gives.
    static List agreed(const Program& scatter, const ScatterBox3& box, double k = 1) {
        const std::vector<NamedGenerator> generators = on_every_backend(scatter);
        const List list = listed(generators[0].generator, box, k);
        for (const auto& [name, generator] : generators) {
            EXPECT_EQ(listed(generator, box, k), list) << name;
        }
        return list;
    }

    static bool is_in(const ScatterBox3& box, const Point3& point) {
        for (std::size_t axis = 0; axis < dims(); ++axis) {
            if (point.at(axis) < box.min.at(axis) || point.at(axis) >= box.max.at(axis)) {
                return false;
            }
        }
        return true;
    }

    /// Of 4,096 cells.
    static ScatterBox3 large_box() {
        const double half = dims() == 2 ? 256 : 64;
        return {{-half, -half, -half}, {half, half, half}};
    }
};

TEST_P(Scatter, HasThePointsAndIdsOfCellularToTheBit) {
    const ScatterBox3 box{{-30, -21.5, -9}, {27.3, 30, 25}};
    List expected;
    for (const auto& [position, id] :
         cell_points(dims(), 0.125, "seed: 9, jitter: 0.8", 4, world_seed)) {
        if (is_in(box, position)) {
            expected.emplace_back(id, position);
        }
    }
    ASSERT_GT(expected.size(), 30);
    EXPECT_EQ(sorted(agreed(program("jitter: 0.8"), box)), sorted(expected));
}

TEST_P(Scatter, ListsInTheOrderOfItsCells) {
    const List list = agreed(program("jitter: 0"), large_box());
    EXPECT_EQ(list.size(), 4096);
    EXPECT_TRUE(std::ranges::is_sorted(list, {}, [](const auto& point) {
        return Point3{point.second[2], point.second[1], point.second[0]};
    }));
}

TEST_P(Scatter, HasAPointAtTheLowFaceOfABoxAndNoneAtTheHigh) {
    const Generator generator = interpreted(program("jitter: 1"));
    for (const auto& [id, position] : listed(generator, {{0, 0, 0}, {40, 40, 16}})) {
        ScatterBox3 box{position, position};
        for (double& end : box.max) {
            end = std::nextafter(end, 1e9);
        }
        ASSERT_EQ(listed(generator, box), (List{{id, position}}));
        box.min[0] -= 1e-6;
        box.max[0] = position[0];
        ASSERT_EQ(listed(generator, box), List());
    }
}

TEST_P(Scatter, KeepsItsShareOfPointsAndWithAGreaterShareThoseToo) {
    const Program scatter = program("keep: k");
    const auto all = static_cast<double>(listed(interpreted(scatter), large_box()).size());
    List before;
    for (const double share : {-1.0, 0.0, 0.1, 0.5, 0.9, 1.0, 7.0}) {
        const List kept = sorted(agreed(scatter, large_box(), share));
        const double chance = std::clamp(share, 0.0, 1.0);
        EXPECT_NEAR(static_cast<double>(kept.size()), all * chance,
                    4 * std::sqrt(all * chance * (1 - chance)));
        EXPECT_TRUE(std::ranges::includes(kept, before)) << share;
        before = kept;
    }
}

// The id places a point within its cell, so a draw from its top bits would favour one side.
TEST_P(Scatter, KeepsPointsWhereverInTheirCellsTheyLie) {
    const List kept = listed(interpreted(program("keep: 0.5")), large_box());
    const auto count = static_cast<double>(kept.size());
    for (int bit = 0; bit < 32; ++bit) {
        const auto ones = std::ranges::count_if(
            kept, [&](const auto& point) { return (point.first >> bit & 1) != 0; });
        EXPECT_NEAR(static_cast<double>(ones), count / 2, 2 * std::sqrt(count)) << "bit " << bit;
    }
}

TEST_P(Scatter, ReadsKeepAtThePointAndDropsItForNan) {
    List expected = listed(interpreted(program("jitter: 1")), large_box());
    const Reference forest("value(0.2) > 0 and x >= 0", dims());
    std::erase_if(expected, [&](const auto& point) {
        return forest.at({point.second}, {.seed = world_seed})[0] == 0;
    });
    ASSERT_GT(expected.size(), 500);
    EXPECT_EQ(agreed(program("keep: f32(value(0.2) > 0) + 0 * sqrt(x)"), large_box()), expected);
}

TEST_P(Scatter, KeepsPointsApartAndDropsOnlyThoseThatHaveANeighbour) {
    const double half = dims() == 2 ? 80 : 24;
    const ScatterBox3 box{{-half, -half, -half}, {half, half, half}};
    const double wide = half + 16;
    const List all =
        listed(interpreted(program("jitter: 1")), {{-wide, -wide, -wide}, {wide, wide, wide}});
    const Program scatter = program("apart: k");
    for (const double apart : {0.0, 4.0, 13.0}) {
        const List kept = agreed(scatter, box, apart);
        EXPECT_GE(kept.size(), 5) << apart;
        EXPECT_TRUE(std::ranges::includes(sorted(all), sorted(kept))) << apart;
        for (const auto& point : all) {
            const auto is_near = [&](const auto& other) {
                return other != point &&
                       distance_between(dims(), other.second, point.second) < apart;
            };
            if (std::ranges::count(kept, point) != 0) {
                ASSERT_TRUE(std::ranges::none_of(kept, is_near)) << apart;
            } else if (is_in(box, point.second)) {
                ASSERT_TRUE(std::ranges::any_of(all, is_near)) << apart;
            }
        }
    }
}

TEST_P(Scatter, ThinsThePointsThatAreLeftApart) {
    const auto with = [](const std::string& arguments) {
        return sorted(listed(interpreted(program(arguments)), large_box()));
    };
    List both;
    std::ranges::set_intersection(with("apart: 6"), with("keep: 0.6"), std::back_inserter(both));
    ASSERT_GT(both.size(), 500);
    EXPECT_EQ(with("apart: 6, keep: 0.6"), both);
}

TEST_P(Scatter, ListsTheSamePointsInChunks) {
    const Program scatter = program("apart: 6, keep: value(0.02) + 0.7");
    for (const double far : {0.0, -0x1p34, 1e12}) {
        const std::array cuts{far - 41, far - 16, far - 15.9, far + 0.3, far + 32};
        const ScatterBox3 box{{cuts[0], cuts[0], cuts[0]}, {cuts[4], cuts[4], cuts[4]}};
        const List whole = sorted(agreed(scatter, box));
        ASSERT_GT(whole.size(), 10);
        const Generator generator = engine().load(scatter);
        List joined;
        for (std::size_t chunk = 0; chunk < (dims() == 2 ? 16U : 64U); ++chunk) {
            const std::size_t i = chunk % 4;
            const std::size_t j = chunk / 4 % 4;
            const std::size_t k = chunk / 16;
            std::ranges::copy(listed(generator, {{cuts[i], cuts[j], cuts[k]},
                                                 {cuts[i + 1], cuts[j + 1], cuts[k + 1]}}),
                              std::back_inserter(joined));
        }
        EXPECT_EQ(sorted(joined), whole) << far;
    }
}

INSTANTIATE_TEST_SUITE_P(, Scatter, both_dims, dims_name);

const char* const trees = "output height = x output trees = scatter(frequency: 1)";

TEST(ScatterErrors, NameABoxThatIsWrongOrHoldsTooMany) {
    const Generator generator = interpreted(compile(trees), {"trees"});
    const auto listing = [&](const ScatterBox2& box) {
        return [&generator, box] { (void)generator.scatter(box); };
    };
    constexpr double infinity = std::numeric_limits<double>::infinity();
    EXPECT_THAT(listing({{0, 0}, {1e6, 1e6}}), is_refused_with("cells"));
    EXPECT_THAT(listing({{-1e308, -1e308}, {1e308, 1e308}}), is_refused_with("too far"));
    EXPECT_THAT(listing({{0, 0}, {20, 20}, 100}), is_refused_with("100"));
    EXPECT_THAT(listing({{0, 0}, {infinity, 1}}), is_refused_with("finite"));
    EXPECT_THAT(listing({{0, NAN}, {1, 1}}), is_refused_with("finite"));
    EXPECT_THAT(listing({{5, 0}, {4, 1}}), is_refused_with("box"));
    EXPECT_TRUE(generator.scatter(ScatterBox2{{5, 0}, {5, 100}}).ids.empty());
}

TEST(ScatterErrors, NameAScatterThatIsTakenForAFieldAndTheReverse) {
    const Program program = compile(trees);
    const Generator generator = interpreted(program, {"trees"});
    const Grid2 grid{.size = {2, 2}};
    std::vector<float> values(4, 7);
    EXPECT_THAT([&] { generator.fill(grid, values); }, is_refused_with("scatter"));
    EXPECT_THAT([&] { generator.sample(std::vector<Point2>(4), values); },
                is_refused_with("scatter"));
    EXPECT_THAT([&] { (void)generator.sample(0, 0); }, is_refused_with("scatter"));
    EXPECT_THAT([&] { (void)generator.range(grid); }, is_refused_with("scatter"));
    EXPECT_THAT(values, ::testing::Each(7));
    EXPECT_THAT([&] { (void)interpreted(program, {"height", "trees"}); },
                is_refused_with("scatter"));
    EXPECT_THAT([&] { (void)interpreted(program, {"height"}).scatter(ScatterBox2{}); },
                is_refused_with("scatter"));
    EXPECT_THAT(refusal_of("output o = scatter() + 1"), HasSubstr("scatter"));
}

TEST(ScatterErrors, NameADistanceOfOverEightCells) {
    EXPECT_EQ(refusal_of("output o = scatter(frequency: 0.5, apart: 16)"), "");
    EXPECT_THAT(refusal_of("output o = scatter(frequency: 0.5, apart: 17)"), HasSubstr("apart"));
    const Generator generator =
        interpreted(compile("param k = 1 output o = scatter(frequency: 0.5, apart: k)"));
    EXPECT_THAT(
        [&] { (void)generator.scatter(ScatterBox2{{0, 0}, {4, 4}}, {.parameters = {{"k", 17}}}); },
        is_refused_with("apart"));
}

}  // namespace
}  // namespace noisec::test
