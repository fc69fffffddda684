// The choices that generated code makes as it runs. Every fill is also held to the bits of
// `scalar`.

#include <algorithm>
#include <cstring>
#include <utility>

#include "compiler/backends/llvm/jit.hpp"
#include "compiler/schedule/traversals/path_counters.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

using loops::Path;
using loops::PathCounters;
using enum Path;

struct Counts {
    std::array<i32, PathCounters::bytes / sizeof(i32)> by_path{};

    i32 operator[](Path path) const { return by_path.at(static_cast<std::size_t>(path)); }
};

/// Adds up the counters of each tile. Only one thread may fill.
class CountingKernel final : public TileKernel {
public:
    CountingKernel(std::shared_ptr<const TileKernel> kernel, Counts& counts)
        : kernel_(std::move(kernel)), counts_(counts) {}

    [[nodiscard]] BackendKind backend() const override { return kernel_->backend(); }
    [[nodiscard]] std::size_t scratch_bytes() const override { return kernel_->scratch_bytes(); }
    [[nodiscard]] bool needs_spans() const override { return kernel_->needs_spans(); }

    [[nodiscard]] int lanes() const override { return kernel_->lanes(); }

    void run(const Tile& tile) const override {
        std::memcpy(tile.scratch, counts_.by_path.data(), PathCounters::bytes);
        kernel_->run(tile);
        std::memcpy(counts_.by_path.data(), tile.scratch, PathCounters::bytes);
    }

private:
    std::shared_ptr<const TileKernel> kernel_;
    Counts& counts_;
};

class CountingJit final : public Backend {
public:
    explicit CountingJit(const loops::ScheduleOptions& options)
        : jit_(jit_with(std::nullopt, {options, true})) {}

    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                              Layout layout) override {
        return std::make_shared<CountingKernel>(jit_->compile(std::move(plan), layout), counts);
    }

    Counts counts;

private:
    std::shared_ptr<Backend> jit_;
};

class Counted {
public:
    explicit Counted(const std::string& script, const loops::ScheduleOptions& options = {})
        : program_(compile(script)),
          jit_(std::make_shared<CountingJit>(options)),
          generator_(Engine(jit_).load(program_, {.backend = BackendKind::jit})),
          scalar_(engine().load(program_, {.backend = BackendKind::scalar})) {}

    /// Fills one whole tile.
    Counts tile(std::size_t dims, double step) {
        const std::int64_t side = dims == 2 ? 64 : 16;
        return fill(
            dims,
            {.size = {side, side, side}, .origin = {0.25, 0.25, 0.25}, .step = {step, step, step}});
    }

    Counts fill(std::size_t dims, const Grid3& grid) {
        EXPECT_TRUE(same_bits(filled_in(dims, scalar_, grid),
                              filled_in(dims, generator_, grid, {.threads = 1})));
        return std::exchange(jit_->counts, {});
    }

    Counts list(std::span<const Point3> points) {
        EXPECT_TRUE(same_bits(sampled_in(2, scalar_, points),
                              sampled_in(2, generator_, points, {.threads = 1})));
        return std::exchange(jit_->counts, {});
    }

private:
    Program program_;
    std::shared_ptr<CountingJit> jit_;
    Generator generator_;
    Generator scalar_;
};

class Paths : public testing::Test {
protected:
    void SetUp() override {
        if (!jit()) {
            GTEST_SKIP() << "built without the JIT";
        }
    }
};

/// That one tile took the first path, and not the second.
void expect_only(const Counts& counts, Path taken, Path other) {
    EXPECT_GT(counts[taken], 0);
    EXPECT_EQ(counts[other], 0);
}

TEST_F(Paths, SimplexGoesVertexByVertexUnlessSamplesAreFarApart) {
    Counted simplex("simplex(0.01) + 1");
    for (const std::size_t dims : {2U, 3U}) {
        SCOPED_TRACE(dims);
        expect_only(simplex.tile(dims, 1), vertex_major, sample_by_sample);
        expect_only(simplex.tile(dims, -1), vertex_major, sample_by_sample);
        expect_only(simplex.tile(dims, 300), sample_by_sample, vertex_major);
    }
}

TEST_F(Paths, AFieldOfACellsCenterIsComputedOnlyWhereTheCenterChanges) {
    // Where its samples share a cell, `perlin` counts each vector that it computes.
    const i32 at_samples = Counted("rotate(perlin(1e-6), 0.5)").tile(2, 1)[shared_corners];
    const i32 at_centers =
        Counted("at(perlin(1e-6), cell_center(0.01))").tile(2, 1)[shared_corners];
    EXPECT_GT(at_centers, 0);
    EXPECT_LT(at_centers, at_samples / 10);
}

TEST_F(Paths, TheRowsOfAMeshAreCutIntoBlocks) {
    const auto mesh = [](std::size_t width, std::size_t count) {
        std::vector<Point3> points;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = i / width;
            points.push_back({static_cast<double>(i % width), static_cast<double>(row), 0});
        }
        return points;
    };
    // Eight vectors of one row would reach too many vertices.
    Counted simplex("simplex(0.03) + 1");
    expect_only(simplex.list(mesh(256, 4096)), warped_blocks, scattered);
    expect_only(simplex.list(mesh(4096, 4096)), scattered, warped_blocks);
    // With ends of rows, rows that make no band, and part of a row.
    for (const std::size_t width : {32U, 33U, 47U, 65U, 130U}) {
        EXPECT_GT(simplex.list(mesh(width, width * 75 + 9))[warped_blocks], 0) << width;
    }
}

TEST_F(Paths, EachOctaveChoosesForItself) {
    const Counts counts = Counted("fbm(simplex(0.002), octaves: 4, lacunarity: 16)").tile(2, 1);
    EXPECT_EQ(counts[vertex_major], 2);
    EXPECT_EQ(counts[sample_by_sample], 2);
}

TEST_F(Paths, PositionsThatTurnBackAreTakenSampleBySample) {
    expect_only(Counted("at(simplex(0.01), abs(x - 30), y) + 1").tile(2, 1), sample_by_sample,
                vertex_major);
}

TEST_F(Paths, WarpedSimplexGoesVertexByVertexWhileItsBlocksAreCompact) {
    Counted rotated("rotate(simplex(0.005), 30)");
    for (const std::size_t dims : {2U, 3U}) {
        SCOPED_TRACE(dims);
        expect_only(rotated.tile(dims, 1), warped_blocks, scattered);
        expect_only(rotated.tile(dims, 300), scattered, warped_blocks);
    }
}

TEST_F(Paths, AListGoesVertexByVertexIfItsPointsAreClose) {
    Counted simplex("simplex(0.01)");
    expect_only(simplex.list(Random(1).points(512, 5)), warped_blocks, scattered);
    expect_only(simplex.list(Random(1).points(512, 5000)), scattered, warped_blocks);
}

TEST_F(Paths, RotatedInterpolatedNoiseSharesTheCornersOfVectorsInOneCell) {
    for (const char* script : {"rotate(perlin(0.01), 1)", "rotate(tile(value(0.01), x: 300), 1)",
                               "rotate(warp(x, kind: grid), 1)"}) {
        Counted rotated(script);
        for (const std::size_t dims : {2U, 3U}) {
            SCOPED_TRACE(std::string(script) + " in " + std::to_string(dims) + "D");
            EXPECT_GE(rotated.tile(dims, 0.1)[shared_corners], 200);
            EXPECT_GT(rotated.tile(dims, 3)[shared_corners], 0);
            EXPECT_EQ(rotated.tile(dims, 300)[shared_corners], 0);
        }
    }
}

TEST_F(Paths, CellularMeasuresFewPointsUnlessSamplesAreFarApart) {
    Counted cellular("cellular(1 / 256) + 1");
    for (const std::size_t dims : {2U, 3U}) {
        SCOPED_TRACE(dims);
        const Counts fine = cellular.tile(dims, 1);
        expect_only(fine, culled_points, sample_by_sample);
        EXPECT_GE(fine[kept_point], 1);
        EXPECT_LE(fine[kept_point], 4);
        expect_only(cellular.tile(dims, 1000), sample_by_sample, culled_points);
    }
}

TEST_F(Paths, InterpolatedNoiseHashesOnceForEachCell) {
    Counted perlin("perlin(1 / 64) + 1");
    for (const std::size_t dims : {2U, 3U}) {
        // A cell is 64 samples long, and then only one. The lattice's corner may be anywhere.
        const i32 rows = dims == 2 ? 64 : 16 * 16;
        const i32 columns = perlin.tile(dims, 64)[cell_run] / rows;
        EXPECT_GE(columns, 1);
        EXPECT_LE(perlin.tile(dims, 1)[cell_run], columns * (dims == 2 ? 2 : 4));
    }
}

TEST_F(Paths, TheLastOctaveWritesTheOutputIfRowsAreWholeVectors) {
    Counted fractal("fbm(value(), octaves: 3)");
    EXPECT_EQ(fractal.fill(2, {.size = {64, 5, 1}})[direct_output], 1);
    EXPECT_EQ(fractal.fill(2, {.size = {63, 5, 1}})[direct_output], 0);
}

TEST_F(Paths, ATileSkipsASourceThatItDoesNotNeed) {
    Counted half("if x > 0 then value() else 0");
    EXPECT_GT(half.tile(2, 1)[cell_run], 0);
    EXPECT_EQ(half.fill(2, {.size = {64, 64, 1}, .origin = {-100, 0, 0}})[cell_run], 0);
}

TEST_F(Paths, AComparisonComputesOnlyTheOctavesThatCanChangeIt) {
    Counted world("24 * fbm(simplex(0.005), octaves: 5) - y > 0");
    const auto octaves = [&](double bottom) {
        const Counts counts = world.fill(3, {.size = {16, 16, 16}, .origin = {0, bottom, 0}});
        return counts[vertex_major] + counts[sample_by_sample];
    };
    EXPECT_EQ(octaves(25), 0);
    EXPECT_EQ(octaves(-40), 0);
    EXPECT_THAT(octaves(20), testing::AllOf(testing::Ge(1), testing::Le(2)));
    EXPECT_EQ(octaves(-8), 5);
}

TEST_F(Paths, AnOctavePassesOverTheBlocksThatAreSettled) {
    Counted world("fbm(simplex(0.01), octaves: 3) > 0");
    for (const double step : {1.0, 50.0}) {
        // Sixteen lanes that lay far apart would hardly ever all be settled.
        const Counts caves = world.fill(3, {.size = {64, 64, 16}, .step = {1, step, step}});
        EXPECT_EQ(caves[step == 1 ? sample_by_sample : vertex_major], 0);
        EXPECT_GT(caves[unneeded], 0) << step;
    }
}

TEST_F(Paths, AFaceFillsItsLanesIfItIsTheFirstGrid) {
    const Grid3 face{.size = {1, 64, 64}, .step = {0.001, 0.001, 0.001}};
    EXPECT_EQ(Counted("simplex() + 1").fill(3, face)[vertex_major], 1);
    Counted cube_first("simplex() + 1");
    (void)cube_first.tile(3, 1);
    EXPECT_EQ(cube_first.fill(3, face)[vertex_major], 16);
}

TEST_F(Paths, AColumnComputesItsMapOnce) {
    Counted world("flat(simplex(0.002)) - y");
    EXPECT_EQ(world.fill(3, {.size = {16, 384, 16}})[vertex_major], 1);
    EXPECT_EQ(world.fill(3, {.size = {100, 70, 50}})[vertex_major], 2);
    // A second fill keeps nothing of the first.
    EXPECT_EQ(world.fill(3, {.size = {16, 384, 16}, .origin = {500, 0, 0}})[vertex_major], 1);
}

TEST_F(Paths, ATileHighInTheSkyComputesNoMap) {
    Counted world("30 * flat(simplex(0.002)) - y + perlin() > 0");
    const Counts counts = world.fill(3, {.size = {16, 16, 16}, .origin = {0, 32, 0}});
    EXPECT_EQ(counts[vertex_major] + counts[cell_run], 0);
}

TEST_F(Paths, EdgesPoissonPointsAndCentresAreCulled) {
    for (const char* script :
         {"cellular(0.01, returns: edge)",
          "cellular(0.01, returns: edge, distance: euclidean_squared, jitter: 0)",
          "cellular(0.01, points: poisson)",
          "cellular(0.01, points: poisson, returns: f3, distance: manhattan)",
          "cell_center(0.01).y", "cell_center(0.01, points: poisson).x", "cell_id(0.01) & 255"}) {
        Counted cells(script);
        for (const std::size_t dims : {2U, 3U}) {
            SCOPED_TRACE(std::string(script) + " in " + std::to_string(dims) + "D");
            EXPECT_GT(cells.tile(dims, 1)[culled_points], 0);
            EXPECT_EQ(cells.tile(dims, 1000)[culled_points], 0);
            for (const double step : {0.02, 0.7, -2.0, 3.5, 7.0, 14.0}) {
                (void)cells.fill(dims, {.size = {70, dims == 2 ? 150 : 21, 10},
                                        .origin = {step * 1e3, -4e9, 77},
                                        .step = {step, step, step}});
            }
        }
    }
}

TEST_F(Paths, LongFusedSweepsGiveTheSameBits) {
    for (const char* script : {"ridged(simplex(), octaves: 3, weighted_strength: 0.5)",
                               "fbm(value() * white(), octaves: 3) + ping_pong(white())"}) {
        SCOPED_TRACE(script);
        Counted fused(script, {.max_fused_steps = 100});
        (void)fused.tile(2, 1);
        (void)fused.fill(2, {.size = {37, 9, 1}, .step = {90, 90, 90}});
    }
}

}  // namespace
}  // namespace noisec::test
