// Valid code that seldom does what was meant gets a warning, and code that only looks like it does
// not.

#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "noisec/compile.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/hostile_scripts.hpp"

namespace noisec::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// Each as "the text that it points at: message; hint".
std::vector<std::string> findings(const std::string& script, const Limits& limits = {}) {
    std::vector<std::string> all;
    for (const Diagnostic& found : check(script, {.limits = limits})) {
        all.push_back(found.source_line.substr(static_cast<std::size_t>(found.column - 1),
                                               static_cast<std::size_t>(found.length)) +
                      ": " + found.message + "; " + found.hint);
    }
    return all;
}

TEST(NarrowedSums, AreFoundWhereTheyShiftAPosition) {
    for (const char* field : {
             "at(simplex(1), x / 50, y / 50, time + perlin())",
             "at(simplex(1), x / 50, y / 50, perlin() - 0.1 * time)",
             "at(simplex(1), x / 50, y / 50, time + perlin() + 0.5 * value())",
             "translate(fbm(simplex()), 30 * (time + perlin()))",
             "translate(simplex(), vec2(0, time) + flat(warp_offset()))",
             "at(simplex(1), x, stack { layer a = perlin() with offset: time })",
             "rotate(simplex(), time + perlin())",
             "sin(time + perlin())",
             "fract(time + perlin())",
             "sin(i32(time) + perlin())",
             "at(simplex(1), vec3(perlin(), 0, time))",
             "at(simplex(1), x, if x > 0 then time else perlin())",
             "at(simplex(1), x, lerp(time, 0, perlin()))",
         }) {
        EXPECT_THAT(findings(std::string("param time = 0; ") + field),
                    ElementsAre(AllOf(HasSubstr("once it is large"), HasSubstr("write f64("))))
            << field;
    }
    EXPECT_THAT(findings("import rift param t = 0; rift.noise2(vec2(x, t + perlin()))"),
                ElementsAre(StartsWith("t: 't' is added in f32")));
    EXPECT_THAT(findings("param t = 0 in [0, 1e6]; sin(t + perlin())"), testing::SizeIs(1));
    EXPECT_THAT(findings("at(simplex(), x, seed + perlin())"), ElementsAre(StartsWith("seed: ")));
}

TEST(NarrowedSums, AreFoundWhereALargeNumberDrownsNoise) {
    for (const char* script :
         {"6371000 + simplex()", "fbm(simplex()) - 1e6", "let r = 1e9; r + 100 * value()",
          "param radius = 6371000; radius + simplex()",
          "stack { layer a = 1e6 layer b = simplex() }"}) {
        EXPECT_THAT(findings(script), ElementsAre(HasSubstr("rounds the sum to steps of ")))
            << script;
    }
}

TEST(NarrowedSums, AreNotSeenWhereNothingIsLost) {
    for (const char* script : {
             "param time: f64 = 0; sin(time + perlin())",
             "param time: f32 = 0; sin(time + perlin())",
             "param time = 0; sin(f64(time) + perlin())",
             "param time = 0 in [0, 60]; sin(time + perlin())",
             "param level = 0; length(vec2(level, perlin())) + lerp(level, 1e6, perlin())",
             "param time = 0; sin(time % 8 + perlin())",
             "param time = 0; sin(sin(time) + perlin())",
             "param time = 0; sin(clamp(time, 0, 1) + perlin())",
             "param time = 0; sin(x + time + perlin())",
             "param size = 9; sin(1 / size + perlin())",
             "param push = 9; translate(simplex(), push * perlin())",
             "param sea = 0; simplex() - sea",
             "param sea = 0; terrace(simplex() - sea)",
             "param sea = 0; sin(smoothstep(0, 1, simplex() - sea))",
             "1000 + simplex()",
             "100000 + 5000 * fbm(simplex())",
             "1e9 + x + simplex()",
             "simplex() + if x > 0 then 1e9 else 0",
         }) {
        EXPECT_THAT(findings(script), IsEmpty()) << script;
    }
}

TEST(NarrowedSums, HaveARemedyThatRemovesTheBands) {
    const auto levels = [](const std::string& time) {
        const std::string script = "let time = 604800; fract(" + time + " + perlin())";
        const std::vector<float> values =
            filled(interpreted(compile(script)), Grid2{.size = {64, 64}});
        return std::set<float>(values.begin(), values.end()).size();
    };
    EXPECT_LE(levels("time"), 16U);
    EXPECT_GT(levels("f64(time)"), 1000U);
}

TEST(IntegerOutputs, AreFoundIfAnF32CannotHoldThem) {
    for (const char* script :
         {"u32(16777216) + u32(x)", "seed", "import rift; rift.hash2(p)", "0xffffffff"}) {
        EXPECT_THAT(findings(script), ElementsAre(HasSubstr("an output is f32"))) << script;
    }
    for (const char* script : {"u32(x)", "i32(x) * i32(y)", "seed >> 8", "seed % 10", "f32(seed)",
                               "1 << 30", "i32(100 * simplex())", "16777217 + x"}) {
        EXPECT_THAT(findings(script), IsEmpty()) << script;
    }
}

TEST(EmptyLoops, AreFoundOnlyIfTheyAlwaysRunBackwards) {
    const auto with_loops = [](const std::string& loops) {
        return findings("fn f(n) { var v = x " + loops + " return v } f(3)");
    };
    EXPECT_THAT(with_loops("for i in range(n, 0) { v += i }"),
                ElementsAre(StartsWith("range(n, 0): ")));
    EXPECT_THAT(with_loops("for i in range(-n) { v += i }"),
                ElementsAre(StartsWith("range(-n): ")));
    EXPECT_THAT(with_loops("for i in range(0, n, -1) { v += i }"),
                ElementsAre(StartsWith("range(0, n, -1): ")));
    EXPECT_THAT(with_loops("for i in range(n, 0, -1) { v += i }"), IsEmpty());
    EXPECT_THAT(with_loops("for i in range(n - 3) { v += i }"), IsEmpty());
    EXPECT_THAT(with_loops("for i in range(9) { for j in range(n, i) { v += j } }"), IsEmpty());
}

TEST(Pitfalls, CostNothingOfTheBudget) {
    const auto least_budget = [](const std::string& script) {
        std::int64_t budget = 1;
        while (!findings(script, {.expressions = budget}).empty() &&
               findings(script, {.expressions = budget})[0].find("too large") !=
                   std::string::npos) {
            ++budget;
        }
        return budget;
    };
    EXPECT_EQ(least_budget("3e7 + white()"), least_budget("3e2 + white()"));
}

TEST(SizeErrors, BlameWhatMultipliesTheSize) {
    const Limits small{.expressions = 50'000};
    const std::string helper = "fn small(v) = sin(v) + simplex()\n";
    const auto in_loops = [&](const std::string& outer, const std::string& inner) {
        return helper + "fn f() { var v = x for i in " + outer + " { for j in " + inner +
               " { v += small(v) } } return v }\noutput a = 1 + f()";
    };
    EXPECT_THAT(findings(in_loops("range(3)", "range(9000)"), small),
                ElementsAre(AllOf(StartsWith("range(9000): "), HasSubstr("this loop multiplies"))));
    EXPECT_THAT(findings(in_loops("range(9000)", "range(3)"), small),
                ElementsAre(StartsWith("range(9000): ")));
    EXPECT_THAT(findings(in_loops("range(2)", "range(300)"), {.program_size = 1000}),
                ElementsAre(AllOf(StartsWith("range(300): "), HasSubstr("program_size"))));

    // The loop has ended by the time that a later output uses up the rest.
    const std::string later =
        in_loops("range(1)", "range(400)") + repeated("\noutput b@ = small(@)", 400);
    EXPECT_THAT(findings(later, small), ElementsAre(StartsWith("range(400): ")));

    EXPECT_THAT(
        findings("fn f0(v) = sin(v)\n" + repeated("fn f@(v) = f$(v) + f$(v + 1)\n", 30) + "f30(x)",
                 small),
        ElementsAre(testing::ContainsRegex(R"(^f\w+\(v\) \+ f\w+\(v \+ 1\): )")));
    EXPECT_THAT(findings("import fastnoiselite as fnl\nfnl.perlin(fractal: fnl.fbm, octaves: 9000, "
                         "max_octaves: 9000)",
                         small),
                ElementsAre(StartsWith("fnl.perlin: ")));
}

}  // namespace
}  // namespace noisec::test
