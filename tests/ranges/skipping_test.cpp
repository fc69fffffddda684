#include <sstream>

#include "tests/random/cases/samples.hpp"
#include "tests/ranges/seed.hpp"
#include "tests/support/any_dims.hpp"
#include "tests/support/examples.hpp"

namespace noisec::test {
namespace {

/// Compares `backend` with `scalar`, which never skips, on `count` scripts that have a test.
void compare_with_scalar(BackendKind backend, int count, int depth, int gradients = 0) {
    Dice dice(test_seed() << 8 | static_cast<std::uint64_t>(backend));
    int compared = 0;
    for (int i = 0; compared < count; ++i) {
        ASSERT_LT(i, 10 * count) << "too few scripts skip anything";
        const std::size_t dims = i % 2 == 0 ? 2 : 3;
        const Script script = random_script(dice, {.dims = static_cast<int>(dims),
                                                   .depth = depth,
                                                   .choices = 60,
                                                   .gradients = gradients});
        SCOPED_TRACE("seed " + std::to_string(test_seed()) + "\n" + script.text());
        const Program program = script.compile(any_cost);
        const Generator scalar = engine().load(program, {.backend = BackendKind::scalar});
        const Generator skipping = engine().load(program, {.backend = backend});
        if (skipping.dump("plan", static_cast<int>(dims)).find("= any") == std::string::npos) {
            continue;
        }
        ++compared;
        for (int k = 0; k < (backend == BackendKind::jit ? 24 : 8); ++k) {
            // A long grid has several tiles, so that one's skipped values are another's leavings.
            const Grid3 grid =
                k % 4 == 0 ? random_grid(dice, {130, 2, 1}) : random_grid(dice, {5, 3, 2});
            const FillOptions options = random_options(dice, script.knobs);
            const std::vector<float> expected = filled_in(dims, scalar, grid, options);
            ASSERT_TRUE(same_bits(expected, filled_in(dims, skipping, grid, options)))
                << describe(dims, grid, options);
            // Each layout costs the JIT a compile.
            if (backend != BackendKind::jit || compared % 4 == 0) {
                ASSERT_TRUE(same_bits(
                    expected, sampled_in(dims, skipping, positions_in(dims, grid), options)))
                    << "as points, " << describe(dims, grid, options);
            }
        }
    }
}

TEST(Skipping, ChangesNoBitInTheInterpreter) {
    compare_with_scalar(BackendKind::simd, 200, 1);
    compare_with_scalar(BackendKind::simd, 100, 3);
}

TEST(Skipping, ChangesNoBitOfAGradient) {
    compare_with_scalar(BackendKind::simd, 80, 1, 30);
}

TEST(Skipping, ChangesNoBitInTheJit) {
    if (!jit()) {
        GTEST_SKIP() << "built without the JIT";
    }
    compare_with_scalar(BackendKind::jit, 16, 1);
    compare_with_scalar(BackendKind::jit, 8, 2);
}

TEST(Skipping, ChangesNoBitOfTheExamples) {
    Dice dice(test_seed());
    for (const std::string& name : example_names()) {
        const Program program = compile_example(name);
        for (const Output& output : fields_of(program)) {
            const Generator scalar = engine().load(program, {{output.name}, BackendKind::scalar});
            const Generator simd = interpreted(program, {output.name});
            const std::size_t dims = output.has_3d ? 3 : 2;
            const int components = output.components(static_cast<int>(dims));
            for (int i = 0; i < 12; ++i) {
                const Grid3 grid = random_grid(dice, {4, 3, 2});
                const FillOptions options = random_options(dice);
                ASSERT_TRUE(same_bits(filled_in(dims, scalar, grid, options, components),
                                      filled_in(dims, simd, grid, options, components)))
                    << name << ", " << output.name << ", " << describe(dims, grid, options);
            }
        }
    }
}

/// Whether the one `perlin` of a script runs under a guard.
bool skips_perlin(const std::string& script, BackendKind backend = BackendKind::simd) {
    std::istringstream plan(engine().load(compile(script), {.backend = backend}).dump("plan", 3));
    std::vector<std::string> steps;
    for (std::string line; std::getline(plan, line);) {
        if (line.find("= source") != std::string::npos &&
            line.find("perlin") != std::string::npos) {
            steps.push_back(line);
        }
    }
    EXPECT_EQ(steps.size(), 1) << plan.str();
    return steps.at(0).find("when") != std::string::npos;
}

TEST(Skipping, GuardsEitherSideOfEachChoice) {
    for (const char* script : {
             "min(perlin(), y)",
             "min(y, perlin())",
             "max(perlin(), y)",
             "max(y, perlin())",
             "min(40 * flat(simplex()) - y, 9 * fbm(perlin()))",
             "min(9 * fbm(perlin()), 40 * flat(simplex()) - y)",
             "max(simplex() - y, perlin())",
             "max(perlin(), simplex() - y)",
             "if y > 0 then perlin() else simplex()",
             "if y > 0 then simplex() else perlin()",
             "lerp(perlin(), simplex(), smoothstep(0, 1, value()))",
             "lerp(simplex(), perlin(), smoothstep(0, 1, value()))",
             "spline(value(), knots: [-1, 0, 1], values: [perlin(), 0, simplex()])",
             "spline(value(), knots: [-1, 0, 1], values: [simplex(), 0, perlin()])",
         }) {
        EXPECT_TRUE(skips_perlin(script)) << script;
        EXPECT_FALSE(skips_perlin(script, BackendKind::scalar)) << script;
    }
}

TEST(Skipping, LeavesASideThatIsNeededAnyway) {
    for (const char* script : {
             "min(perlin(), y) + perlin()",
             "perlin() * max(y, perlin())",
             "if perlin() > 0 then perlin() else simplex()",
             "lerp(simplex(), value(), perlin())",
         }) {
        EXPECT_FALSE(skips_perlin(script)) << script;
    }
}

}  // namespace
}  // namespace noisec::test
