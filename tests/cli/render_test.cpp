#include <algorithm>

#include <gmock/gmock.h>

#include "tests/cli/cli_fixture.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* hills = "fbm(simplex(frequency: 0.02), octaves: 6)";

class Render : public CliTest {
protected:
    [[nodiscard]] std::vector<float> floats(const std::string& script,
                                            const Arguments& options) const {
        succeed(joined({"render", "-e", script, "-o", "out.f32"}, options));
        return read_floats("out.f32");
    }

    [[nodiscard]] std::vector<std::uint8_t> greys(const std::string& script,
                                                  const Arguments& options = {}) const {
        succeed(joined({"render", "-e", script, "-o", "out.png"}, options));
        return read_image("out.png").greys;
    }

    template <std::size_t Dims>
    void expect_library_bits(const std::string& script, const Arguments& options,
                             const Grid<Dims>& grid, const FillOptions& fill = {}) const {
        EXPECT_TRUE(
            same_bits(filled(interpreted(compile(script)), grid, fill), floats(script, options)))
            << ::testing::PrintToString(options);
    }
};

/// The grey levels between the darkest and the lightest twentieth of a picture.
int contrast(std::vector<std::uint8_t> greys) {
    std::ranges::sort(greys);
    return greys[greys.size() * 19 / 20] - greys[greys.size() / 20];
}

TEST_F(Render, FloatsHaveXFastest) {
    EXPECT_THAT(floats("x + 10 * y + 100 * z", {"--size", "2x2x2"}),
                ElementsAre(0, 1, 10, 11, 100, 101, 110, 111));
}

TEST_F(Render, DefaultGridIs512Square) {
    expect_library_bits(hills, {}, Grid2{.size = {512, 512}});
}

TEST_F(Render, GridOptionsPlaceTheSamples) {
    expect_library_bits(
        hills, {"--size", "7x5", "--origin", "-5.5,3", "--step", "0.1", "--start", "-9,40"},
        Grid2{.size = {7, 5}, .origin = {-5.5, 3}, .step = {0.1, 0.1}, .start = {-9, 40}});
    expect_library_bits(
        hills, {"--size=3x4x5", "--origin=-1e12,+2,.5", "--step", "-1,2,3", "--start", "1,2,3"},
        Grid3{.size = {3, 4, 5}, .origin = {-1e12, 2, .5}, .step = {-1, 2, 3}, .start = {1, 2, 3}});
}

TEST_F(Render, EveryBackEndAndThreadCountWritesTheSameFile) {
    const Grid2 grid{.size = {200, 100}};
    for (const char* backend : {"auto", "scalar", "simd", jit() ? "jit" : "auto"}) {
        for (const char* threads : {"1", "4"}) {
            expect_library_bits(
                hills, {"--size", "200x100", "--backend", backend, "--threads", threads}, grid);
        }
    }
}

TEST_F(Render, EachLodOptionTurnsItOnAndHasItsOwnEffect) {
    const std::string script = std::string("stack { layer a = ") + hills +
                               " layer b = perlin(frequency: 0.001) with feature_size: 1 }";
    const std::vector<std::pair<Arguments, std::optional<Lod>>> cases{
        {{}, std::nullopt},
        {{"--lod"}, Lod{}},
        {{"--lod-spacing", "9"}, Lod{.spacing = 9}},
        {{"--nyquist", "3"}, Lod{.nyquist = 3}},
        {{"--no-fade"}, Lod{.fade = false}},
        {{"--cull-layers"}, Lod{.cull_layers = true}}};
    std::vector<std::string> results;
    for (const auto& [options, lod] : cases) {
        expect_library_bits(script, joined({"--size", "8x8", "--step", "2.5"}, options),
                            Grid2{.size = {8, 8}, .step = {2.5, 2.5}}, {.lod = lod});
        EXPECT_EQ(std::ranges::count(results, read("out.f32")), 0) << results.size();
        results.push_back(read("out.f32"));
    }
}

TEST_F(Render, BandsJoinAlongEveryAxis) {
    const std::string script = "white(frequency: 1)";
    expect_library_bits(script, {"--size", "1500x1000", "--start", "-3,5"},
                        Grid2{.size = {1500, 1000}, .start = {-3, 5}});
    expect_library_bits(script, {"--size", "1100000x2"}, Grid2{.size = {1100000, 2}});
    expect_library_bits(script, {"--size", "1100x1000x2"}, Grid3{.size = {1100, 1000, 2}});
    expect_library_bits(script, {"--size", "100x100x150"}, Grid3{.size = {100, 100, 150}});
}

TEST_F(Render, MemoryDoesNotGrowWithTheGrid) {
    const Outcome small = run({"render", "-e", "x", "-o", "a.f32", "--size", "4096x256"});
    const Outcome large = run({"render", "-e", "x", "-o", "a.f32", "--size", "4096x8192"});
    ASSERT_EQ(fs::file_size(path("a.f32")), 128U << 20);
    EXPECT_LT(large.peak_kibibytes - small.peak_kibibytes, 32 * 1024);
}

TEST_F(Render, RangeMapsToGreysAndClamps) {
    EXPECT_THAT(greys("x + 4 * y", {"--size", "4x2", "--origin", "-2,0", "--range", "-1,4"}),
                ElementsAre(0, 0, 51, 102, 153, 204, 255, 255));
    EXPECT_EQ(read_image("out.png").width, 4U);
    EXPECT_THAT(read("out.png"), HasSubstr(R"("ranges":[[-1.0,4.0]])"));
}

TEST_F(Render, NormalizeStretchesTheFiniteValues) {
    EXPECT_THAT(greys("x", {"--size", "4x1", "--origin", "900,0", "--normalize"}),
                ElementsAre(0, 85, 170, 255));
    EXPECT_THAT(greys("1 / x", {"--size", "3x1", "--normalize"}), ElementsAre(255, 255, 0));
    EXPECT_THAT(greys("0", {"--size", "3x1", "--normalize"}), Each(128));
}

TEST_F(Render, TilesJoinIntoTheWholePicture) {
    const Arguments common{"render", terrain_script, "--step", "7.3", "--seed", "5", "--lod"};
    succeed(joined(common, {"-o", "whole.png", "--size", "64x48"}));
    const Image whole = read_image("whole.png");
    ASSERT_GT(contrast(whole.greys), 30);

    std::vector<std::uint8_t> mosaic(whole.greys.size());
    for (const std::size_t top : {0U, 24U}) {
        for (const std::size_t left : {0U, 32U}) {
            const std::string first = std::to_string(left).append(",") + std::to_string(top);
            succeed(joined(common, {"-o", "tile.png", "--size", "32x24", "--start", first}));
            const Image tile = read_image("tile.png");
            for (std::size_t i = 0; i < tile.greys.size(); ++i) {
                mosaic.at((top + i / 32) * 64 + left + i % 32) = tile.greys[i];
            }
        }
    }
    EXPECT_EQ(mosaic, whole.greys);
}

TEST_F(Render, DefaultRangeOfSimplexIsNearlyMinusOneToOne) {
    const std::vector<std::uint8_t> found = greys("simplex()");
    const std::vector<std::uint8_t> exact = greys("simplex()", {"--range", "-1,1"});
    for (std::size_t i = 0; i < exact.size(); ++i) {
        ASSERT_NEAR(found.at(i), exact[i], 6) << i;
    }
}

TEST_F(Render, DefaultRangeUsesTheScale) {
    for (const char* script : {"1000 + simplex() / 100", "x", "x * y", "simplex() - y / 100",
                               "exp(x / 300)", "max(0, 1 - length(p) / 500)"}) {
        EXPECT_GT(contrast(greys(script)), 100) << script;
    }
    EXPECT_GT(contrast(greys("simplex(frequency: 1e-5)", {"--step", "1000"})), 100);
    EXPECT_GT(contrast(greys("1 / simplex()")), 10);
    EXPECT_GT(contrast(greys("param k = 1 output h = k * simplex()", {"--set", "k=1e-3"})), 100);
    succeed({"render", terrain_script, "-o", "terrain.PNG"});
    EXPECT_GT(contrast(read_image("terrain.PNG").greys), 80);
}

TEST_F(Render, ConstantsGiveOneGrey) {
    EXPECT_THAT(greys("0", {"--size", "2x2"}), Each(128));
    EXPECT_THAT(greys("0.5", {"--size", "2x2"}), Each(191));
    EXPECT_THAT(greys("-70", {"--size", "2x2"}), Each(0));
}

TEST_F(Render, WarnsOfWhatAPictureCannotShow) {
    Outcome outcome = run({"render", "-e", "sqrt(-1 - x * x)", "-o", "a.png", "--size", "2x2"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("4 of 4 samples are NaN"));
    EXPECT_THAT(read_image("a.png").greys, Each(0));

    outcome = run({"render", "-e", "x", "-o", "a.png", "--size", "2x2", "--origin", "9000,0"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("outside the default range"));
}

TEST_F(Render, BadInputLeavesAnEarlierFileAlone) {
    struct Case {
        int status;
        std::string cause;
        Arguments arguments;
    };
    const std::vector<Case> cases{
        {1, "did you mean 'simplex'", {"-e", "simplx()"}},
        {1, "has no 2D samples", {"-e", "z"}},
        {1, "No such file", {"missing.noise"}},
        {2, "jit or gpu, not 'tpu'", {"-e", "x", "--backend", "tpu"}},
        {2, "no parameter 'k'", {"-e", "x", "--set", "k=1"}},
        {2, "named 'k'", {"-e", "x", "--field", "k"}},
        {2, "at least 1", {"-e", "x", "--size", "-4x4"}},
        {2, "at least 1", {"-e", "x", "--size", "4x0"}},
        {2, "512x512", {"-e", "x", "--size", "4,4"}},
        {2, "2 or 3 axes", {"-e", "x", "--size", "2x2x2x2"}},
        {2, "'1.5' is not a whole number", {"-e", "x", "--size", "1.5x2"}},
        {2, "does not fit", {"-e", "x", "--size", "99999999999999999999x2"}},
        {2, "too large", {"-e", "x", "--size", "4000000000x4000000000"}},
        {2, "overflows", {"-e", "x", "--start", "9223372036854775807,0"}},
        {2, "--step: 'nan' is not finite", {"-e", "x", "--step", "nan"}},
        {2, "--origin: '-inf' is not finite", {"-e", "x", "--origin", "0,-inf"}},
        {2, "--origin: a number is missing", {"-e", "x", "--origin", "1,"}},
        {2, "--origin needs", {"-e", "x", "--origin", "1"}},
        {2, "but --size has 2", {"-e", "x", "--size", "2x2", "--origin", "1,2,3"}},
        {2, "LO below HI", {"-e", "x", "--range", "1,1"}},
        {2, "excludes", {"-e", "x", "--range", "0,1", "--normalize"}},
        {2, "--colour", {"-e", "x", "--colour"}}};
    for (const std::string name : {"old.f32", "old.png"}) {
        write(name, "earlier");
        for (const auto& [status, cause, arguments] : cases) {
            EXPECT_TRUE(fails(status, cause, joined({"render", "-o", name}, arguments)));
            EXPECT_EQ(read(name), "earlier");
        }
    }
    EXPECT_THAT(files(), ElementsAre("old.f32", "old.png"));
}

TEST_F(Render, RefusesWhatTheFormatOrThePlaceCannotHold) {
    const Arguments call{"render", "-e", "x"};
    EXPECT_TRUE(fails(2, "--output", call));
    EXPECT_TRUE(fails(2, "use .png, .r16", joined(call, {"-o", "a.jpg"})));
    EXPECT_TRUE(fails(2, "3D", joined(call, {"-o", "a.png", "--size", "9999x9999x9999"})));
    EXPECT_TRUE(fails(2, "pixels a side", joined(call, {"-o", "a.png", "--size", "1000001x1"})));
    EXPECT_TRUE(fails(2, "for images", joined(call, {"-o", "a.f32", "--normalize"})));
    EXPECT_TRUE(fails(2, "needs its size", joined(call, {"-o", "a.f32", "--origin", "1,2,3"})));
    EXPECT_TRUE(
        fails(1, is_windows ? "not found" : "No such file", joined(call, {"-o", "nowhere/a.f32"})));
    EXPECT_TRUE(fails(1, "the disk has",
                      joined(call, {"-o", "a.f32", "--size", "1000000x1000000x1000000"}),
                      {.file_size_limit = is_windows ? 0 : 4096}));
    EXPECT_THAT(files(), IsEmpty());

    fs::create_directory(path("a.png"));
    EXPECT_TRUE(fails(1, "it is a folder", joined(call, {"-o", "a.png"})));
}

}  // namespace
}  // namespace noisec::test
