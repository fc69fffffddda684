// The drivers of `interpolate`, `over_cells` and `surface` against `scalar`, which follows their
// definitions, in each way that a driver can go through a tile.

#include <cmath>

#include <gtest/gtest.h>

#include "noisec/noisec.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

struct Case {
    const char* name;
    const char* field;
};

constexpr const char* common = R"(
    param map: image = 0.25 in [0, 1]
    param rock: volume = -1
    let n = simplex(0.05) + perlin(0.03)
    let ground = 10 * flat(perlin(0.04)) - y + 6 * simplex(0.1)
    output f = )";

constexpr auto cases = std::to_array<Case>({
    {"Linear", "interpolate(n, x: 4, y: 8, z: 4)"},
    {"OddSteps", "interpolate(n + value(0.2), x: 0.7, y: 3.1, z: 11)"},
    {"Cubic", "interpolate(n + cellular(0.1), 5, filter: cubic)"},
    {"Constant", "interpolate(cell_id(0.1) >> 8, 3, filter: constant)"},
    {"OneAxis", "interpolate(n, y: 8)"},
    {"Wide", "interpolate(x * y + f64(n), 4)"},
    {"Vector", "length(interpolate(warp_offset(frequency: 0.05), 4))"},
    {"Nested", "interpolate(n + interpolate(perlin(0.01) + flat(interpolate(n, 9)), 16), 4)"},
    {"Moved", "translate(scale(interpolate(n, 4), -1.5), 3, 4, 5) + flat(interpolate(n, 6))"},
    {"Sliced", "at(interpolate(n, 4), 1.5, x, y) + at(interpolate(n, 4), y, x)"},
    {"InAFractal", "fbm(interpolate(n, 8), octaves: 3)"},
    {"Warped", "warp(interpolate(n, 8), amplitude: 9, frequency: 0.04)"},
    {"Guarded", "if y > 20 then interpolate(n, 4) else 0"},
    {"Blend", "over_cells([n, perlin(0.1), 3][site_id % 3], frequency: 1 / 60)"},
    {"Sum",
     "over_cells(reseed(n, site_id) * f32(length(p - site)), frequency: 1 / 7, combine: sum, "
     "radius: 0.8)"},
    {"Extremes",
     "max(-9, over_cells(site.x - x, frequency: 0.05, combine: max, radius: 0.5)) + "
     "flat(over_cells(n, combine: min, radius: 1.5))"},
    {"WarpedCells",
     "warp(over_cells(at(n, site) + n, frequency: 0.03, width: 0.5), amplitude: 9, frequency: "
     "0.04)"},
    {"TiledCells", "tile(over_cells(site.x + n, frequency: 0.05), x: 40, y: 60)"},
    {"CellsInALattice", "interpolate(flat(over_cells(at(n, site), frequency: 0.03)) + n, 4)"},
    {"LatticeInCells", "flat(over_cells(interpolate(reseed(n, site_id), 4), frequency: 0.02))"},
    {"Surface", "surface(ground, top: 150, bottom: -20)"},
    {"Refined", "surface(ground > 1, top: 9, bottom: -5, step: 2.5, refine: 4)"},
    {"SurfaceOfALattice",
     "surface(interpolate(ground, x: 4, y: 8, z: 4), top: 140, bottom: -20, step: 4)"},
    {"WarpedSurface", "warp(surface(ground, top: 20, bottom: -20, step: 2), amplitude: 9)"},
    {"Image", "pixels(map) + scale(pixels(map, filter: cubic, edge: mirror), 3)"},
    {"Volume",
     "at(pixels(rock, edge: default) + pixels(rock, filter: constant, edge: repeat), x, y, 2.5)"},
    {"AtCenters", "at(fbm(n), cell_center(0.04)) + n"},
    {"AtFineCenters", "at(n, cell_center(3.1, points: poisson, rank: 2))"},
    {"TypesAtCenters",
     "at(cell_id(0.3) >> 8, cell_center(0.05)) + (if at(n, cell_center(0.05)) > 0 then x else "
     "at(x * f64(n), cell_center(0.05)))"},
    {"AtFlatAndWarpedCenters",
     "flat(at(n, cell_center(0.03))) + warp(at(n, cell_center(0.06)), amplitude: 9, frequency: "
     "0.04)"},
    {"RegionsAtCenters",
     "at(interpolate(n, 4) + at(n, cell_center(0.01)) + pixels(map), cell_center(0.05))"},
    {"CentersInRegions",
     "fbm(at(n, cell_center(0.03)), octaves: 2) + interpolate(at(n, cell_center(0.05)), 4) + "
     "over_cells(at(reseed(n, site_id), cell_center(0.1)), frequency: 0.02)"},
    {"GuardedCenters",
     "if y > 20 then at(n, cell_center(0.05)) else min(at(n, cell_center(0.1)), y)"},
    {"Ranks", "cell_center(0.1, rank: 3).x + interpolate(cellular(0.1, distance: chebyshev), 2)"},
});

class Drivers : public ::testing::TestWithParam<Case> {
protected:
    Drivers() {
        for (std::size_t i = 0; i < bytes_.size(); ++i) {
            bytes_[i] = static_cast<std::uint8_t>(i * i * 7);
            floats_[i] = i % 50 == 7 ? NAN : static_cast<float>(bytes_[i]) - 99;
        }
    }

    template <std::size_t Dims>
    void compare(const Grid<Dims>& grid) {
        std::vector<Point<Dims>> points(37);
        for (std::size_t i = 0; i < points.size() * Dims; ++i) {
            points[i / Dims][i % Dims] =
                grid.origin[i % Dims] + static_cast<double>(i * i % 23) * grid.step[i % Dims];
        }
        const auto samples_of = [&](const Generator& generator) {
            std::vector<float> values = filled(generator, grid, options_);
            values.resize(values.size() + points.size());
            generator.sample(std::span<const Point<Dims>>(points),
                             std::span(values).last(points.size()), options_);
            values.push_back(Dims == 2 ? generator.sample(points[9][0], points[9][1], options_)
                                       : generator.sample(points[9][0], points[9][1],
                                                          points[9][Dims - 1], options_));
            return values;
        };
        const std::vector<float> expected = samples_of(generators_[0].generator);
        for (const auto& [name, generator] : std::span(generators_).subspan(1)) {
            EXPECT_TRUE(same_bits(expected, samples_of(generator)))
                << name << ", " << Dims << "D from " << grid.origin[0];
        }
        const Range range = generators_[0].generator.range(grid, options_);
        for (const float value : std::span(expected).first(grid.buffer_size())) {
            ASSERT_TRUE(value >= range.min && value <= range.max)
                << value << " is outside " << range.min << " to " << range.max;
        }
    }

private:
    std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(1200);
    std::vector<float> floats_ = std::vector<float>(1200);
    FillOptions options_{.seed = 5,
                         .data = {{"map", Pixels::image(bytes_, {40, 30}, {-3, 2})},
                                  {"rock", Pixels::volume(floats_, {20, 10, 6})}}};
    std::vector<NamedGenerator> generators_ =
        on_every_backend(Program::load(compile(std::string(common) + GetParam().field).save()));
};

TEST_P(Drivers, GiveTheBitsOfTheDefinitions) {
    compare(Grid2{.size = {70, 67}, .origin = {-9.5, -3}});
    compare(Grid2{.size = {9, 7}, .origin = {1e5, 77}, .step = {-301, 47.3}});
    compare(Grid3{.size = {18, 37, 5}, .origin = {-2, -7, 3}});
    compare(Grid3{.size = {5, 6, 4}, .origin = {16, 0, -8}, .step = {4, 8, 4}});
}

INSTANTIATE_TEST_SUITE_P(Regions, Drivers, ::testing::ValuesIn(cases),
                         [](const auto& own) { return own.param.name; });

}  // namespace
}  // namespace noisec::test
