#include <algorithm>
#include <cfenv>
#include <cmath>
#include <sstream>
#include <tuple>

#include "tests/backends/float_mode.hpp"
#include "tests/backends/scripts.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

using Size = Grid3::Indices;

constexpr std::uint64_t seed = 0x9876543210abcdef;

/// A grid with `center`, on each axis, near its middle.
Grid3 around(double center, const Point3& step, const Size& size) {
    return {.size = size,
            .origin = {center, center, center},
            .step = step,
            .start = {-size[0] / 2, -size[1] / 3, -size[2] / 2}};
}

/// Grids of one size, in the places and with the steps where traversals go wrong.
std::vector<Grid3> awkward_grids(const Size& size) {
    std::vector<Grid3> grids{
        {.size = size, .origin = {-1234.5, -0.001, -99}, .step = {0.1, 0.1, 0.1}},
        {.size = size, .origin = {50, -7, 3}, .step = {-3, -5, -7}},
        {.size = size, .origin = {50, -7, 3}, .step = {0, 4, -4}},
        {.size = size, .origin = {50, -7, 3}, .step = {4, 0, 0}},
        {.size = size, .step = {0.01, 90, 2}},
        {.size = size, .step = {90, 0.01, 300}},
        {.size = size, .start = {std::int64_t{1} << 53, -(std::int64_t{1} << 40), 5}},
        around(0, {1e-320, 1e-30, 1e-9}, size),
        around(0, {100, 100, 100}, size),
        around(1e12, {1, 1, 1}, size),
        around(-1e12, {0.1, 7, 0.1}, size),
        around(1e17, {1, 3, 9}, size),
        around(-1e308, {1, 1e292, 1e300}, size),
        // Positions overflow to infinity.
        around(1.7e308, {1e307, 1, -1e307}, size),
        // Neighbours are a whole repeat of the lattice apart, and a little more.
        around(0, {0x1p32 * 300 + 1, 1, 0x1p32 * 300 - 1}, size),
    };
    // The cell number wraps, signed or not, in periods of 1 or 3 cells; so do simplex vertices.
    for (const double cells : {0x1p31, -0x1p31 * 3, 0x1p32 * 3, 0x1p31 / 5, 0x1p31 / 6}) {
        grids.push_back(around(cells * 100 - 50, {6, 7, 8}, size));
    }
    return grids;
}

/// Small enough for the scalar back end.
std::vector<Grid3> small_grids() {
    std::vector<Grid3> grids = awkward_grids({18, 3, 2});
    for (std::int64_t width = 1; width <= 33; ++width) {
        grids.push_back({.size = {width, 1 + width % 2, 1 + width % 3 / 2},
                         .origin = {-170, -20, -30},
                         .step = {11, 60, 70},
                         .start = {0, width, -width}});
    }
    return grids;
}

/// A few full tiles, and some ragged ones.
Size tiles_and_edges(std::size_t dims) {
    return dims == 2 ? Size{70 + 49, 127, 1} : Size{19, 31, 31};
}

/// For the JIT's traversals, which go by the size of a cell and the shape of a tile.
std::vector<Grid3> large_grids(std::size_t dims) {
    std::vector<Grid3> grids = awkward_grids(dims == 2 ? Size{64, 64, 1} : Size{16, 16, 16});
    // Frequency × step runs from 1e-5 to 3.
    for (const double step : {0.001, 0.3, 1.0, 4.0, 9.0, 16.0, 35.0, 300.0}) {
        grids.push_back(around(0, {step, step, step}, tiles_and_edges(dims)));
    }
    for (const Size& thin : {Size{1, 70, 20}, Size{200, 1, 9}, Size{65, 17, 1}, Size{1, 1, 130},
                             Size{300, 1, 1}, Size{3, 130, 2}}) {
        grids.push_back(around(-80, {2, 2, 2}, thin));
    }
    Random random(dims);
    for (int i = 0; i < 16; ++i) {
        Grid3 grid{.origin = random.points(1, 1e5)[0]};
        const double scale = std::exp(random.between(-3, 3.5));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            grid.size[axis] = std::llround(random.between(1, dims == 2 ? 90 : 24));
            grid.step[axis] = scale * random.between(-1, 2);
        }
        grids.push_back(grid);
    }
    return grids;
}

std::string describe(const std::string& backend, const Grid3& grid) {
    using ::testing::PrintToString;
    std::ostringstream text;
    text << backend << ": size " << PrintToString(grid.size) << ", origin "
         << PrintToString(grid.origin) << ", step " << PrintToString(grid.step) << ", start "
         << PrintToString(grid.start);
    return text.str();
}

/// One test does all for a script, so that the JIT compiles it once.
class SameBits : public ::testing::TestWithParam<std::tuple<Script, std::size_t>> {
protected:
    static const Script& script() { return std::get<0>(GetParam()); }
    static std::size_t dims() { return std::get<1>(GetParam()); }

    static std::vector<float> fill(const Generator& generator, const Grid3& grid,
                                   const FillOptions& options = {.seed = seed, .threads = 1}) {
        return filled_in(dims(), generator, grid, options);
    }

    void compare_small_grids() const {
        for (const Grid3& grid : small_grids()) {
            const std::vector<float> expected = fill(backends_.front().generator, grid);
            for (const auto& [name, generator] : std::span(backends_).subspan(1)) {
                ASSERT_TRUE(same_bits(expected, fill(generator, grid))) << describe(name, grid);
            }
            if (script().in_every_layout) {
                ASSERT_NO_FATAL_FAILURE(compare_lists_and_single_samples(grid, expected));
            }
        }
    }

    void compare_lists_and_single_samples(const Grid3& grid,
                                          std::span<const float> expected) const {
        const std::vector<Point3> points = positions_in(dims(), grid);
        if (!std::ranges::all_of(points, [](const Point3& point) {
                return std::isfinite(point[0]) && std::isfinite(point[2]);
            })) {
            return;
        }
        for (const auto& [name, generator] : backends_) {
            ASSERT_TRUE(same_bits(expected, sampled_in(dims(), generator, points, {.seed = seed})))
                << "as a list on " << describe(name, grid);
            std::vector<float> singles;
            singles.reserve(points.size());
            for (const auto& [x, y, z] : points) {
                singles.push_back(dims() == 2 ? generator.sample(x, y, {.seed = seed})
                                              : generator.sample(x, y, z, {.seed = seed}));
            }
            ASSERT_TRUE(same_bits(expected, singles)) << "one by one on " << describe(name, grid);
        }
    }

    /// An interpreter treats all samples alike, whatever the grid, and has just been held to
    /// scalar. So the last but one, which is far quicker, can stand in for scalar here.
    void compare_large_grids() const {
        const auto& [name, generator] = backends_.back();
        std::uint64_t own_seed = seed;
        for (const Grid3& grid : large_grids(dims())) {
            const FillOptions options{.seed = ++own_seed, .threads = 1};
            ASSERT_TRUE(same_bits(fill(stand_in(), grid, options), fill(generator, grid, options)))
                << describe(name, grid);
        }
    }

    void compare_ways_to_fill() const {
        const Grid3 grid{
            .size = tiles_and_edges(dims()), .origin = {-0.7, -45.3, 1e6}, .step = {0.1, 2.9, 3.3}};
        const std::vector<float> expected = fill(stand_in(), grid);
        const auto& [name, generator] = backends_.back();
        ASSERT_TRUE(same_bits(expected, filled_in_pieces(generator, grid))) << name << " in pieces";
        {
            const GameFloatMode mode(FE_UPWARD);
            ASSERT_TRUE(
                same_bits(expected, fill(generator, grid, {.seed = seed, .parallel_threshold = 0})))
                << name << " on many threads, from another floating-point mode";
        }
        if (script().in_every_layout) {
            ASSERT_TRUE(
                same_bits(expected, sampled_in(dims(), generator, positions_in(dims(), grid),
                                               {.seed = seed, .parallel_threshold = 0})))
                << name << " as a list on many threads";
            const FillOptions coarse{.seed = seed, .lod = Lod{.spacing = 9}, .threads = 1};
            ASSERT_TRUE(same_bits(fill(stand_in(), grid, coarse), fill(generator, grid, coarse)))
                << name << " with level of detail";
        }
    }

private:
    [[nodiscard]] const Generator& stand_in() const {
        return backends_[std::max<std::size_t>(backends_.size(), 2) - 2].generator;
    }

    /// Cuts each axis in two by `start`, and writes the pieces into one buffer by strides.
    static std::vector<float> filled_in_pieces(const Generator& generator, const Grid3& whole) {
        std::vector<float> values(whole.buffer_size());
        const Size strides{1, whole.size[0], whole.size[0] * whole.size[1]};
        for (unsigned corner = 0; corner < 1U << dims(); ++corner) {
            Grid3 piece = whole;
            std::int64_t offset = 0;
            for (std::size_t axis = 0; axis < dims(); ++axis) {
                const std::int64_t cut = whole.size[axis] / 3;
                const bool is_second = (corner >> axis & 1) != 0;
                piece.start[axis] = is_second ? cut : 0;
                piece.size[axis] = is_second ? whole.size[axis] - cut : cut;
                offset += piece.start[axis] * strides[axis];
            }
            const std::span out = std::span(values).subspan(static_cast<std::size_t>(offset));
            if (dims() == 2) {
                Grid2 flat = without_z(piece);
                flat.strides = {strides[0], strides[1]};
                generator.fill(flat, out, {.seed = seed});
            } else {
                piece.strides = strides;
                generator.fill(piece, out, {.seed = seed});
            }
        }
        return values;
    }

    std::vector<NamedGenerator> backends_ = on_every_backend(compile(script().text));
};

TEST_P(SameBits, OnEveryBackend) {
    SCOPED_TRACE(script().text);
    compare_small_grids();
    compare_large_grids();
    compare_ways_to_fill();
}

auto in_2d_and_3d(const std::vector<Script>& scripts) {
    return ::testing::Combine(::testing::ValuesIn(scripts),
                              ::testing::Values(std::size_t{2}, std::size_t{3}));
}

std::string script_name(const ::testing::TestParamInfo<SameBits::ParamType>& info) {
    return std::get<0>(info.param).name + "_" + std::to_string(std::get<1>(info.param)) + "d";
}

INSTANTIATE_TEST_SUITE_P(Kernels, SameBits, in_2d_and_3d(kernel_scripts()), script_name);
INSTANTIATE_TEST_SUITE_P(Cellular, SameBits, in_2d_and_3d(cellular_scripts()), script_name);
INSTANTIATE_TEST_SUITE_P(Fractals, SameBits, in_2d_and_3d(fractal_scripts()), script_name);
INSTANTIATE_TEST_SUITE_P(Domains, SameBits, in_2d_and_3d(domain_scripts()), script_name);
INSTANTIATE_TEST_SUITE_P(Gradients, SameBits, in_2d_and_3d(gradient_scripts()), script_name);
INSTANTIATE_TEST_SUITE_P(FourDims, SameBits, in_2d_and_3d(scripts_in_4d()), script_name);

// The literals and the constant angle round at compile time, the parameters once in each fill, and
// the rest in each sample. Half of the samples are denormal.
constexpr const char* sensitive_script = R"(
    param third = 0.3333333333333333
    param tiny = 1e-40
    let n = rotate(fbm(simplex(frequency: 0.1 / 3)), 0.7) * (third * 0.1)
    output o = if n > 0 then n * f32(tiny) + f32(1e-20) * f32(1e-22) else n / 3)";

TEST(FloatMode, NeitherChangesTheBitsNorIsChanged) {
    const Grid3 grid{.size = {70, 70, 1}, .origin = {-0.3, 0.7, 0}, .step = {0.7, 0.9, 1}};
    const std::vector<Point3> points = positions_in(2, grid);
    const std::vector<float> expected =
        filled_in(2, on_every_backend(compile(sensitive_script)).front().generator, grid);
    const auto denormal = std::ranges::find_if(
        expected, [](float value) { return std::fpclassify(value) == FP_SUBNORMAL; });
    ASSERT_NE(denormal, expected.end());
    const Point3 denormal_at = points[static_cast<std::size_t>(denormal - expected.begin())];

    for (const int rounding : {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}) {
        const GameFloatMode mode(rounding);
        for (const auto& [name, generator] : on_every_backend(compile(sensitive_script))) {
            SCOPED_TRACE(name + ", rounding mode " + std::to_string(rounding));
            for (const int threads : {1, 0}) {
                const FillOptions options{.threads = threads, .parallel_threshold = 0};
                EXPECT_TRUE(same_bits(expected, filled_in(2, generator, grid, options)));
                EXPECT_TRUE(same_bits(expected, sampled_in(2, generator, points, options)));
            }
            const float single = generator.sample(denormal_at[0], denormal_at[1]);
            EXPECT_TRUE(same_bits({&*denormal, 1}, {&single, 1}));
            EXPECT_THROW((void)generator.sample(0, 0, {.parameters = {{"none", 1}}}), Error);
            EXPECT_TRUE(mode.is_in_force());
        }
        EXPECT_THROW((void)compile("1 +"), ScriptError);
        EXPECT_TRUE(mode.is_in_force());
    }
}

}  // namespace
}  // namespace noisec::test
