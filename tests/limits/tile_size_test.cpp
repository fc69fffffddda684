// A fill is cut into smaller tiles where usual ones would take too long to cancel, or too much
// memory to stage.

#include <algorithm>

#include <gmock/gmock.h>

#include "runtime/backend/backend.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/system.hpp"

namespace noisec::test {
namespace {

/// Stands in for the JIT, and notes the largest tile that its kernels are given.
class TileWatcher final : public Backend {
public:
    int largest = 0;

    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> /*plan*/,
                                              Layout /*layout*/) override {
        return std::make_shared<Kernel>(largest);
    }

private:
    class Kernel final : public TileKernel {
    public:
        explicit Kernel(int& largest) : largest_(largest) {}
        [[nodiscard]] BackendKind backend() const override { return BackendKind::jit; }
        [[nodiscard]] std::size_t scratch_bytes() const override { return 0; }
        void run(const Tile& tile) const override {
            largest_ = std::max(largest_, tile.size[0] * tile.size[1] * tile.size[2]);
        }

    private:
        int& largest_;
    };
};

/// Remainders of denormal numbers, which are the slowest work that a script can ask for.
Program slow_program(int remainders) {
    return compile("fn f() { var v = x for i in range(" + std::to_string(remainders) +
                   ") { v = v % (y + 1e-310) } return v }\n"
                   "fbm(fbm(f() + simplex(), octaves: 32), octaves: 32)");
}

const FillOptions watched{.threads = 1, .progress = [](double /*done*/) {}};

int largest_tile(const Program& program, const std::function<void(const Generator&)>& fill) {
    const auto watcher = std::make_shared<TileWatcher>();
    fill(Engine(watcher).load(program, {.backend = BackendKind::jit}));
    return watcher->largest;
}

int largest_tile(const Program& program, const FillOptions& options) {
    return largest_tile(program, [&](const Generator& generator) {
        filled(generator, Grid2{.size = {128, 128}}, options);
    });
}

TEST(TileSize, IsSmallForASlowScriptThatCanBeCancelled) {
    const Program slow = slow_program(800);
    EXPECT_LE(largest_tile(slow, watched), 16);
    std::vector<float> values(1000);
    const auto list = [&](const Generator& generator) {
        generator.sample(std::vector<Point3>(values.size()), values, watched);
    };
    EXPECT_LE(largest_tile(slow, list), 16);
}

TEST(TileSize, IsUsualForOtherFills) {
    EXPECT_EQ(largest_tile(slow_program(800), FillOptions{.threads = 1}), max_tile_samples);
    for (const char* name : {"island.noise", "planet.noise"}) {
        EXPECT_EQ(largest_tile(compile_example(name), watched), max_tile_samples) << name;
    }
}

TEST(TileSize, ChangesNoBit) {
    const Grid3 grid{.size = {19, 3, 2}, .origin = {0.3, 7, 9}, .strides = {{2, 40, 200}}};
    const std::vector<Point2> points{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 10}, {11, 12}, {13, 14}};
    for (const int remainders : {10, 100}) {
        for (const auto& [name, generator] : on_every_backend(slow_program(remainders))) {
            EXPECT_TRUE(same_bits(filled(generator, grid), filled(generator, grid, watched)))
                << name;
            std::vector<float> whole(points.size());
            std::vector<float> cut(points.size());
            generator.sample(points, whole);
            generator.sample(points, cut, watched);
            EXPECT_TRUE(same_bits(whole, cut)) << name;
        }
    }
}

TEST(TileSize, KeepsTheMemoryOfManyOutputsSmall) {
    constexpr std::size_t count = 10'000;
    const Grid2 strided{.size = {40, 9}, .strides = {{2, 80}}};
    std::string script;
    std::vector<std::string> names;
    std::vector<std::vector<float>> values(count, std::vector<float>(strided.buffer_size()));
    for (std::size_t i = 0; i < count; ++i) {
        names.push_back("o" + std::to_string(i));
        script += "output " + names.back() + " = x + " + std::to_string(i) + " * y\n";
    }
    const std::vector<std::span<float>> buffers(values.begin(), values.end());
    const Generator generator = interpreted(compile(script), names);
    generator.prepare(2);

    const std::size_t before = heap_bytes();
    generator.fill(Grid2{.size = {1, 1}}, buffers, {.threads = 1});
    generator.fill(strided, buffers, {.threads = 1});
    EXPECT_LE(heap_bytes(), before + (std::size_t{24} << 20));
    for (std::size_t i = 0; i < count; ++i) {
        ASSERT_EQ(values[i][2 * 39 + 80 * 8], 39 + 8 * i);
    }
}

}  // namespace
}  // namespace noisec::test
