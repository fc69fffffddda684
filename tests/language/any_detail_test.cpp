// Level of detail for any field: `detail`, `spacing`, `wavelength:`, `amplitudes:` and the notes.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "runtime/program/program_data.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

FillOptions at_spacing(double spacing) {
    return {.seed = 5, .lod = Lod{.spacing = spacing}};
}

/// How far the average moves as all but the first octave go, as a share of the field's range.
double drift_of(const std::string& field) {
    const Grid2 wide{.size = {160, 160}, .step = {1237, 1237}};
    const Generator generator = interpreted(compile(field));
    const auto mean = [](const std::vector<float>& values) {
        return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
    };
    const std::vector<float> close = filled(generator, wide, {.seed = 5});
    const auto [low, high] = std::ranges::minmax(close);
    double drift = 0;
    for (const double spacing : {40, 180, 4096}) {
        const std::vector<float> far = filled(generator, wide, at_spacing(spacing));
        EXPECT_NE(far, close) << field;
        drift = std::max(drift, std::abs(mean(far) - mean(close)) / (high - low));
    }
    return drift;
}

TEST(AnyDetail, LandNeitherRisesNorSinks) {
    const std::string names =
        "param k = 3\nlet a = simplex(0.001)\nlet b = perlin(0.001)\n"
        "let c = cellular(0.001, jitter: k / 4)\nlet d = value(0.001)\n";
    for (const std::string start : {
             "fbm(abs(a), 6",
             "fbm(k * a * a + 2, 6",
             "fbm(abs(warp(a, frequency: 0.001)), 6, weighted_strength: 0.5",
             "fbm(spline(a, [-1, 0, 0.2, 1], [0, 0.1, 0.8, 1]), 6",
             "fbm(1 - c, 6",
             "fbm(max(a, b), 6",
             "ridged((a + b) / 2, 6",
             "ping_pong(a * abs(a), 6, strength: 1",
             "fbm(abs(a), amplitudes: [1, 2, 0, k, 1]",
         }) {
        const double drift = drift_of(names + start + ", wavelength: 1000)");
        EXPECT_LT(drift, 0.01) << start;
        EXPECT_GT(drift_of(names + start + ", wavelength: 1000, mean: 0)"), 0.04) << start;
        RecordProperty(start, std::to_string(drift));
    }
    // 32 trials are few for four sources, but meet the bound that bare sources are held to.
    EXPECT_LT(drift_of(names + "ridged(a * b + c * d, 6, wavelength: 1000)"), 0.02);
}

TEST(AnyDetail, TheMeanIsTheSameUnderAGradient) {
    // The slope of x times a fractal, at x = 0, is the value that the fractal has under it.
    const Program program = compile(R"(
        let f = fbm(abs(simplex()) * cellular(), 5, wavelength: 100)
        output alone = f
        output under = gradient(f32(x) * f).x)");
    const Grid2 column{.size = {1, 20}, .step = {1, 17}};
    EXPECT_TRUE(same_bits(filled(interpreted(program, {"alone"}), column, at_spacing(9)),
                          filled(interpreted(program, {"under"}), column, at_spacing(9))));
}

std::int64_t octaves_of(const std::string& script, const FillOptions& options) {
    return compile(script).explain("", 2, options).source_evaluations;
}

TEST(AnyDetail, ExplainCountsWhatIsLeft) {
    const std::string by_hand = "detail(fbm(simplex(1e-6), 3), 64, mean: value())";
    EXPECT_EQ(octaves_of(by_hand, {}), 3);
    EXPECT_EQ(octaves_of(by_hand, at_spacing(20)), 4);
    EXPECT_EQ(octaves_of(by_hand, at_spacing(32)), 1);
    EXPECT_EQ(octaves_of("fbm(abs(simplex()), 8, wavelength: 128)", at_spacing(8)), 4);
    const std::string listed = "param k = 1\nfbm(simplex(1 / 128), amplitudes: [1, 0, k, 1, 1, 1])";
    EXPECT_EQ(octaves_of(listed, {}), 5);
    EXPECT_EQ(octaves_of(listed, {.parameters = {{"k", 0}}}), 4);
    EXPECT_EQ(octaves_of(listed, at_spacing(7)), 3);
    EXPECT_EQ(compile(listed).explain("", 2, at_spacing(7)).details.at(0).active, 3);
    const std::string nested = "fbm(warp(fbm(simplex(), 4), octaves: 2), 3, wavelength: 100)";
    EXPECT_EQ(octaves_of(nested, {}), 18);
    EXPECT_EQ(octaves_of(nested, at_spacing(20)), 12);
}

TEST(AnyDetail, ExplainListsEachCall) {
    for (const char* const script : {"detail(simplex(), 64)", "x * (2 + detail(1, 64))",
                                     "gradient(detail(simplex(), 64)).y"}) {
        for (const auto& [spacing, active] : {std::pair{1, 1}, {20, 1}, {32, 0}}) {
            const Explanation explanation = compile(script).explain("", 2, at_spacing(spacing));
            ASSERT_EQ(explanation.details.size(), 1) << script;
            EXPECT_EQ(explanation.details[0].kind, Detail::Kind::detail);
            EXPECT_EQ(explanation.details[0].active, active) << script << " at " << spacing;
        }
    }
}

/// The sources that run whatever the inputs are.
int unguarded_sources(const std::string& script) {
    const std::shared_ptr<const Plan> plan =
        plan_outputs(*compile(script).data(), std::array<std::size_t, 1>{0}, 2, false);
    return static_cast<int>(std::ranges::count_if(plan->steps, [](const Step& step) {
        return step.op == Op::source && step.guard == always;
    }));
}

TEST(AnyDetail, WhatMayBeDroppedIsGuarded) {
    EXPECT_EQ(unguarded_sources("simplex() + detail(perlin(), 8, mean: value())"), 1);
    EXPECT_EQ(unguarded_sources("gradient(simplex() + detail(abs(perlin()), 8))"), 1);
    EXPECT_EQ(unguarded_sources("fbm(simplex() + detail(perlin(), 8), wavelength: 100)"), 1);
    EXPECT_EQ(unguarded_sources("if spacing < 4 then simplex() else 0"), 0);
    EXPECT_EQ(unguarded_sources("param k = 1\nfbm(abs(simplex()), amplitudes: [1, k, k])"), 1);
    const std::string many =
        "ridged(simplex(), weighted_strength: 0.5, amplitudes: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, "
        "1])";
    EXPECT_EQ(unguarded_sources(many), 1);
    EXPECT_EQ(unguarded_sources("gradient(" + many + ")"), 1);
}

TEST(AnyDetail, AFactorOfZeroIsFreeUnderTheLimits) {
    CompileOptions options;
    options.limits.sample_cost = 1;
    while (!check("fbm(cellular(), amplitudes: [1, 1, 1])", options).empty()) {
        options.limits.sample_cost += 1 + options.limits.sample_cost / 16;
    }
    EXPECT_NO_THROW(
        (void)compile("fbm(cellular(), amplitudes: [1, 0, 0, 0, 0, 0, 0, 1])", options));
    EXPECT_THAT([&] { (void)compile("fbm(cellular(), 8)", options); },
                ThrowsMessage<Error>(HasSubstr("sample_cost")));
}

TEST(AnyDetail, CannotEvadeTheLimitOnOctaves) {
    CompileOptions options;
    options.limits.octaves = 2;
    for (const char* const script :
         {"fbm(x, amplitudes: [1, 1, 1])", "fbm(x, i32(spacing))", "fbm(x, i32(detail(9, 100)))"}) {
        EXPECT_THAT([&] { (void)compile(script, options); },
                    ThrowsMessage<Error>(HasSubstr("octaves")))
            << script;
    }
}

constexpr std::string_view world = R"(param k = 0.5
output height = detail(perlin(1 / 40), 40, mean: value()) + 0.01 * scale(spacing, 3)
    + fbm(k * abs(simplex()) + detail(value(0.03), 33), 5, wavelength: 100)
    + ridged(k * simplex(), weighted_strength: k, amplitudes: [1, k, 0, 2], wavelength: 100))";

TEST(AnyDetail, FixingAndSavingKeepTheBits) {
    const Grid3 grid{.size = {17, 3, 2}, .step = {37, 41, 43}};
    for (const Lod& lod : {Lod{.spacing = 0}, Lod{.spacing = 5.3, .nyquist = 3},
                           Lod{.spacing = 11, .fade = false}, Lod{.spacing = 1000}}) {
        const ParameterValues values{{"k", lod.fade ? 0.7 : 0}};
        const FillOptions passed{.parameters = values, .lod = lod};
        const std::vector<float> expected = filled(interpreted(compile(world)), grid, passed);
        EXPECT_TRUE(same_bits(
            expected, filled(interpreted(Program::load(compile(world).save())), grid, passed)));
        const Program fixed = compile(world, {.fixed_parameters = values, .fixed_lod = lod});
        EXPECT_THAT(fixed.dump_graph("", 3), testing::Not(HasSubstr("input[lod_")));
        for (const auto& [name, generator] : on_every_backend(Program::load(fixed.save()))) {
            EXPECT_TRUE(same_bits(expected, filled(generator, grid))) << name;
        }
        const Range range = compile(world).range("", 3, passed);
        EXPECT_LE(range.min, std::ranges::min(expected));
        EXPECT_GE(range.max, std::ranges::max(expected));
    }
}

TEST(AnyDetail, OnlyWhatIsNewNeedsVersionTwo) {
    const auto version = [](const char* script) { return int(compile(script).save().at(8)); };
    EXPECT_EQ(version("param k = 1\nat(fbm(abs(simplex())), k * x, y)"), 1);
    EXPECT_EQ(version("let spacing = 3\nlet detail = spacing\ndetail * x"), 1);
    EXPECT_EQ(version("x * spacing"), 2);
    EXPECT_EQ(version("detail(x, 4)"), 2);
}

std::string note_of(const Program& program) {
    return program.explain("", 2, at_spacing(8)).details.at(0).note;
}

TEST(Notes, GiveTheCauseAndARemedyThatWorks) {
    struct Case {
        std::string script;
        std::string cause;
        std::string remedy;
        std::string mended;
    };
    for (const auto& [script, cause, remedy, mended] : std::vector<Case>{
             {"fbm(abs(simplex()), 6)", "not a bare source", "'wavelength:'",
              "fbm(abs(simplex()), 6, wavelength: 100)"},
             {"fbm(simplex(0.01 + seed / 1e12), 6)", "change by octave", "'wavelength:'",
              "fbm(simplex(0.01 + seed / 1e12), 6, wavelength: 100)"},
             {"at(f, 2 * x, y)", "'at' at script:2:1", "stretch", "at(f, 2 * x, y, stretch: 2)"},
             {"scale(f, 2 + sin(x))", "'scale' at script:2:1", "at(f, p / factor, stretch: k)",
              "at(f, p / (2 + sin(x)), stretch: 1)"},
             {"ridged(f)", "'ridged' at script:2:1", "'wavelength:'", "ridged(f, wavelength: 100)"},
             {"at(warp(x, octaves: 5), 2 * x, y)", "'at'", "stretch",
              "at(warp(x, octaves: 5), 2 * x, y, stretch: 2)"},
             {"at(detail(x, 4), 2 * x, y)", "'at'", "stretch",
              "at(detail(x, 4), 2 * x, y, stretch: 2)"},
             {"fbm(sin(x), 6, wavelength: 100)", "mean is unknown", "'mean:'",
              "fbm(sin(x), 6, wavelength: 100, mean: 0)"},
         }) {
        const std::string start = "let f = fbm(simplex(), 6)\n";
        EXPECT_THAT(note_of(compile(start + script)), AllOf(HasSubstr(cause), HasSubstr(remedy)));
        const Program after = compile(start + mended);
        EXPECT_EQ(note_of(after), "") << mended;
        const Grid2 grid{.size = {5, 5}, .step = {31, 37}};
        EXPECT_NE(filled(interpreted(after), grid, at_spacing(8)),
                  filled(interpreted(after), grid, at_spacing(0)));
    }
}

TEST(Notes, AreNotGivenWhereNothingCouldBeDropped) {
    EXPECT_EQ(note_of(compile("fbm(abs(simplex()), 1)")), "");
    EXPECT_EQ(note_of(compile("at(warp(x), 2 * x, y)")), "");
}

TEST(Notes, OfAProgramFileSayOnlyThatItIsNotPruned) {
    EXPECT_THAT(note_of(Program::load(compile("fbm(abs(simplex()))").save())),
                HasSubstr("not pruned"));
    EXPECT_EQ(note_of(Program::load(compile("fbm(simplex())").save())), "");
}

}  // namespace
}  // namespace noisec::test
