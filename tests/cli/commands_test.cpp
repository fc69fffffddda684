#include <limits>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/cli/cli_fixture.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

using Usage = CliTest;
using Scripts = CliTest;
using Sample = CliTest;
using Check = CliTest;
using Explain = CliTest;
using Bench = CliTest;

constexpr const char* layered = R"(
    param gain = 0.5 in [0, 1]
    output height = stack {
        layer hills = fbm(simplex(frequency: 0.01), octaves: 6, gain: gain)
        layer pebbles = cellular() with feature_size: 4
    }
    output depth = z)";

TEST_F(Usage, HelpAndVersion) {
    EXPECT_EQ(succeed({"--version"}), "noisec " NOISEC_VERSION "\n");
    const std::string overview = succeed({"--help"});
    for (const std::string command : {"render", "sample", "check", "explain", "bench"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + command));
        EXPECT_THAT(succeed({command, "--help"}), HasSubstr("Examples:\n  noisec " + command));
    }
}

TEST_F(Usage, WrongCallsExitWithTwo) {
    EXPECT_TRUE(fails(2, "a command is needed", {}));
    EXPECT_TRUE(fails(2, "no command 'draw'", {"draw", "-e", "x"}));
    EXPECT_TRUE(fails(2, "--verbose", {"--verbose"}));
    EXPECT_TRUE(fails(2, "a script is needed", {"check"}));
    EXPECT_TRUE(fails(2, "not both", {"check", "a.noise", "-e", "x"}));
    EXPECT_TRUE(fails(2, "b.noise", {"check", "a.noise", "b.noise"}));
    for (const auto& [option, value] :
         std::vector<std::pair<std::string, std::string>>{{"--backend", "fast"},
                                                          {"--threads", "-1"},
                                                          {"--threads", "two"},
                                                          {"--nyquist", "0"},
                                                          {"--lod-spacing", "-1"},
                                                          {"--seconds", "0"},
                                                          {"--seconds", "1e999"},
                                                          {"--seed", "1.5"},
                                                          {"--seed", "18446744073709551616"},
                                                          {"--seed", "-9223372036854775809"},
                                                          {"--seed", ""},
                                                          {"--set", "gain"},
                                                          {"--set", "gain=high"}}) {
        EXPECT_TRUE(fails(2, option, {"bench", "-e", "x", option, value}));
    }
}

TEST_F(Usage, JitIsRefusedOnlyWhereThereIsNone) {
    const Arguments call{"sample", "-e", "x", "--at", "1,2", "--backend", "jit"};
    if (jit()) {
        EXPECT_EQ(succeed(call), "1\n");
    } else {
        EXPECT_TRUE(fails(1, "there is no JIT", call));
    }
}

TEST_F(Scripts, ComeFromAFileStandardInputOrAnArgument) {
    write("a.noise", "-x");
    EXPECT_EQ(succeed({"sample", "--at", "-5,3", "a.noise"}), "5\n");
    EXPECT_EQ(succeed({"sample", "-", "--at", "-5,3"}, {.input = "-x"}), "5\n");
    EXPECT_EQ(succeed({"sample", "-e", "-x", "--at", "-5,3"}), "5\n");
    EXPECT_TRUE(fails(1, "cannot read 'b.noise'", {"check", "b.noise"}));
    EXPECT_TRUE(fails(1, "Is a directory", {"check", "."}));
    EXPECT_TRUE(fails(1, "no output", {"sample", "-e", "", "--at", "0,0"}));
}

TEST_F(Scripts, ImportBesideTheImporter) {
    write("world/main.noise", R"(import "parts/a.noise" as a output h = a.v)");
    write("world/parts/a.noise", R"(import "b.noise" as b let v = b.v + 1)");
    write("world/parts/b.noise", "let v = 10");
    write("b.noise", "let v = 20");
    EXPECT_EQ(succeed({"sample", "world/main.noise", "--at", "0,0"}), "11\n");
    EXPECT_EQ(succeed({"sample", path("world/main.noise").string(), "--at", "0,0"}), "11\n");

    const std::string here = R"(import "b.noise" as b output h = b.v)";
    EXPECT_EQ(succeed({"sample", "-e", here, "--at", "0,0"}), "20\n");
    EXPECT_EQ(succeed({"sample", "-", "--at", "0,0"}, {.input = here}), "20\n");
}

TEST_F(Scripts, BadImportsAreErrorsOfTheScript) {
    write("a.noise", "\nimport \"gone.noise\" as gone");
    EXPECT_TRUE(fails(1, "a.noise:2:8: error: cannot import", {"check", "a.noise"}));
    write("sub/b.noise", R"(import "../sub/./b.noise" as b)");
    EXPECT_TRUE(fails(1, "circle", {"check", "sub/b.noise"}));
}

TEST_F(Sample, PrintsTheShortestDigitsThatReadBack) {
    EXPECT_EQ(succeed({"sample", "-e", "1 / x", "--at", "10,0", "--at", "3,0", "--at", "-0,0"}),
              "0.1\n0.33333334\n-inf\n");
    EXPECT_EQ(succeed({"sample", "-e", "sqrt(z)", "--at", "0,0,-1", "--at", "0,0,4"}), "nan\n2\n");

    std::string points;
    for (int x = 0; x < 500; ++x) {
        points += std::to_string(x) + ",0\n";
    }
    std::istringstream lines(
        succeed({"sample", "-e", "perlin()", "--points", "-"}, {.input = points}));
    std::vector<float> printed;
    for (float value = 0; lines >> value;) {
        printed.push_back(value);
    }
    EXPECT_TRUE(
        same_bits(filled(interpreted(compile("perlin()")), Grid2{.size = {500, 1}}), printed));
}

TEST_F(Sample, SeedsAreAny64BitValue) {
    const Generator generator = interpreted(compile("white()"));
    constexpr std::uint64_t all_ones = std::numeric_limits<std::uint64_t>::max();
    for (const auto& [text, seed] : std::vector<std::pair<std::string, std::uint64_t>>{
             {"010", 10},
             {"0xff", 255},
             {"-1", all_ones},
             {"18446744073709551615", all_ones},
             {"-9223372036854775808", std::uint64_t{1} << 63}}) {
        EXPECT_EQ(std::stof(succeed({"sample", "-e", "white()", "--at", "1,2", "--seed", text})),
                  generator.sample(1, 2, {.seed = seed}))
            << text;
    }
}

TEST_F(Sample, SetsParametersAndChoosesAField) {
    write("a.noise",
          "param k = 2 in [-5, 5] param on: bool = false let inner = k * x "
          "output first = if on then inner else 0 output second = y");
    const Arguments call{"sample", "a.noise", "--at", "3,4"};
    EXPECT_EQ(succeed(call), "0\n");
    EXPECT_EQ(succeed(joined(call, {"--set", "on=true", "--set", "k=-1.5"})), "-4.5\n");
    EXPECT_EQ(succeed(joined(call, {"--set", "on=true", "--set", "on=false"})), "0\n");
    EXPECT_EQ(succeed(joined(call, {"--field", "second"})), "4\n");
    EXPECT_EQ(succeed(joined(call, {"--field", "inner"})), "6\n");
    EXPECT_TRUE(fails(2, "parameter 'k' must be", joined(call, {"--set", "k=6"})));
    EXPECT_TRUE(fails(2, "did you mean 'second'", joined(call, {"--field", "secnd"})));
}

TEST_F(Sample, LevelOfDetailNeedsASpacing) {
    const Arguments call{"sample", "-e", layered, "--at", "30,40"};
    const float coarse = interpreted(compile(layered)).sample(30, 40, {.lod = Lod{.spacing = 10}});
    EXPECT_NE(std::stof(succeed(call)), coarse);
    EXPECT_EQ(std::stof(succeed(joined(call, {"--lod-spacing", "10"}))), coarse);
    EXPECT_EQ(std::stof(succeed(joined(call, {"--lod", "--step", "10"}))), coarse);
    EXPECT_TRUE(fails(2, "--lod-spacing", joined(call, {"--lod"})));
}

TEST_F(Sample, ReadsPointFilesAsPeopleSaveThem) {
    write("p.csv",
          "\xef\xbb\xbf"
          "1,2\r\n\r\n# x y\r\n  3 \t 4  # note\r\n-.5 , +6e0");
    EXPECT_EQ(succeed({"sample", "-e", "10 * x + y", "--points", "p.csv", "--at", "0,9"}),
              "9\n12\n34\n1\n");
}

TEST_F(Sample, BadPointFilesNameTheLine) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"1,2\n\n3,four\n", "p.csv:3: 'four' is not a number"},
             {"1,2\n1,2,3\n", "p.csv:2: this point has 3 coordinates, but those before have 2"},
             {"1\n", "p.csv:1: a point has 2 or 3 coordinates, not 1"},
             {"1,,2\n", "p.csv:1: a number is missing"},
             {"1,5 2\n", "p.csv:1: '1,5' is not a number"},
             {"1 inf\n", "p.csv:1: 'inf' is not finite"}}) {
        write("p.csv", text);
        EXPECT_TRUE(fails(1, cause, {"sample", "-e", "x", "--points", "p.csv"}));
    }
    EXPECT_TRUE(fails(1, "cannot read 'q.csv'", {"sample", "-e", "x", "--points", "q.csv"}));
}

TEST_F(Sample, RefusesWrongCalls) {
    EXPECT_TRUE(fails(2, "needs points", {"sample", "-e", "x"}));
    EXPECT_TRUE(fails(2, "2 or 3 coordinates", {"sample", "-e", "x", "--at", "1,2,3,4"}));
    EXPECT_TRUE(fails(2, "not finite", {"sample", "-e", "x", "--at", "nan,0"}));
    EXPECT_TRUE(fails(2, "do not apply", {"sample", "-e", "x", "--at", "1,2", "--origin", "1,2"}));
    EXPECT_TRUE(fails(2, "both come from standard input", {"sample", "-", "--points", "-"}));
}

TEST_F(Check, IsSilentOnAGoodScriptOrModule) {
    EXPECT_EQ(succeed({"check", terrain_script}), "");
    EXPECT_EQ(succeed({"check", "-e", "fn twice(v) = 2 * v"}), "");
}

TEST_F(Check, ReportsEveryErrorInItsPlace) {
    write("a.noise", "let a = simplex(frequncy: 1)\noutput b = perlim()\n");
    EXPECT_TRUE(fails(1, "a.noise:1:17: error: simplex has no argument", {"check", "a.noise"}));
    EXPECT_TRUE(fails(1, "a.noise:2:12: error:", {"check", "a.noise"}));
    EXPECT_TRUE(fails(1, "<stdin>:1:1: error:", {"check", "-"}, {.input = "nothing"}));
}

TEST_F(Check, WarningsGoToStandardErrorAndDoNotFail) {
    const std::string script = "param unused = 1 output h = x";
    EXPECT_TRUE(fails(0, "warning: the parameter 'unused'", {"check", "-e", script}));
    const Outcome outcome = run({"sample", "-e", script, "--at", "1,2"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "1\n");
    EXPECT_THAT(outcome.err, HasSubstr("warning: the parameter 'unused'"));
}

TEST_F(Check, TriesTheOptionsAgainstTheScript) {
    const Arguments call{"check", "-e", layered};
    succeed(joined(call, {"--field", "depth", "--set", "gain=1"}));
    EXPECT_TRUE(fails(2, "parameter 'gain' must be", joined(call, {"--set", "gain=2"})));
    EXPECT_TRUE(fails(1, "no 2D samples", joined(call, {"--field", "depth", "--size", "4x4"})));
}

TEST_F(Explain, ShowsTheProgramAndItsCost) {
    const std::string text = succeed({"explain", "-e", layered, "--set", "gain=0.25"});
    EXPECT_THAT(text, ContainsRegex("height +2D and 3D\n +depth +3D only"));
    EXPECT_THAT(text, ContainsRegex(R"(gain +0\.25 +default 0\.5, in \[0, 1\])"));
    EXPECT_THAT(text, HasSubstr("level of detail: off"));
    EXPECT_THAT(text, ContainsRegex("fbm in height +6 of 6 octaves +<expression>:4:"));
    EXPECT_THAT(text, ContainsRegex("layer pebbles in height +active"));
    EXPECT_THAT(text, HasSubstr("cost per sample: 7 octaves"));
    EXPECT_THAT(succeed({"explain", "-e", "3 * simplex() + 1"}),
                HasSubstr("value range: -2 to 4\n"));
    EXPECT_THAT(text, HasSubstr(jit() ? "back end: jit" : "back end: simd"));
    EXPECT_THAT(succeed({"explain", "-e", "x", "--backend", "scalar"}),
                HasSubstr("back end: scalar"));
}

TEST_F(Explain, TakesItsDimensionsFromTheGridOrTheField) {
    EXPECT_THAT(succeed({"explain", "-e", layered}), HasSubstr("height, in 2D"));
    EXPECT_THAT(succeed({"explain", "-e", layered, "--size", "2x2x2"}), HasSubstr("in 3D"));
    EXPECT_THAT(succeed({"explain", "-e", layered, "--field", "depth"}), HasSubstr("depth, in 3D"));
}

TEST_F(Explain, CountsWhatLevelOfDetailLeaves) {
    // Wavelengths 100, 50 and 25 are at least twice the spacing.
    for (const Arguments& spacing : {Arguments{"--lod-spacing", "10"}, {"--step", "1,-10"}}) {
        const std::string text =
            succeed(joined({"explain", "-e", layered, "--cull-layers"}, spacing));
        EXPECT_THAT(text, HasSubstr("spacing 10,"));
        EXPECT_THAT(text, HasSubstr("3 of 6 octaves"));
        EXPECT_THAT(text, ContainsRegex("layer pebbles in height +skipped"));
        EXPECT_THAT(text, HasSubstr("cost per sample: 3 octaves"));
    }
}

TEST_F(Explain, SaysWhyAFractalIsNotPruned) {
    const Arguments call{"explain", "-e",
                         "let f = fbm(abs(value())); f + reseed(f, 1) + detail(x, 4)"};
    EXPECT_THAT(succeed(call), Not(HasSubstr("not pruned")));
    const std::string text = succeed(joined(call, {"--lod-spacing", "10"}));
    EXPECT_THAT(text, ContainsRegex("detail in result +skipped"));
    EXPECT_THAT(text, HasSubstr("fbm in f, at <expression>:1:9:\n    not pruned, as its field"));
    EXPECT_EQ(text.find("not pruned"), text.rfind("not pruned"));
}

TEST_F(Explain, PrunedWorkIsAbsentFromDumps) {
    for (const char* stage : {"graph", "plan"}) {
        const Arguments call{"explain", "-e", layered, "--dump", stage};
        EXPECT_THAT(succeed(call), HasSubstr("cellular"));
        const std::string pruned = succeed(joined(call, {"--lod-spacing", "10", "--cull-layers"}));
        EXPECT_THAT(pruned, HasSubstr("simplex"));
        EXPECT_THAT(pruned, Not(HasSubstr("cellular")));
    }
}

TEST_F(Explain, BareDumpGivesEveryStageThatExists) {
    write("a.noise", "simplex()");
    const std::string text = succeed({"explain", "a.noise", "--dump"});
    EXPECT_THAT(text, HasSubstr("== graph ==\n" + succeed({"explain", "a.noise", "--dump=graph"})));
    EXPECT_THAT(text, HasSubstr("== passes ==\n-- after select_outputs --\n"));
    EXPECT_THAT(text, HasSubstr("== plan =="));
    for (const char* heading : {"== schedule ==", "== loops ==", "== llvm ==", "== asm =="}) {
        EXPECT_EQ(text.find(heading) != std::string::npos, jit() != nullptr) << heading;
    }
    EXPECT_THAT(succeed({"explain", "--dump", "a.noise"}), HasSubstr("== plan =="));
    EXPECT_TRUE(fails(2, "not 'ast'", {"explain", "a.noise", "--dump", "ast"}));
    EXPECT_TRUE(fails(1, "with the JIT", {"explain", "a.noise", "--dump=asm", "--backend=simd"}));
}

TEST_F(Bench, JsonIsOneConsistentObject) {
    const auto report =
        nlohmann::json::parse(succeed({"bench", "-e", layered, "--size", "8x8x4", "--seconds",
                                       "0.05", "--json", "--backend", "scalar"}));
    const auto number = [&](const char* key) { return report.at(key).get<double>(); };
    EXPECT_EQ(report.at("backend").get<std::string>(), "scalar");
    EXPECT_EQ(report.at("size").dump(), "[8,8,4]");
    EXPECT_GT(number("compile_seconds"), 0);
    EXPECT_GE(number("seconds"), 0.05);
    EXPECT_EQ(number("samples"), number("fills") * 256);
    EXPECT_DOUBLE_EQ(number("samples_per_second"), number("samples") / number("seconds"));
}

TEST_F(Bench, TextNamesTheBackEndAndTheSpeed) {
    const std::string text = succeed({"bench", "-e", "simplex()", "--seconds", "0.01"});
    EXPECT_THAT(text, ContainsRegex(jit() ? "back end +jit" : "back end +simd"));
    EXPECT_THAT(text, HasSubstr("of 512x512"));
    EXPECT_THAT(text, HasSubstr("million samples/s"));
}

}  // namespace
}  // namespace noisec::test
