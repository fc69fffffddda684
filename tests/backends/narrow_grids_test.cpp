#include "runtime/fill/margin.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

std::optional<Margin> margin_at(int lanes, const Grid3::Indices& size) {
    return margin_of(checked_volume(Grid3{.size = size}), lanes, {true, true, 11});
}

TEST(NarrowGrids, HaveAMarginWhereManyLanesWouldBeEmpty) {
    for (const int lanes : {8, 16}) {
        EXPECT_EQ(margin_at(lanes, {17, 17, 17}).value_or(Margin{}).first, 16);
        EXPECT_EQ(margin_at(lanes, {34, 34, 34}).value_or(Margin{}).first, 32);
        EXPECT_TRUE(margin_at(lanes, {1, 65, 65}));
        EXPECT_EQ(margin_at(lanes, {1, 256, 1}).value_or(Margin{}).layout, Layout::points);
        for (const Grid3::Indices size :
             {Grid3::Indices{16, 16, 16}, {31, 31, 31}, {257, 9, 9}, {17, 17, 1}, {1, 2, 2}}) {
            EXPECT_FALSE(margin_at(lanes, size)) << size[0];
        }
    }
}

TEST(NarrowGrids, GiveTheBitsOfScalar) {
    for (const char* script :
         {"fbm(simplex(0.02))", "9 * flat(perlin()) - y + 5 * fbm(perlin(0.03)) > 0",
          "output u: u8 = 99 + 90 * warp(simplex())\noutput v = gradient(value())"}) {
        const Program program = compile(script);
        for (const Output& output : program.outputs()) {
            const std::vector<NamedGenerator> backends = on_every_backend(program, {output.name});
            for (const auto& [name, generator] : backends) {
                generator.prepare(3, Layout::narrow);
            }
            for (const Grid3& grid :
                 std::vector<Grid3>{{.size = {17, 17, 17}},
                                    {.size = {5, 49, 5}, .origin = {3, -20, 9}, .step = {4, 1, -4}},
                                    {.size = {1, 65, 67}, .start = {9, -30, 7}},
                                    {.size = {1, 600, 1}},
                                    {.size = {18, 70, 9}, .strides = Grid3::Indices{800, 1, 75}}}) {
                const auto fill = [&](const Generator& generator) {
                    std::vector<float> values(grid.buffer_size() *
                                              static_cast<std::size_t>(output.components(3)));
                    generator.fill(grid, values, {.threads = 2, .parallel_threshold = 1});
                    return values;
                };
                const std::vector<float> expected = fill(backends[0].generator);
                for (const auto& [name, generator] : std::span(backends).subspan(1)) {
                    EXPECT_TRUE(same_bits(expected, fill(generator)))
                        << script << " on " << name << ", " << grid.size[0] << " wide";
                }
            }
        }
    }
}

}  // namespace
}  // namespace noisec::test
