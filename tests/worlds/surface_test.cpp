#include <algorithm>

#include "tests/worlds/everywhere.hpp"

namespace noisec::test {
namespace {

using ::testing::HasSubstr;

struct Search {
    double top;
    double bottom;
    double step;
    int refine;

    [[nodiscard]] FillOptions options() const {
        return {
            .seed = 3,
            .parameters = {{"top", top}, {"bottom", bottom}, {"step", step}, {"refine", refine}}};
    }
};

const std::string parameters = R"(
    param top = 20 in [-40, 40]
    param bottom = -20 in [-40, 40]
    param step = 1 in [0.25, 100]
    param refine: i32 = 0 in [0, 32]
)";

const std::string overhangs = "9 * flat(value(0.05)) + 14 * value(0.2) - y";

/// Scans a column of the field under each sample.
Values scanned(const Reference& field, std::size_t dims, const Grid3& grid, const Search& search) {
    const FillOptions options{.seed = search.options().seed};
    Values heights;
    for (int i = 0; search.top - i * search.step > search.bottom; ++i) {
        heights.push_back(search.top - i * search.step);
    }
    heights.push_back(search.bottom);
    Values found;
    for (const Point3& sample : positions_in(dims, grid)) {
        const auto at_height = [&](double y) { return Point3{sample[0], y, sample.at(dims - 1)}; };
        std::vector<Point3> column(heights.size());
        std::ranges::transform(heights, column.begin(), at_height);
        const Values values = field.at(column, options);
        const auto first = static_cast<std::size_t>(
            std::ranges::find_if(values, [](double value) { return value > 0; }) - values.begin());
        if (first == values.size() || first == 0) {
            found.push_back(first == values.size() ? search.bottom : search.top);
            continue;
        }
        double solid = heights[first];
        double air = heights[first - 1];
        for (int i = 0; i < search.refine; ++i) {
            const double middle = (solid + air) / 2;
            (field.at({at_height(middle)}, options)[0] > 0 ? solid : air) = middle;
        }
        found.push_back(solid);
    }
    return found;
}

class Surface : public InDims {
protected:
    static void expect_scan(const std::string& field, std::initializer_list<Search> searches) {
        const Everywhere actual(parameters + "output o: f64 = surface(" + field +
                                    ", top: top, bottom: bottom, step: step, refine: refine)",
                                dims());
        const Reference density("output o: f64 = " + field, 3);
        for (const Search& search : searches) {
            for (const Grid3& grid : {Grid3{.size = {67, 3, 2}, .start = {-30, 4, -1}},
                                      Grid3{.size = {5, 4, 3}, .step = {-17.3, 40.1, 9.7}}}) {
                EXPECT_TRUE(
                    actual.gives(scanned(density, dims(), grid, search), grid, search.options()))
                    << ::testing::PrintToString(search.options().parameters);
            }
        }
    }
};

TEST_P(Surface, IsTheFirstSolidHeightFromTheTop) {
    // The last three meet solid at the top, pass the bottom in one step, and have one height.
    expect_scan(
        overhangs,
        {{24, -24, 1, 0}, {20.5, -3, 0.75, 0}, {2, -20, 3, 0}, {5, -5, 100, 0}, {0, 0, 1, 0}});
}

TEST_P(Surface, IsSharpenedByBisection) {
    expect_scan(overhangs, {{24, -24, 4, 1}, {24, -24, 4, 6}, {3, -3, 2, 20}});
}

TEST_P(Surface, SearchesALastStepThatIsShort) {
    expect_scan("3.5 + value(0.1) - y", {{36, 0, 8, 8}, {36, 3.5, 8, 8}, {9, 0.3, 0.7, 4}});
    const Generator low =
        interpreted(compile("surface(3.5 - y, top: 100, bottom: 0, step: 8, refine: 8)"));
    EXPECT_NEAR(low.sample(0, 0), 3.5, 0.02);
}

TEST_P(Surface, TakesABoolAndPassesOverNan) {
    expect_scan("value(0.3) > 0.6", {{9, -9, 1, 2}});
    expect_scan("sqrt(value(0.3)) - 0.5", {{9, -9, 1, 2}});
}

TEST_P(Surface, FindsThatOfAnInterpolatedField) {
    expect_scan("interpolate(" + overhangs + ", x: 4, y: 8, z: 4)",
                {{24, -24, 1, 0}, {24, -24, 3, 3}});
}

TEST_P(Surface, NearsTheTrueHeight) {
    const Everywhere actual(
        "output o: f64 = surface(x / 3 - z / 7 - y, top: 50, bottom: -50, step: 8, refine: 32)",
        dims());
    const Grid3 grid{.size = {20, 9, 4}, .start = {-10, -4, -2}};
    const Reference plane("output o: f64 = flat(x / 3 - y / 7)", dims());
    EXPECT_TRUE(actual.gives(plane.on(grid), grid, {}, 8 * 0x1p-31));
}

INSTANTIATE_TEST_SUITE_P(, Surface, both_dims, dims_name);

TEST(SurfaceErrors, NameTheArgument) {
    const auto with = [](const std::string& arguments) {
        return refusal_of("surface(-y, " + arguments + ")");
    };
    EXPECT_THAT(with("top: 9, bottom: 0, step: 0"), HasSubstr("'step' of surface"));
    EXPECT_THAT(with("top: 9, bottom: 0, step: -1"), HasSubstr("'step' of surface"));
    EXPECT_THAT(with("top: 9, bottom: 0, refine: 33"), HasSubstr("'refine' of surface"));
    EXPECT_THAT(with("top: x, bottom: 0"), HasSubstr("'top' of surface"));
    EXPECT_THAT(with("top: 9"), HasSubstr("'bottom'"));
    EXPECT_THAT(refusal_of_fill("param s = 1; surface(-y, top: 9, bottom: 0, step: s)", 2,
                                {.parameters = {{"s", 0}}}),
                HasSubstr("'step' of surface"));
}

}  // namespace
}  // namespace noisec::test
