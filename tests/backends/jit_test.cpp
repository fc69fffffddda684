#include <algorithm>
#include <sstream>

#include "tests/support/any_dims.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/large_scripts.hpp"

namespace noisec::test {
namespace {

class Jit : public ::testing::Test {
protected:
    void SetUp() override {
        if (!jit()) {
            GTEST_SKIP() << "built without the JIT";
        }
    }
};

// Steps from many samples in a cell to many cells between samples make each source choose each of
// its traversals.
TEST_F(Jit, GivesTheBitsOfScalarAtEachLevel) {
    for (const char* script : {
             "fbm(simplex(0.02), octaves: 2)",
             "perlin(0.02) + value_cubic(0.03)",
             "cellular(0.02, returns: f2_sub_f1)",
             "min(warp(value(0.05), kind: grid), 0.1 * y)",
         }) {
        const Program program = compile(script);
        const Generator scalar = engine().load(program, {.backend = BackendKind::scalar});
        for (const SimdLevel level : simd_levels()) {
            SCOPED_TRACE(std::string(script) + " at " + std::string(to_string(level)));
            const Generator held = Engine(jit(level)).load(program, {.backend = BackendKind::jit});
            for (const std::size_t dims : {2U, 3U}) {
                for (const double step : {0.05, 1.0, -7.0, 90.0}) {
                    const Grid3 grid{
                        .size = {37, 18, 5}, .origin = {-11, -5, 1e6}, .step = {step, step, step}};
                    EXPECT_TRUE(
                        same_bits(filled_in(dims, scalar, grid), filled_in(dims, held, grid)))
                        << dims << "D, step " << step;
                }
            }
            const std::vector<Point3> points = Random(1).points(77, 500);
            EXPECT_TRUE(same_bits(sampled_in(2, scalar, points), sampled_in(2, held, points)));
        }
    }
}

/// All the outputs of a script, in 3D.
std::vector<std::vector<float>> filled_outputs(const Program& program, BackendKind backend,
                                               const Grid3& grid) {
    LoadOptions options{.backend = backend};
    for (const Output& output : program.outputs()) {
        options.outputs.push_back(output.name);
    }
    std::vector values(options.outputs.size(), std::vector<float>(grid.buffer_size()));
    const std::vector<std::span<float>> buffers(values.begin(), values.end());
    engine().load(program, options).fill(grid, std::span(buffers));
    return values;
}

// Each is large enough for routines cut into pieces, several modules, or outputs written in groups.
TEST_F(Jit, GivesTheBitsOfScalarForLargeScripts) {
    const std::string long_table = "let t = [" + repeated("@ * 0.5, ", 300) + "0]\n";
    for (const std::string& script : {
             large_script("branching_rounds").text(150),
             repeated("pow(abs(x), 0.@) + ", 30) + "0",
             repeated("output o@ = if y > @ then fbm(white(seed: @), octaves: 2) else x * @\n", 70),
             long_table + "t[i32(x)] + simplex() + cellular() + t[i32(y * 9 + value())]",
         }) {
        SCOPED_TRACE(script.substr(0, 60));
        const Program program = compile(script);
        const Grid3 grid{.size = {19, 5, 3}, .origin = {-2, -1, 0}, .step = {0.25, 17, 2}};
        const auto expected = filled_outputs(program, BackendKind::scalar, grid);
        const auto actual = filled_outputs(program, BackendKind::jit, grid);
        for (std::size_t i = 0; i < expected.size(); ++i) {
            EXPECT_TRUE(same_bits(expected[i], actual[i])) << "output " << i;
        }
    }
}

std::string loops_of(const Program& program, int dims,
                     const std::vector<std::string>& outputs = {}) {
    return engine().load(program, {outputs, BackendKind::jit}).dump("loops", dims);
}

/// From a first line such as "8 lanes, 4096 bytes of scratch".
std::size_t scratch_bytes(const std::string& loops) {
    return std::stoul(loops.substr(loops.find(", ") + 2));
}

std::size_t routines(const std::string& loops, const std::string& kernel) {
    std::istringstream lines(loops);
    std::size_t count = 0;
    for (std::string line; std::getline(lines, line);) {
        count += line.starts_with("routine " + kernel) ? 1U : 0U;
    }
    return count;
}

Program stack_of(int layers) {
    std::ostringstream script;
    script << "stack {";
    for (int i = 1; i <= layers; ++i) {
        script << " layer l" << i << " = abs(simplex(0.001 * " << i << ", seed: " << i
               << ")) with amplitude: " << i + 1;
    }
    script << " }";
    return compile(script.str());
}

TEST_F(Jit, NeedsNoBufferAndNoRoutineForEachLayer) {
    for (const int dims : {2, 3}) {
        const std::string few = loops_of(stack_of(4), dims);
        const std::string many = loops_of(stack_of(40), dims);
        EXPECT_GT(scratch_bytes(few), 0);
        EXPECT_EQ(scratch_bytes(many), scratch_bytes(few));
        EXPECT_EQ(routines(few, "simplex"), 1);
        EXPECT_EQ(routines(many, "simplex"), 1);
    }
}

TEST_F(Jit, NeedsUnderFourMebibytesOfScratchForEachExample) {
    ASSERT_FALSE(example_names().empty());
    for (const std::string& name : example_names()) {
        const Program program = compile_example(name);
        const int dims = std::ranges::any_of(program.outputs(), &Output::has_3d) ? 3 : 2;
        std::vector<std::string> outputs;
        for (const Output& output : fields_of(program)) {
            if (dims == 2 || output.has_3d) {
                outputs.push_back(output.name);
            }
        }
        EXPECT_LT(scratch_bytes(loops_of(program, dims, outputs)), std::size_t{4} << 20) << name;
    }
}

}  // namespace
}  // namespace noisec::test
