#include <gmock/gmock.h>

#include "tests/support/backends.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/hostile_scripts.hpp"

namespace noisec::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

CompileOptions with_limit(std::string_view name, std::int64_t value) {
    CompileOptions options{.resolver = [](std::string_view path, std::string_view) {
        return ImportedScript{std::string(path), "let a = 1"};
    }};
    options.limits.set(name, value);
    return options;
}

struct AtLimit {
    std::string name;
    std::int64_t needed;
    std::string script;
};

TEST(Limits, AllowAsMuchAsTheySayAndAreNamedPastThat) {
    const std::vector<AtLimit> cases{
        {"source_bytes", 22, "import \"m\"\nx "},
        {"nesting", 3, "abs((abs(x)))"},
        {"nesting", 256, nested("abs(", "x", ")", 256)},
        {"imports", 3, R"(import "a" import "b" import rift; x)"},
        {"loop_rounds", 7, "fn f() { for i in range(3, 10) {} return x } f()"},
        {"loop_rounds", 70'000, "fn f() { for i in range(70000) {} return x } f()"},
        {"octaves", 5, "fbm(simplex(), 5)"},
        {"octaves", 5, "warp(x, octaves: 5)"},
        {"array_size", 6, "[[1, 2, 3], [4, 5, 6]][0][i32(x)]"},
        {"program_size", 4, "f32(x + y)"},
        {"sample_cost", 4, "f32(x + y)"},
    };
    for (const auto& [name, needed, script] : cases) {
        SCOPED_TRACE(script);
        EXPECT_NO_THROW((void)compile(script, with_limit(name, needed)));
        EXPECT_THAT([&] { (void)compile(script, with_limit(name, needed - 1)); },
                    ThrowsMessage<ScriptError>(
                        HasSubstr("the limit " + name + " = " + std::to_string(needed - 1))));
    }
}

TEST(Limits, CanBeRaisedForAVastScript) {
    const std::string script = repeated("y + ", 100'000) + "x";
    const Limits limits{.expressions = 4'000'000, .program_size = 200'000};
    const Program program = compile(script, {.limits = limits});
    EXPECT_EQ(interpreted(program).sample(2, 3), 300'002);

    const std::vector<std::byte> file = program.save();
    EXPECT_THAT([&] { (void)Program::load(file); },
                ThrowsMessage<Error>(HasSubstr("the limit program_size = 65536")));
    EXPECT_EQ(Program::load(file, limits).fingerprint(), program.fingerprint());
}

TEST(Limits, OfCostHoldForProgramFiles) {
    const std::vector<std::byte> file = compile("fbm(simplex(), 10)").save();
    EXPECT_NO_THROW((void)Program::load(file, {.sample_cost = 2000}));
    EXPECT_THAT([&] { (void)Program::load(file, {.sample_cost = 1000}); },
                ThrowsMessage<Error>(HasSubstr("the limit sample_cost = 1000")));
}

TEST(Limits, OfOctavesHoldForParametersAndSeeds) {
    const CompileOptions options = with_limit("octaves", 4);
    const Generator generator = interpreted(compile("param n = 2; fbm(simplex(), n)", options));
    EXPECT_NO_THROW((void)generator.sample(0, 0, {.parameters = {{"n", 4}}}));
    EXPECT_THAT([&] { (void)generator.sample(0, 0, {.parameters = {{"n", 5}}}); },
                ThrowsMessage<Error>(HasSubstr("under the host's limit, 'octaves' of fbm")));
    EXPECT_THAT([&] { (void)compile("fbm(simplex(), seed % 8 + 1)", options); },
                ThrowsMessage<ScriptError>(HasSubstr("the limit octaves = 4")));
}

TEST(Limits, LeaveTheProgramAsItIs) {
    const std::string script = "param n = 2; fbm(simplex(), n)";
    EXPECT_EQ(compile(script, with_limit("octaves", 4)).fingerprint(),
              compile(script).fingerprint());
}

TEST(Limits, AreTenTimesWhatEachExampleNeeds) {
    const Limits usual;
    const Limits tenth{.source_bytes = usual.source_bytes / 10,
                       .nesting = usual.nesting / 10,
                       .loop_rounds = usual.loop_rounds / 10,
                       .array_size = usual.array_size / 10,
                       .expressions = usual.expressions / 10,
                       .program_size = usual.program_size / 10,
                       .sample_cost = usual.sample_cost / 10};
    for (const std::string& name : example_names()) {
        EXPECT_NO_THROW((void)compile_example(name, tenth));
    }
}

TEST(Limits, AreCheckedThemselves) {
    EXPECT_THAT([] { Limits().set("octave", 3); },
                ThrowsMessage<Error>(HasSubstr("no limit 'octave'; did you mean 'octaves'?")));
    EXPECT_THAT([] { Limits().set("octaves", 33); },
                ThrowsMessage<Error>(HasSubstr("'octaves' must be from 1 to 32, not 33")));
    const auto refuses_nesting = ThrowsMessage<Error>(HasSubstr("'nesting' must be from 1 to 256"));
    EXPECT_THAT([] { (void)compile("x", {.limits = {.nesting = 257}}); }, refuses_nesting);
    EXPECT_THAT([] { (void)outline("x", {.nesting = 0}); }, refuses_nesting);
    EXPECT_THAT([] { (void)Program::load({}, {.nesting = -1}); }, refuses_nesting);
}

TEST(Limits, HoldForOutlines) {
    EXPECT_THAT([] { (void)outline("x + 1", {.source_bytes = 4}); },
                ThrowsMessage<Error>(HasSubstr("the limit source_bytes = 4")));
    EXPECT_THAT([] { (void)outline("x + 1", {.expressions = 4}); },
                ThrowsMessage<Error>(HasSubstr("the limit expressions = 4")));
}

TEST(Limits, ErrorsEndAtAHundred) {
    const std::vector<Diagnostic> found = check(repeated("let a@ = qq\n", 500));
    EXPECT_EQ(found.size(), 101U);
    EXPECT_THAT(found, testing::Contains(testing::Field(&Diagnostic::message,
                                                        "there are too many errors to go on")));
}

TEST(ManyValuesAtOnce, AreInterpretedInSmallerBlocksWithTheSameBits) {
    const auto script = [](int count) {
        return repeated("let v@ = x * @ + y\n", count) + "; (0" + repeated(" + v@", count) +
               ") - (0" + repeated(" + v@ * 2", count) + ")";
    };
    const auto expected = [](int count, double x, double y) {
        return static_cast<float>(-(x * count * (count + 1) / 2 + y * count));
    };
    const Grid2 grid{.size = {61, 3}};
    std::vector<Point2> points(500);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {static_cast<double>(i), 7};
    }
    for (const int count : {400, 9000}) {
        const Generator generator =
            engine().load(compile(script(count)), {.backend = BackendKind::simd});
        std::vector<float> values = filled(generator, grid);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::size_t row = i / 61;
            ASSERT_EQ(values[i],
                      expected(count, static_cast<double>(i % 61), static_cast<double>(row)));
        }
        values.resize(points.size());
        generator.sample(points, values);
        for (std::size_t i = 0; i < points.size(); ++i) {
            ASSERT_EQ(values[i], expected(count, points[i][0], 7));
        }
    }
}

}  // namespace
}  // namespace noisec::test
