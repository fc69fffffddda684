#include "tests/random/cases/samples.hpp"
#include "tests/ranges/seed.hpp"
#include "tests/support/any_dims.hpp"
#include "tests/support/examples.hpp"

namespace noisec::test {
namespace {

::testing::AssertionResult stay_within(const Range& range, std::span<const float> values) {
    if (std::isnan(range.min) || std::isnan(range.max)) {
        return ::testing::AssertionFailure() << "a bound is NaN";
    }
    for (const float value : values) {
        if (std::isnan(value) ? !range.may_be_nan : value < range.min || value > range.max) {
            return ::testing::AssertionFailure()
                   << value << " is outside [" << range.min << ", " << range.max << "]";
        }
    }
    return ::testing::AssertionSuccess();
}

void check_ranges(const Program& program, const std::string& output, const Generator& generator,
                  std::size_t dims, const Grid3& grid, const FillOptions& options,
                  int components = 1) {
    const std::vector<float> values = filled_in(dims, generator, grid, options, components);
    const Range near =
        dims == 2 ? generator.range(without_z(grid), options) : generator.range(grid, options);
    ASSERT_TRUE(stay_within(near, values)) << describe(dims, grid, options);
    ASSERT_TRUE(stay_within(program.range(output, static_cast<int>(dims), options), values))
        << describe(dims, grid, options);
}

void check_random_scripts(int count, Recipe recipe, int grids) {
    Dice dice(test_seed());
    for (int i = 0; i < count && !::testing::Test::HasFailure(); ++i) {
        const std::size_t dims = i % 2 == 0 ? 2 : 3;
        recipe.dims = static_cast<int>(dims);
        recipe.choices = 40;
        const Script script = random_script(dice, recipe);
        SCOPED_TRACE("seed " + std::to_string(test_seed()) + "\n" + script.text());
        const Program program = script.compile(any_cost);
        const Generator generator = interpreted(program);
        for (int k = 0; k < grids && !::testing::Test::HasFailure(); ++k) {
            const Grid3 grid = random_grid(dice, {8, 5, 3});
            check_ranges(program, "", generator, dims, grid, random_options(dice, script.knobs));
        }
    }
}

// Small scripts have the tightest bounds, so a wrong rule has the least room to hide.
TEST(Ranges, HoldForSmallRandomScripts) {
    check_random_scripts(300, {.depth = 0}, 12);
    check_random_scripts(400, {.depth = 1}, 8);
}

TEST(Ranges, HoldForLargeRandomScripts) {
    check_random_scripts(120, {.depth = 3}, 4);
}

TEST(Ranges, HoldForGradients) {
    check_random_scripts(200, {.depth = 0, .sources = 2, .gradients = 70}, 8);
}

TEST(Ranges, HoldIn4d) {
    check_random_scripts(200, {.depth = 0, .sources = 2, .gradients = 10, .in_4d = 80}, 8);
}

TEST(Ranges, HoldForTheExamples) {
    Dice dice(test_seed());
    ASSERT_FALSE(example_names().empty());
    for (const std::string& name : example_names()) {
        const Program program = compile_example(name);
        for (const Output& output : fields_of(program)) {
            SCOPED_TRACE("seed " + std::to_string(test_seed()) + ", " + name + ", " + output.name);
            const Generator generator = interpreted(program, {output.name});
            for (int i = 0; i < 16; ++i) {
                const std::size_t dims = output.has_2d && (i % 2 == 0 || !output.has_3d) ? 2 : 3;
                const Grid3 grid = random_grid(dice, {8, 8, 4});
                check_ranges(program, output.name, generator, dims, grid, random_options(dice),
                             output.components(static_cast<int>(dims)));
            }
        }
    }
}

TEST(Ranges, OfNoiseAreNoWiderThanItsDefinition) {
    for (const int dims : {2, 3}) {
        const Range one = compile("simplex()").range("", dims);
        EXPECT_EQ(one.min, -1);
        EXPECT_EQ(one.max, 1);
        EXPECT_FALSE(one.may_be_nan);

        const Range five = compile("fbm(simplex(), octaves: 5)").range("", dims);
        EXPECT_NEAR(five.min, -1, 0.001);
        EXPECT_NEAR(five.max, 1, 0.001);
        EXPECT_FALSE(five.may_be_nan);
    }
}

TEST(Ranges, FindMostChunksOfPureAirAndPureRock) {
    const Generator density = interpreted(compile(R"(
        let ground = 60 * flat(fbm(simplex(0.002), octaves: 6))
        output density = ground - y + 6 * fbm(simplex(0.03), octaves: 2))"));
    std::array<int, 2> pure{};
    std::array<int, 2> found{};
    for (std::int64_t column = 0; column < 40; ++column) {
        // Only heights that the ground can reach, where the range of the whole field is no help.
        for (std::int64_t level = -4; level < 4; ++level) {
            const Grid3 chunk = Grid3::chunk({37 * column, level, -11 * column}, 16);
            const auto [least, most] = std::ranges::minmax(filled(density, chunk));
            const Range range = density.range(chunk);
            pure = {pure[0] + (most < 0 ? 1 : 0), pure[1] + (least > 0 ? 1 : 0)};
            found = {found[0] + (range.max < 0 ? 1 : 0), found[1] + (range.min > 0 ? 1 : 0)};
        }
    }
    for (std::size_t kind = 0; kind < pure.size(); ++kind) {
        EXPECT_GT(found.at(kind), pure.at(kind) / 2) << (kind == 0 ? "air" : "rock");
        EXPECT_LE(found.at(kind), pure.at(kind));
    }
}

}  // namespace
}  // namespace noisec::test
