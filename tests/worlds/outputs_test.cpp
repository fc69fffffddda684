#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/worlds/everywhere.hpp"

namespace noisec::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr double infinity = std::numeric_limits<double>::infinity();

struct IntegerType {
    std::string name;
    double least;
    double most;

    [[nodiscard]] Values saturated(Values values) const {
        for (double& value : values) {
            // Adding 0 turns -0 into the 0 of an integer.
            value = std::isnan(value) ? 0 : std::clamp(std::trunc(value), least, most) + 0.0;
        }
        return values;
    }
};

class IntegerOutputs : public ::testing::TestWithParam<IntegerType> {};

TEST_P(IntegerOutputs, RoundFloatsTowardZeroAndSaturate) {
    const std::string table =
        R"([0, -0.9, 0.9, 1.5, -1, -7.9, 254.9, 255, 255.9, 256, 65535.5, 65536,
        16777217, 2147483647.5, 2147483648, -2147483648.5, -2147483649, 4294967295.5, 4294967296, 1e30,
        -1e30, 1 / 0, -1 / 0, 0 / 0][i32(x)])";
    const Grid3 grid{.size = {24, 2, 1}};
    for (const std::string& field : {table, "f32(" + table + ")"}) {
        const Values exact = Reference("output o: f64 = " + field, 2).on(grid);
        ASSERT_EQ(exact[21], infinity);
        EXPECT_TRUE(Everywhere("output o: " + GetParam().name + " = " + field, 2)
                        .gives(GetParam().saturated(exact), grid));
    }
}

TEST_P(IntegerOutputs, SaturateIntegersAndDoNotWrapThem) {
    const Grid3 grid{.size = {8, 1, 1}};
    const std::string declaration = "output o: " + GetParam().name + " = ";
    const std::string table =
        "([0, 255, 256, 65535, 65536, 0x7fffffff, 0x80000000, 0xffffffff][i32(x)])";
    EXPECT_TRUE(Everywhere(declaration + "u32" + table, 2)
                    .gives(GetParam().saturated(
                               {0, 255, 256, 65535, 65536, 0x1p31 - 1, 0x1p31, 0x1p32 - 1}),
                           grid));
    EXPECT_TRUE(
        Everywhere(declaration + "i32(u32" + table + ")", 2)
            .gives(GetParam().saturated({0, 255, 256, 65535, 65536, 0x1p31 - 1, -0x1p31, -1}),
                   grid));
}

INSTANTIATE_TEST_SUITE_P(, IntegerOutputs,
                         ::testing::Values(IntegerType{"u8", 0, 255}, IntegerType{"u16", 0, 65535},
                                           IntegerType{"i32", -0x1p31, 0x1p31 - 1},
                                           IntegerType{"u32", 0, 0x1p32 - 1}),
                         [](const auto& test) { return test.param.name; });

class VectorOutputs : public InDims {};

TEST_P(VectorOutputs, AreInterleavedAndInF64KeepEveryBit) {
    const Grid3 grid{.size = {67, 5, 3}, .origin = {1e9, -0.1, 3}, .step = {0.1, 0.3, -7}};
    Values expected;
    for (const Point3& point : positions_in(dims(), grid)) {
        expected.insert(expected.end(), point.begin(), point.begin() + static_cast<int>(dims()));
    }
    EXPECT_TRUE(Everywhere("output o: f64 = p", dims()).gives(expected, grid));
}

TEST_P(VectorOutputs, OfBytesSaturateEachComponent) {
    const Grid3 grid{.size = {70, 3, 2}};
    Values expected;
    for (const auto& [x, y, z] : positions_in(dims(), grid)) {
        expected.insert(expected.end(), {std::min(5 * x, 255.0), std::max(y - 1, 0.0), 9});
    }
    EXPECT_TRUE(Everywhere("output o: u8 = vec3(5 * x, y - 1, 9)", dims()).gives(expected, grid));
}

INSTANTIATE_TEST_SUITE_P(, VectorOutputs, both_dims, dims_name);

const char* const mixed = "output block: u8 = 100 * x + 0.5 output pair: i32 = vec2(x, -y)";

TEST(TypedOutputs, ShareAFillAndHaveStridesOfWholeVectors) {
    for (const auto& [name, generator] : on_every_backend(compile(mixed), {"block", "pair"})) {
        std::vector<std::uint8_t> blocks(8, 7);
        std::vector<std::int32_t> pairs(16, 7);
        generator.fill(Grid2{.size = {2, 2}, .start = {2, 1}, .strides = {{2, 5}}},
                       {blocks, pairs});
        EXPECT_THAT(blocks, ElementsAre(200, 7, 255, 7, 7, 200, 7, 255)) << name;
        EXPECT_THAT(pairs, ElementsAre(2, -1, 7, 7, 3, -1, 7, 7, 7, 7, 2, -2, 7, 7, 3, -2)) << name;
    }
}

TEST(TypedOutputs, CanBeFilledIntoFloatsOnceTheyAreSaturated) {
    for (const auto& [name, generator] : on_every_backend(compile(mixed), {"block", "pair"})) {
        std::vector<float> blocks(2);
        std::vector<float> pairs(4);
        generator.fill(Grid2{.size = {2, 1}, .origin = {2, 1.5}}, {blocks, pairs});
        EXPECT_THAT(blocks, ElementsAre(200, 255)) << name;
        EXPECT_THAT(pairs, ElementsAre(2, -1, 3, -1)) << name;
    }
}

TEST(OutputErrors, NameABufferOfTheWrongTypeOrLengthAndLeaveAllAlone) {
    const Grid2 grid{.size = {2, 2}};
    for (const auto& [name, each] : on_every_backend(compile(mixed), {"block", "pair"})) {
        SCOPED_TRACE(name);
        const Generator& generator = each;
        std::vector<std::uint8_t> blocks(4, 7);
        std::vector<std::int32_t> too_few(7, 7);
        std::vector<std::uint32_t> unsigned_pairs(8, 7);
        EXPECT_THAT([&] { generator.fill(grid, {blocks, too_few}); }, is_refused_with("8"));
        EXPECT_THAT([&] { generator.fill(grid, {blocks, unsigned_pairs}); },
                    is_refused_with("u32"));
        EXPECT_THAT([&] { generator.sample(std::vector<Point2>(4), {blocks, too_few}); },
                    is_refused_with("8"));
        EXPECT_THAT(blocks, ::testing::Each(7));
        EXPECT_THAT(too_few, ::testing::Each(7));
        EXPECT_THAT(unsigned_pairs, ::testing::Each(7));
    }
}

TEST(OutputErrors, NameASingleSampleOfAVectorAndATypeThatIsNone) {
    EXPECT_THAT([] { (void)interpreted(compile("p")).sample(1, 2); }, is_refused_with("vector"));
    EXPECT_THAT(refusal_of("output o: u64 = x"), HasSubstr("u64"));
    EXPECT_THAT(refusal_of("output o = [x, y]"), HasSubstr("array"));
}

}  // namespace
}  // namespace noisec::test
