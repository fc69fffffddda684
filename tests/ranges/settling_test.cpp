#include "runtime/support/text.hpp"
#include "tests/random/cases/dice.hpp"
#include "tests/ranges/seed.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

/// Writes block worlds: a density whose surface lies near y = 0, and a question about it.
class Worlds {
public:
    explicit Worlds(Dice& dice) : dice_(dice) {}

    /// Its outputs are `answer` and `density`. `level` is the threshold, and `k` a factor.
    std::string script() {
        const std::string density = filled(dice_.pick(
            {"G", "G", "min(G, C)", "min(C, G)", "max(min(G, C), -200 - y)", "min(min(G, C), C)",
             "if y < -10 then C else G", "f32(G) + 3 * F", "-max(-(G), -(C))", "C",
             "F + F * 0.5 - F / 3", "(G) * (1.5 + flat(F))", "(G) / k", "k * (G) + level"}));
        const std::string answer = filled(dice_.pick(
            {"d > level", "d >= level", "d < level", "level <= d", "d > 0", "d > 8 * F",
             "d > y / 9", "clamp(d, level, level + 2)", "smoothstep(level, level + 3, d)",
             "max(d, level)", "min(level, d)", "abs(d - level) < 2",
             "if d > 0 then (if d > 4 then 2 else 1) else 0", "d > level and C > 0",
             "C < 0 or d > level", "spline(d, knots: [-2, 0, 3], values: [1, 5, 2])",
             "max(d, 0) + min(d + 1, 0) * 0"}));
        return "param level = 0\nparam k = 1\nparam gain = 0.5\nparam n = 4 in [1, 9]\nlet d = " +
               density + "\noutput answer = " + answer + "\noutput density: f64 = d";
    }

private:
    /// G stands for ground, C for caves and F for a fractal.
    std::string filled(std::string_view form) {
        std::string text;
        for (const char letter : form) {
            if (letter == 'G') {
                text +=
                    filled(dice_.pick({"# * flat(F) - y + # * F", "# * F - y", "# * F + # * F - y",
                                       "# * F - (y - # * flat(F))", "# * F * k - y", "F - y / #",
                                       "# * interpolate(F, step: 4) - y + 3 * F"}));
            } else if (letter == 'C') {
                text += filled(dice_.pick(
                    {"30 * (F + 0.45)", "40 * (abs(F) - 0.1)", "# * (0.3 - F)", "F * k + 0.2"}));
            } else if (letter == 'F') {
                text += fractal();
            } else {
                text += letter == '#' ? std::to_string(dice_.from(2, 40)) : std::string(1, letter);
            }
        }
        return text;
    }

    std::string fractal() {
        std::string source = dice_.pick(
            {"simplex", "simplex", "simplex", "perlin", "value", "simplex_smooth", "cellular"});
        source.append("(")
            .append(number_text(dice_.pick({0.004, 0.01, 0.03, 0.09})))
            .append(", seed: ")
            .append(std::to_string(++seeds_))
            .append(")");
        const int form = dice_.from(0, 11);
        if (form == 0) {
            return source;
        }
        if (form == 1) {
            source = "abs(" + source + ") + 0.25";
        }
        std::string text = dice_.pick({"fbm(", "fbm(", "fbm(", "ridged(", "ping_pong("});
        text.append(source)
            .append(dice_.pick({", octaves: 4", ", octaves: 6", ", octaves: n", ", gain: gain",
                                ", gain: -0.6", ", weighted_strength: 0.4"}))
            .append(")");
        return form == 2 ? "warp(" + text + ", amplitude: 9)" : text;
    }

    Dice& dice_;
    int seeds_ = 0;
};

Grid3 grid_near_the_surface(Dice& dice) {
    const double step = dice.pick({0.01, 0.25, 1.0, 1.0, 2.0});
    return {.size = dice.pick<Grid3::Indices>(
                {{16, 16, 8}, {16, 70, 4}, {9, 12, 9}, {3, 2, 2}, {40, 5, 3}}),
            .origin = {dice.between(-900, 900), dice.between(-40, 20), dice.between(-900, 900)},
            .step = {step, step, step}};
}

FillOptions usual_or_extreme_options(Dice& dice) {
    FillOptions options{.seed = dice.bits(), .threads = 1};
    options.parameters["k"] = dice.percent(70)
                                  ? dice.pick({1.0, -1.0, 0.3})
                                  : dice.pick({0.0, -0.0, 1e-42, 1e-300, 3e37, -1e39, 1e300});
    options.parameters["gain"] = dice.pick({0.5, 0.5, 0.0, 0.9, -0.5, 2.0});
    options.parameters["n"] = dice.from(1, 9);
    if (dice.percent(20)) {
        options.lod = Lod{.spacing = dice.pick({1.0, 6.0})};
    }
    return options;
}

/// The threshold is the very density of the grid's highest, lowest or some other sample, or the
/// next float.
double threshold_among(Dice& dice, const std::vector<double>& densities) {
    const auto [low, high] = std::ranges::minmax(densities);
    const double level = dice.pick({low, high, dice.pick(densities)});
    const double next =
        std::nextafter(static_cast<float>(level), dice.pick({-HUGE_VALF, HUGE_VALF}));
    return std::isfinite(level) && std::isfinite(next) ? dice.pick({level, level, next}) : 0;
}

/// `scalar` skips nothing.
void compare_with_scalar(BackendKind backend, int count, int fills) {
    Dice dice(test_seed() << 8 | static_cast<std::uint64_t>(backend));
    int settled = 0;
    for (int i = 0; i < count; ++i) {
        const std::string script = Worlds(dice).script();
        SCOPED_TRACE(script);
        const Program program = compile(script);
        const Generator density = interpreted(program, {"density"});
        const Generator scalar = engine().load(program, {{"answer"}, BackendKind::scalar});
        const Generator skipping = engine().load(program, {{"answer"}, backend});
        settled += skipping.dump("plan", 3).find("= least") != std::string::npos ? 1 : 0;
        for (int k = 0; k < fills; ++k) {
            const Grid3 grid = grid_near_the_surface(dice);
            FillOptions options = usual_or_extreme_options(dice);
            std::vector<double> densities(grid.buffer_size());
            density.fill(grid, std::array{TypedBuffer(std::span(densities))}, options);
            options.parameters["level"] = threshold_among(dice, densities);
            const std::vector<float> expected = filled(scalar, grid, options);
            ASSERT_TRUE(same_bits(expected, filled(skipping, grid, options)))
                << "seed " << test_seed() << ", fill " << k;
            if (backend != BackendKind::jit && k % 4 == 0) {
                ASSERT_TRUE(
                    same_bits(expected, sampled_in(3, skipping, positions_in(3, grid), options)))
                    << "as points, seed " << test_seed() << ", fill " << k;
            }
        }
    }
    EXPECT_GT(settled, count / 2);
}

TEST(Settling, ChangesNoBitOfAWorldInTheInterpreter) {
    compare_with_scalar(BackendKind::simd, 120, 10);
}

TEST(Settling, ChangesNoBitOfAWorldInTheJit) {
    if (!jit()) {
        GTEST_SKIP() << "built without the JIT";
    }
    compare_with_scalar(BackendKind::jit, 16, 30);
}

/// Whether the loop of a script's last fractal tests in each round whether to go on.
bool tests_each_round(const std::string& script) {
    const std::string plan = interpreted(compile(script)).dump("plan", 3);
    return plan.substr(plan.rfind("= index")).find("= any") != std::string::npos;
}

TEST(Settling, ReachesAFractalThroughEachKindOfQuestion) {
    for (const char* question :
         {"f > 0", "24 * f - y >= 0", "y < f / 3", "abs(f) < 0.1", "clamp(f, 0, 0.1)",
          "smoothstep(0, 0.1, f)", "min(f, y) > 0", "if f > 0.1 then 2 else if f > 0 then 1 else 0",
          "spline(f, knots: [0, 0.1], values: [3, 4])"}) {
        for (const std::string fractal : {"fbm", "ridged"}) {
            EXPECT_TRUE(
                tests_each_round("let f = " + fractal + "(simplex())\noutput o = " + question))
                << fractal << ": " << question;
        }
    }
    EXPECT_TRUE(tests_each_round("output o: u8 = 4000 * fbm(simplex())"));
}

TEST(Settling, LeavesAFractalOfWhichEveryValueMayMatter) {
    for (const char* use : {"f", "f + f32(f > 0)", "clamp(f, -0.99, 0.99)", "sin(9 * f) > 0"}) {
        EXPECT_FALSE(tests_each_round(std::string("let f = fbm(simplex())\noutput o = ") + use))
            << use;
    }
}

}  // namespace
}  // namespace noisec::test
