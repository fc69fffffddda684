// Gradients and 4D in plans, fixed parameters, level of detail, ranges and program files.
#include <algorithm>
#include <cmath>

#include "tests/derivatives/cases.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

struct Field {
    const char* name;
    const char* text;
    /// The searches for Worley points that its gradient makes, which give no distance.
    std::size_t searches = 0;
};

constexpr std::array fields{
    Field{"simplex", "simplex(rate)"},
    Field{"simplex_smooth", "simplex_smooth(rate)"},
    Field{"cubic_lattices", "perlin(rate) * value(rate) + k * value_cubic(rate)"},
    Field{"fbm", "fbm(simplex(rate), octaves: n, gain: k)"},
    Field{"ridged", "ridged(perlin(rate), octaves: n, weighted_strength: k)"},
    Field{"nested_fractals", "fbm(abs(fbm(value(rate), 2)), octaves: n, lacunarity: 1 + k)"},
    Field{"warp", "warp(fbm(simplex(rate)), amplitude: 20 * k, frequency: rate, octaves: 2)"},
    Field{"shaped", "pow(abs(lerp(simplex(rate), perlin(rate), k)), 2 * k) * k + k * x"},
    Field{"flat", "flat(fbm(simplex(rate))) - k * y"},
    Field{"tiled", "tile(fbm(simplex(rate)), x: 300)"},
    Field{"in_4d", "at(fbm(simplex(rate) + perlin(rate), octaves: n), x, y, k, k * x)"},
    Field{"cellular", "cellular(rate, jitter: k, returns: f2_sub_f1)", 2},
    Field{"interpolate", "interpolate(fbm(simplex(rate)), x: 4 + k)"},
    Field{"over_cells", "over_cells(simplex(rate, site_id), frequency: 0.05, width: 0.1 + k / 4)"},
};

constexpr Grid3 grid{.size = {19, 6, 3}, .origin = {-40.5, 7, -3}, .step = {3.1, 2.9, 5}};

class Programs : public testing::TestWithParam<Field> {
protected:
    /// It has the outputs `f`, `slope`, `bend` and `both`, in which f lies beside its gradient.
    static Program program(const CompileOptions& options = {}) {
        return compile(
            joined(
                "param rate = 0.05 in [0, 1] param k = 0.6 in [0, 1] param n: i32 = 3 in [1, 6]\n",
                "output f = ", GetParam().text, R"(
            output slope = gradient(f)
            output bend = gradient(length(slope))
            output both = vec3(f, slope.x, slope.y))"),
            options);
    }

    static std::vector<float> fill(const Program& whole, const std::string& output,
                                   std::size_t dims, const FillOptions& options = {},
                                   BackendKind backend = BackendKind::simd) {
        return dims == 2 ? results_of(whole, output, backend, without_z(grid), options)
                         : results_of(whole, output, backend, grid, options);
    }
};

std::vector<float> component(const std::vector<float>& values, std::size_t first,
                             std::size_t stride) {
    std::vector<float> some;
    for (std::size_t i = first; i < values.size(); i += stride) {
        some.push_back(values[i]);
    }
    return some;
}

std::size_t count_of(std::string_view word, const std::string& text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        ++count;
    }
    return count;
}

TEST_P(Programs, GiveAFieldAndItsGradientTheBitsThatTheyHaveAlone) {
    const Program whole = program();
    for (const std::size_t dims : {2U, 3U}) {
        const std::vector<float> f = fill(whole, "f", dims, {}, BackendKind::scalar);
        const std::vector<float> slope = fill(whole, "slope", dims, {}, BackendKind::scalar);
        for (const BackendKind backend : {BackendKind::scalar, BackendKind::simd,
                                          jit() ? BackendKind::jit : BackendKind::simd}) {
            const std::vector<float> both = fill(whole, "both", dims, {}, backend);
            EXPECT_TRUE(same_bits(f, component(both, 0, 3)));
            EXPECT_TRUE(same_bits(component(slope, 0, dims), component(both, 1, 3)));
            EXPECT_TRUE(same_bits(component(slope, 1, dims), component(both, 2, 3)));
        }
    }
}

TEST_P(Programs, ComputeEachSourceOnceAndNoGradientThatIsNotRead) {
    const Program whole = program();
    for (const int dims : {2, 3}) {
        const auto plan = [&](const std::vector<std::string>& outputs) {
            return interpreted(whole, outputs).dump("plan", dims);
        };
        const std::string alone = plan({"f"});
        const std::size_t sources = count_of("= source[", alone);
        EXPECT_GT(sources, 0U) << alone;
        EXPECT_EQ(count_of("gradient", alone) + count_of("cell_offset", alone), 0U) << alone;
        EXPECT_EQ(count_of("= source[", plan({"both"})), sources + GetParam().searches)
            << plan({"both"});
        EXPECT_EQ(count_of("= source[", plan({"f", "slope"})), sources + GetParam().searches);
    }
}

TEST_P(Programs, KeepTheirBitsWhenParametersAreFixed) {
    const Program open = program();
    // With 0 and 1, a compiler is tempted to drop a term.
    for (const ParameterValues& values : {ParameterValues{{"rate", 0.07}, {"k", 0.3}, {"n", 4}},
                                          {{"k", 0}, {"n", 1}},
                                          {{"k", 1}},
                                          {{"k", 0.5}},
                                          {{"rate", 0}}}) {
        const Program fixed = program({.fixed_parameters = values});
        for (const char* const output : {"slope", "bend"}) {
            EXPECT_TRUE(
                same_bits(fill(open, output, 2, {.parameters = values}), fill(fixed, output, 2)))
                << output << " with " << testing::PrintToString(values);
        }
    }
}

TEST_P(Programs, KeepTheirBitsWhenLevelOfDetailIsFixed) {
    const Lod lod{.spacing = 3.5};
    for (const char* const output : {"slope", "bend"}) {
        EXPECT_TRUE(same_bits(fill(program(), output, 2, {.lod = lod}),
                              fill(program({.fixed_lod = lod}), output, 2)));
    }
}

TEST_P(Programs, StayWithinTheRangesOfSmallAndLargeGrids) {
    const Program whole = program();
    Random random(3);
    for (const char* const output : {"slope", "bend", "both"}) {
        const Generator generator = interpreted(whole, {output});
        for (const double step : {1e-3, 0.1, 1.0, 30.0}) {
            const Grid3 box{
                .size = {5, 5, 5}, .origin = random.points(1, 500)[0], .step = {step, step, step}};
            std::vector<float> values(3 * box.buffer_size());
            generator.fill(box, values);
            const Range range = generator.range(box);
            EXPECT_TRUE(std::ranges::all_of(
                values, [&](float v) { return v >= range.min && v <= range.max; }))
                << output << " with the step " << step;
        }
    }
}

TEST_P(Programs, AreSavedAsVersionTwoAndLoadedAgain) {
    const Program whole = program();
    const std::vector<std::byte> file = whole.save();
    EXPECT_EQ(static_cast<int>(file.at(8)), 2);
    const Program loaded = Program::load(file);
    EXPECT_EQ(loaded.fingerprint(), whole.fingerprint());
    EXPECT_EQ(loaded.save(), file);
    for (const Output& output : whole.outputs()) {
        EXPECT_TRUE(same_bits(fill(whole, output.name, 3), fill(loaded, output.name, 3)))
            << output.name;
    }
}

INSTANTIATE_TEST_SUITE_P(, Programs, testing::ValuesIn(fields),
                         [](const auto& test) { return test.param.name; });

TEST(FileVersion, IsOneUnlessAnOutputNeedsSomethingNew) {
    const auto version = [](std::string_view script) {
        return static_cast<int>(compile(script).save().at(8));
    };
    EXPECT_EQ(version("let f = fbm(simplex()) let unused = gradient(f); f"), 1);
    EXPECT_EQ(version("gradient(simplex()).x"), 2);
    EXPECT_EQ(version("gradient(cellular()).x"), 2);
    for (const std::string source : {"simplex()", "white()", "cellular()", "warp_offset().w"}) {
        EXPECT_EQ(version("at(" + source + ", x, y, 1, 2)"), 2) << source;
    }
}

TEST(LevelOfDetail, LeavesOutTheSameOctavesOfAGradient) {
    const Program program =
        compile("output f = fbm(simplex(0.05), octaves: 8) output slope = gradient(f)");
    for (const double spacing : {0.01, 1.0, 4.0, 100.0}) {
        const FillOptions options{.lod = Lod{.spacing = spacing}};
        const Explanation of_value = program.explain("f", 2, options);
        const Explanation of_slope = program.explain("slope", 2, options);
        EXPECT_EQ(of_slope.source_evaluations, of_value.source_evaluations) << spacing;
        ASSERT_EQ(of_slope.details.size(), 1U);
        EXPECT_EQ(of_slope.details[0].active, of_value.details.at(0).active) << spacing;
    }
}

TEST(Ranges, OfTheGradientOfNoiseAreFinite) {
    for (const std::string source : {"simplex(1)", "fbm(perlin(1))", "at(value(1), x, y, 1, 2)"}) {
        const Range range = compile("gradient(" + source + ")").range("", 2);
        EXPECT_TRUE(std::isfinite(range.min) && std::isfinite(range.max)) << source;
    }
}

}  // namespace
}  // namespace noisec::test
