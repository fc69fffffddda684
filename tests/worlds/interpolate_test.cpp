#include "tests/worlds/everywhere.hpp"

namespace noisec::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Each filter along one axis, as a script had to write it, and some fields.
const std::string prelude = R"(
    param sx = 4
    param sy = 8
    param sz = 4
    let hills = fbm(simplex(0.05), octaves: 2) + f32(0.01 * y)

    fn moved(f, axis, to) {
        var q = p
        q[axis] = to
        return at(f, q)
    }
    fn steps(f, axis, s) = if axis < dims then moved(f, axis, floor(p[axis] / s) * s) else f
    fn lines_along(f, axis, s) {
        let a = floor(p[axis] / s) * s
        return lerp(moved(f, axis, a), moved(f, axis, a + s), f32((p[axis] - a) / s))
    }
    fn lines(f, axis, s) = if axis < dims then lines_along(f, axis, s) else f
    fn curves_along(f, axis, s) {
        let a = floor(p[axis] / s) * s
        let t = (p[axis] - a) / s
        return (t * ((2 - t) * t - 1) * moved(f, axis, a - s)
              + (t * t * (3 * t - 5) + 2) * moved(f, axis, a)
              + t * ((4 - 3 * t) * t + 1) * moved(f, axis, a + s)
              + t * t * (t - 1) * moved(f, axis, a + 2 * s)) / 2
    }
    fn curves(f, axis, s) = if axis < dims then curves_along(f, axis, s) else f
    fn all_lines(f, s) = lines(lines(lines(f, 0, s), 1, s), 2, s)
)";

class Interpolate : public InDims {
protected:
    static std::vector<Grid3> grids() {
        const Grid3::Indices tiles =
            dims() == 2 ? Grid3::Indices{70, 67, 1} : Grid3::Indices{18, 19, 17};
        return {{.size = tiles, .start = {-9, -20, -3}},
                {.size = {9, 7, 5}, .origin = {0.3, -1.7, 2.2}, .step = {0.37, 1.9, 0.8}},
                {.size = {19, 11, 3}, .origin = {5, 5, 5}, .step = {-1, -1.5, -2}},
                // On the lattice, and then so sparse that no two samples share a point of it.
                {.size = {17, 5, 3}, .origin = {-16, 8, 0}, .step = {4, 16, 8}},
                {.size = {17, 5, 3}, .step = {37.3, -91, 50}},
                {.size = {9, 9, 2}, .origin = {1e12, -1e9, 3e15}}};
    }

    static void expect_same(const std::string& output, const std::string& written_out,
                            const std::vector<ParameterValues>& settings = {{}},
                            double tolerance = 0) {
        const Everywhere actual(prelude + "output o" + output, dims());
        const Reference expected(prelude + "output o" + written_out, dims());
        for (const ParameterValues& parameters : settings) {
            const FillOptions options{.seed = 7, .parameters = parameters};
            for (int index = 0; const Grid3& grid : grids()) {
                EXPECT_TRUE(actual.gives(expected.on(grid, options), grid, options, tolerance))
                    << output << ", grid " << index++ << ", "
                    << ::testing::PrintToString(parameters);
            }
        }
    }

    /// The multiples of 0.1 are rounded, so `a + s` is not always the next `a`.
    static std::vector<ParameterValues> many_steps() {
        return {{}, {{"sx", 2.5}, {"sy", 3}, {"sz", 100}}, {{"sx", 0.1}, {"sy", 7.3}, {"sz", 1}}};
    }
};

TEST_P(Interpolate, LinearIsLerpOfAtToTheBit) {
    expect_same(" = interpolate(hills, x: sx, y: sy, z: sz)",
                " = lines(lines(lines(hills, 0, sx), 1, sy), 2, sz)", many_steps());
}

TEST_P(Interpolate, ConstantReadsThePointBelowAndKeepsItsType) {
    expect_same(": u32 = interpolate(bitcast(hills), x: sx, y: sy, z: sz, filter: constant)",
                ": u32 = steps(steps(steps(bitcast(hills), 0, sx), 1, sy), 2, sz)", many_steps());
}

TEST_P(Interpolate, CubicIsCatmullRom) {
    expect_same(" = interpolate(value(0.1), x: 4, y: sy, z: 2, filter: cubic)",
                " = curves(curves(curves(value(0.1), 0, 4), 1, sy), 2, 2)", {{}}, 2e-6);
}

TEST_P(Interpolate, LeavesAnAxisWithoutAStepAlone) {
    expect_same(" = interpolate(hills, y: 8) * interpolate(hills, x: 3, z: 2)",
                " = lines(hills, 1, 8) * lines(lines(hills, 0, 3), 2, 2)");
}

TEST_P(Interpolate, BlendsVectorsAndArraysOfF64) {
    expect_same(": f64 = interpolate(p * p * hills, 4) + interpolate([x * y, x], 2)[i32(x) & 1]",
                ": f64 = all_lines(p * p * hills, 4) + "
                "[all_lines(x * y, 2), all_lines(x, 2)][i32(x) & 1]");
}

TEST_P(Interpolate, BlendsIntegersAndBoolsAsF32) {
    expect_same(" = interpolate(i32(99 * value(0.1)), 4) + interpolate(value(0.1) > 0, 4)",
                " = all_lines(f32(i32(99 * value(0.1))), 4) + all_lines(f32(value(0.1) > 0), 4)");
}

TEST_P(Interpolate, Nests) {
    expect_same(" = interpolate(interpolate(value(0.03), x: 16, y: 12) + value(0.2), 4)",
                " = all_lines(lines(lines(value(0.03), 0, 16), 1, 12) + value(0.2), 4)");
}

TEST_P(Interpolate, FollowsThePlaceWhereItIsRead) {
    const auto read_all_over = [](const std::string& field) {
        return " = fbm(" + field + ", octaves: 2) + warp(" + field + ", amplitude: 9) + flat(" +
               field + ")";
    };
    expect_same(read_all_over("interpolate(value(0.1), 4)"),
                read_all_over("all_lines(value(0.1), 4)"));
}

TEST_P(Interpolate, HidesWhatIsNotFiniteAtTheFarPointOnTheLattice) {
    expect_same(" = interpolate(1 / (x - 4) + sqrt(8 - y), 4)",
                " = all_lines(1 / (x - 4) + sqrt(8 - y), 4)");
}

INSTANTIATE_TEST_SUITE_P(, Interpolate, both_dims, dims_name);

TEST(InterpolateConcurrently, GivesTheBitsOfOneThread) {
    const Grid3 grid{.size = {40, 70, 33}, .start = {-7, -30, 2}};
    const Program program = compile("interpolate(simplex(0.05), x: 4, y: 8, z: 4)");
    const std::vector<float> expected = filled(interpreted(program), grid, {.threads = 1});
    for (const auto& [name, generator] : on_every_backend(program)) {
        EXPECT_TRUE(same_bits(expected, filled(generator, grid, {.parallel_threshold = 0})))
            << name;
    }
}

TEST(InterpolateInATile, RepeatsWithNoSeam) {
    const Everywhere tiled("tile(interpolate(value(0.1), 4), x: 40, y: 20)", 2);
    const Reference lines(prelude + "; all_lines(tile(value(0.1), x: 40, y: 20), 4)", 2);
    const Grid3 grid{.size = {90, 45, 1}, .start = {-45, -22, 0}};
    EXPECT_TRUE(tiled.gives(lines.on(grid), grid));
}

TEST(InterpolateErrors, NameAStepThatIsNotAboveZero) {
    for (const std::string step : {"0", "-4", "0 / 0", "1 / 0"}) {
        EXPECT_THAT(refusal_of("interpolate(x, " + step + ")"), HasSubstr("'step' of interpolate"));
        EXPECT_THAT(refusal_of("interpolate(x, y: " + step + ")"), HasSubstr("'y' of interpolate"));
    }
    for (const double step : {0.0, -1.0}) {
        EXPECT_THAT(
            refusal_of_fill("param s = 4; interpolate(x, s)", 2, {.parameters = {{"s", step}}}),
            HasSubstr("'step' of interpolate"));
    }
}

TEST(InterpolateErrors, NameAStepThatIsMissingOrVariesAndAFieldThatIsTooWide) {
    EXPECT_THAT(refusal_of("interpolate(x)"), HasSubstr("step"));
    EXPECT_THAT(refusal_of("interpolate(x, y + 1)"),
                AllOf(HasSubstr("'step'"), HasSubstr("position")));
    const std::string sixteen = "x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x";
    EXPECT_EQ(refusal_of("interpolate([" + sixteen + "], 4)[0]"), "");
    EXPECT_THAT(refusal_of("interpolate([y, " + sixteen + "], 4)[0]"), HasSubstr("16"));
}

}  // namespace
}  // namespace noisec::test
