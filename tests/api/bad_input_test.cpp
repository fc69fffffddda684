#include <algorithm>
#include <functional>
#include <limits>

#include <gmock/gmock.h>

#include "tests/api/terrain.hpp"

namespace noisec::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();

/// The message of the Error that `call` throws.
std::string refusal(const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "it was accepted";
}

class BadInput : public ::testing::Test {
protected:
    std::string refused(const Grid3& grid, const FillOptions& options = {}) {
        return refusal([&] { generator.fill(grid, buffer, options); });
    }

    std::string refused_with(const FillOptions& options) {
        const std::string message = refused({.size = {2, 2, 2}}, options);
        EXPECT_EQ(refusal([&] { generator.sample(points, buffer, options); }), message);
        EXPECT_EQ(refusal([&] { (void)generator.sample(1, 2, options); }), message);
        return message;
    }

    void TearDown() override { EXPECT_THAT(buffer, ::testing::Each(untouched)); }

    Generator generator = engine().load(terrain());
    std::vector<float> buffer = std::vector<float>(64, untouched);
    std::vector<Point2> points = std::vector<Point2>(5);
};

TEST_F(BadInput, ShortBuffer) {
    EXPECT_THAT(refused({.size = {5, 13, 1}}),
                AllOf(HasSubstr("'height' is too short"), HasSubstr("64"), HasSubstr("65")));
    EXPECT_THAT(refused({.size = {2, 2, 1}, .strides = {{1, 63, 0}}}), HasSubstr("needs 65"));
    EXPECT_THAT(refusal([&] { generator.sample(points, std::span(buffer).first(4)); }),
                HasSubstr("needs 5"));
}

TEST_F(BadInput, BuffersThatDoNotMatchTheOutputs) {
    const Generator both = engine().load(terrain(), {.outputs = {"height", "density"}});
    const Grid2 grid{.size = {4, 4}};
    std::vector<float> too_short(15);
    EXPECT_THAT(refusal([&] { both.fill(grid, {buffer, too_short}); }),
                HasSubstr("'density' is too short"));
    EXPECT_THAT(refusal([&] { both.fill(grid, buffer); }),
                HasSubstr("2 outputs, but was given 1 buffer"));
    EXPECT_THAT(refusal([&] { (void)both.sample(0, 0); }), HasSubstr("2 outputs"));
}

TEST_F(BadInput, NegativeOrOverflowingSize) {
    EXPECT_THAT(refused({.size = {2, -1, 2}}), HasSubstr("size along y is negative"));
    EXPECT_THAT(refused({.size = {0, 2, -1}}), HasSubstr("size along z is negative"));
    EXPECT_THAT(refused({.size = {-2, -2, 1}}), HasSubstr("size along x is negative"));
    // The first of these products wraps to 0 in 64 bits, and the second does as a count of bytes.
    EXPECT_THAT(refused({.size = {1LL << 32, 1LL << 32, 1}}), HasSubstr("too large"));
    EXPECT_THAT(refused({.size = {1LL << 31, 1LL << 31, 1}}), HasSubstr("too large"));
    EXPECT_THAT(refused({.size = {most, most, most}}), HasSubstr("too large"));
    EXPECT_THAT(refusal([] { (void)Grid2{.size = {-1, 1}}.buffer_size(); }), HasSubstr("negative"));
}

TEST_F(BadInput, OverflowingStart) {
    EXPECT_THAT(refused({.size = {2, 2, 2}, .start = {0, 0, most}}),
                HasSubstr("start along z overflows"));
    EXPECT_THAT(refusal([] { (void)Grid2::chunk({0, most / 8}, 16); }),
                HasSubstr("start along y overflows"));
}

TEST_F(BadInput, StridesThatOverlapOrOverflow) {
    const auto with = [&](const Grid3::Indices& strides) {
        return refused({.size = {3, 3, 3}, .strides = strides});
    };
    EXPECT_THAT(with({1, 2, 9}), HasSubstr("stride along y must be at least 3"));
    EXPECT_THAT(with({0, 3, 9}), HasSubstr("stride along x must be at least 1"));
    EXPECT_THAT(with({1, 3, -9}), HasSubstr("stride along z must be at least 1"));
    EXPECT_THAT(with({1, 3, most}), HasSubstr("too large"));
}

TEST_F(BadInput, ACoordinateThatIsNotFiniteIsFoundAnywhereInAList) {
    const auto try_each = [&]<std::size_t Dims>(std::vector<Point<Dims>> list) {
        std::vector<float> values(list.size());
        for (std::size_t i = 0; i < list.size() * Dims; ++i) {
            double& coordinate = list[i / Dims][i % Dims];
            for (const double bad : {infinity, -infinity, not_a_number}) {
                coordinate = bad;
                EXPECT_THAT(refusal([&] { generator.sample(list, values); }),
                            HasSubstr(std::to_string(i / Dims) + " has a coordinate"));
            }
            coordinate = -std::numeric_limits<double>::max();
        }
        EXPECT_NO_THROW(generator.sample(list, values));
    };
    try_each(std::vector<Point2>(19));
    try_each(std::vector<Point3>(19));
}

TEST_F(BadInput, PositionsThatAreNotFinite) {
    for (const double bad : {infinity, -infinity, not_a_number}) {
        EXPECT_THAT(refused({.size = {2, 2, 2}, .origin = {0, bad, 0}}),
                    HasSubstr("origin along y is not finite"));
        EXPECT_THAT(refused({.size = {2, 2, 2}, .step = {1, 1, bad}}),
                    HasSubstr("step along z is not finite"));
        points[4][1] = bad;
        EXPECT_THAT(refusal([&] { generator.sample(points, buffer); }),
                    HasSubstr("point 4 has a coordinate that is not finite"));
        EXPECT_THAT(refusal([&] { (void)generator.sample(0, 0, bad); }), HasSubstr("not finite"));
    }
}

TEST_F(BadInput, UnknownParameter) {
    EXPECT_THAT(refused_with({.parameters = {{"rugedness", 1}}}),
                AllOf(HasSubstr("no parameter 'rugedness'"), HasSubstr("'ruggedness'")));
    EXPECT_THAT(refusal([] { (void)compile(terrain_script, {.fixed_parameters = {{"sea", 1}}}); }),
                HasSubstr("no parameter 'sea'"));
}

TEST_F(BadInput, ParameterOutOfRange) {
    for (const auto& [name, value] :
         std::vector<std::pair<std::string, double>>{{"ruggedness", 1.5},
                                                     {"ruggedness", -0.1},
                                                     {"ruggedness", not_a_number},
                                                     {"octaves", 9},
                                                     {"octaves", 2.5},
                                                     {"has_caves", 0.5},
                                                     {"wavelength_of_the_hills", infinity}}) {
        const ParameterValues values{{name, value}};
        EXPECT_THAT(refused_with({.parameters = values}), HasSubstr(name + "' must be"));
        EXPECT_THAT(refusal([&] { (void)compile(terrain_script, {.fixed_parameters = values}); }),
                    HasSubstr(name + "' must be"));
    }
}

TEST_F(BadInput, ParameterThatPutsAnArgumentOutOfRange) {
    EXPECT_THAT(refused_with({.parameters = {{"wavelength_of_the_hills", 0}}}),
                AllOf(HasSubstr("frequency"), HasSubstr("the parameters make it")));
}

TEST_F(BadInput, ChangeToWhatWasFixed) {
    generator = engine().load(compile(
        terrain_script, {.fixed_parameters = {{"octaves", 2}}, .fixed_lod = Lod{.spacing = 4}}));
    EXPECT_THAT(refused_with({.parameters = {{"octaves", 3}}}), HasSubstr("fixed at compile time"));
    EXPECT_THAT(refused_with({.lod = Lod{.spacing = 8}}), HasSubstr("fixed at compile time"));
}

TEST_F(BadInput, FillOptionsOutOfRange) {
    EXPECT_THAT(refused_with({.threads = -1}), HasSubstr("threads must be at least 0"));
    for (const double bad : {-1.0, infinity, not_a_number}) {
        EXPECT_THAT(refused_with({.lod = Lod{.spacing = bad}}), HasSubstr("spacing must be"));
        EXPECT_THAT(refused_with({.lod = Lod{.spacing = 1, .nyquist = bad}}), HasSubstr("Nyquist"));
    }
    EXPECT_THAT(refusal([&] { generator.sample(points, buffer, {.lod = Lod{}}); }),
                HasSubstr("needs its spacing"));
}

TEST_F(BadInput, UnknownOutput) {
    EXPECT_THAT(refusal([] { (void)engine().load(terrain(), {.outputs = {"hieght"}}); }),
                AllOf(HasSubstr("'hieght'"), HasSubstr("'height'")));
    EXPECT_THAT(refusal([] { (void)compile(terrain_script, {.outputs = {"hils"}}); }),
                AllOf(HasSubstr("'hils'"), HasSubstr("'hills'")));
}

TEST_F(BadInput, WrongNumberOfDimensions) {
    const Generator depth = engine().load(terrain(), {.outputs = {"depth"}});
    EXPECT_THAT(refusal([&] { depth.fill(Grid2{.size = {2, 2}}, buffer); }),
                AllOf(HasSubstr("'z'"), HasSubstr("2D")));
    EXPECT_THAT(refusal([&] { generator.prepare(4); }), HasSubstr("2 or 3 dimensions"));
}

TEST_F(BadInput, BackEndThatCannotRunHere) {
    EXPECT_THAT(refusal([] { (void)Engine().load(terrain(), {.backend = BackendKind::jit}); }),
                HasSubstr("no JIT"));
    const SimdLevel foreign =
        std::ranges::count(simd_levels(), SimdLevel::neon) == 0 ? SimdLevel::neon : SimdLevel::avx2;
    EXPECT_THAT(refusal([&] {
                    (void)engine().load(terrain(),
                                        {.backend = BackendKind::simd, .simd_level = foreign});
                }),
                HasSubstr("cannot run the SIMD level"));
}

TEST(BadScript, GivesAllItsErrorsAsData) {
    constexpr const char* script =
        "let a = cellular(distance: minkowski)\n"
        "output b = fbm(simplex(), octaves: 0)\n"
        "output c = a + cellular(jitter: 2)\n";
    try {
        (void)compile(script, {.name = "bad.noise"});
        FAIL() << "it compiled";
    } catch (const ScriptError& error) {
        const std::vector<Diagnostic>& all = error.diagnostics();
        ASSERT_EQ(all.size(), 3U);
        EXPECT_THAT(all[0].to_string(), AllOf(HasSubstr("bad.noise:1:28"), HasSubstr("minkowski")));
        EXPECT_THAT(all[1].to_string(), AllOf(HasSubstr("bad.noise:2:36"), HasSubstr("octaves")));
        EXPECT_THAT(all[2].to_string(), AllOf(HasSubstr("bad.noise:3:33"), HasSubstr("jitter")));
        EXPECT_THAT(error.what(), HasSubstr(all[2].to_string()));
        EXPECT_EQ(check(script, {.name = "bad.noise"}), all);
    }
}

}  // namespace
}  // namespace noisec::test
