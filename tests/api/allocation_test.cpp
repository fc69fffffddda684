#include <functional>

#include "tests/api/fake_jit.hpp"
#include "tests/api/terrain.hpp"
#include "tests/support/counted_allocations.hpp"

namespace noisec::test {
namespace {

TEST(Allocation, IsCounted) {
    EXPECT_GT(allocations_in([] { (void)compile("simplex()"); }), 0);
}

TEST(Allocation, NoneInFillsAfterTheFirst) {
    const FillOptions plain{.threads = 1};
    const FillOptions changed{
        .seed = 99,
        .parameters = {{"octaves", 8}, {"ruggedness", 1}, {"wavelength_of_the_hills", 7}},
        .lod = Lod{.cull_layers = true},
        .threads = 1};
    std::vector<float> height(40'000);
    std::vector<float> density(40'000);
    for (const NamedGenerator& backend : on_every_backend(terrain(), {"height", "density"})) {
        const Generator& generator = backend.generator;
        generator.fill(Grid3{.size = {1, 1, 1}}, {height, density}, plain);
        const std::function<void()> fills = [&] {
            generator.fill(Grid3::chunk({-3, 1, 8}, 32), {height, density}, plain);
            generator.fill(Grid3::chunk({9, 9, 9}, 16, 0.01), {height, density}, changed);
            generator.fill(Grid3{.size = {9, 9, 9}, .step = {50, 50, 50}, .strides = {{81, 9, 1}}},
                           {height, density}, changed);
        };
        EXPECT_EQ(allocations_in(fills), 0) << backend.name;
    }
}

TEST(Allocation, NoneAcrossTheSwitchToTheJit) {
    const auto fake = std::make_shared<FakeJit>();
    fake->hold();
    const Generator generator = Engine(fake).load(terrain(), {{"density"}});
    const Grid3 chunk = Grid3::chunk({-3, 0, 8}, 32);
    std::vector<float> density(chunk.buffer_size());
    generator.fill(chunk, density, {.threads = 1});
    const std::function<void()> fills = [&] {
        generator.fill(chunk, density, {.threads = 1});
        fake->release();
        await_switch(generator, 3);
        generator.fill(chunk, density, {.threads = 1});
    };
    EXPECT_EQ(allocations_in(fills), 0);
}

TEST(Allocation, NoneInListsAndSingleSamplesAfterTheFirst) {
    const FillOptions options{
        .parameters = {{"wavelength_of_the_hills", 7}}, .lod = Lod{.spacing = 1}, .threads = 1};
    const std::vector<Point2> points(20'000, {3, 4});
    std::vector<float> values(points.size());
    for (const NamedGenerator& backend : on_every_backend(terrain())) {
        const Generator& generator = backend.generator;
        generator.sample(std::span(points).first(1), values);
        values[0] = generator.sample(0, 0);
        const std::function<void()> samples = [&] {
            generator.sample(points, values, options);
            values[0] = generator.sample(3, 4, options);
            values[2] = generator.sample(5, 6);
        };
        EXPECT_EQ(allocations_in(samples), 0) << backend.name;
        EXPECT_EQ(values[0], values[1]) << backend.name;
    }
}

}  // namespace
}  // namespace noisec::test
