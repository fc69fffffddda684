#include <array>
#include <bit>
#include <functional>
#include <map>

#include "tests/modules/fields.hpp"

namespace noisec::test {
namespace {

const std::string land = "fbm(simplex(1 / 400), octaves: 8)";

/// For each position on the sphere, to the bit, the number of faces that have a sample there.
std::map<std::array<std::uint64_t, 3>, int> cube_samples(std::int64_t size, bool equal_angles) {
    const Generator generator = interpreted(with_modules(
        "param face: i32 = 0 param size = 1 param equal_angles = true\n"
        "output position: f64 = planet.cube_face(p, 6371.3, face, size, equal_angles)"));
    const Grid2 grid{.size = {size + 1, size + 1}};
    std::map<std::array<std::uint64_t, 3>, int> faces;
    for (int face = 0; face < 6; ++face) {
        std::vector<double> positions(3 * grid.buffer_size());
        generator.fill(grid, positions,
                       {.parameters = {{"face", face},
                                       {"size", static_cast<double>(size)},
                                       {"equal_angles", equal_angles ? 1 : 0}}});
        for (std::size_t i = 0; i < positions.size(); i += 3) {
            const Point3 position{positions[i], positions[i + 1], positions[i + 2]};
            EXPECT_NEAR(std::hypot(position[0], position[1], position[2]), 6371.3, 1e-9);
            ++faces[std::bit_cast<std::array<std::uint64_t, 3>>(position)];
        }
    }
    return faces;
}

TEST(CubeFace, SharesEverySampleOfItsEdgesToTheBit) {
    for (const bool equal_angles : {true, false}) {
        for (const std::int64_t size : {16, 21, 30}) {
            std::map<int, std::int64_t> shared_by;
            for (const auto& [position, faces] : cube_samples(size, equal_angles)) {
                ++shared_by[faces];
            }
            const std::map<int, std::int64_t> expected{
                {1, 6 * (size - 1) * (size - 1)}, {2, 12 * (size - 1)}, {3, 8}};
            EXPECT_EQ(shared_by, expected) << size << ", " << equal_angles;
        }
    }
}

TEST(CubeFace, IsNotMirrored) {
    const Generator is_outward = interpreted(with_modules(R"(
        param face: i32 = 0
        let here = planet.cube_face(p, 1, face, 8)
        let right = translate(here, x: -1) - here
        let up = translate(here, y: 1) - here
        output is_outward = dot(cross(right, up), here) > 0)"));
    for (int face = 0; face < 6; ++face) {
        const FillOptions options{.parameters = {{"face", face}}};
        EXPECT_EQ(mean(filled(is_outward, Grid2{.size = {8, 8}}, options)), 1) << face;
    }
}

TEST(Equirectangular, WrapsExactlyAndIsOnePointAtEachPole) {
    const Generator map = field("planet.equirectangular(" + land + ", 1000, width: 90)");
    EXPECT_TRUE(same_bits(filled(map, Grid2{.size = {90, 46}}),
                          filled(map, Grid2{.size = {90, 46}, .start = {-90'000, 0}})));
    for (const double pole : {0.0, 45.0}) {
        EXPECT_LT(largest_step(filled(map, Grid2{.size = {90, 1}, .origin = {0, pole}})), 1e-6);
    }
    const Grid2 seam{.size = {100, 1}, .origin = {89.995, 20}, .step = {1e-4, 1}};
    EXPECT_LT(largest_step(filled(map, seam)), 1e-3);
}

TEST(PlanetMaps, KnowTheSpacingOnTheGround) {
    for (const std::string map :
         {"planet.equirectangular(F, 1000, width: 512)", "planet.equirectangular(F, 1000)",
          "planet.cube_face(F, 1000, 2, size: 128)", "planet.cube_face(F, 1000, 5, 128, false)"}) {
        const auto of = [&](const std::string& f) {
            return std::string(map).replace(map.find('F'), 1, f);
        };
        const Grid2 grid{.size = {129, 129}};
        const std::string step_down = "length(translate(" + of("p") + ", y: 1) - " + of("p") + ")";
        EXPECT_NEAR(
            values(of("spacing"), grid, with_spacing(1)).at(0) / largest(values(step_down, grid)),
            1, 0.01)
            << map;
        EXPECT_FALSE(same_bits(values(of(land), grid), values(of(land), grid, with_spacing(1))));
    }
}

TEST(PlanetNormal, IsAtRightAnglesToTheGround) {
    const Program program = with_modules(R"(
        let height = 150 * f64(simplex(1 / 400))
        let ground = planet.equirectangular((1000 + height) * normalize(p), 1000)
        let normal = planet.equirectangular(planet.normal(height), 1000)
        fn lean(step) = dot(normal, normalize(translate(ground, step) - translate(ground, -step)))
        output east = flat(lean(vec2(0.2, 0)))
        output south = flat(lean(vec2(0, 0.2))))");
    const Grid2 grid{.size = {30, 14}, .origin = {0, 200}, .step = {200, 200}};
    for (const std::string direction : {"east", "south"}) {
        EXPECT_LT(largest(filled(interpreted(program, {direction}), grid)), 2e-3) << direction;
    }
}

template <std::size_t Dims>
void expect_loop(const std::string& noise, const Grid<Dims>& grid) {
    SCOPED_TRACE(noise + " in " + std::to_string(Dims) + "D");
    const Generator generator = interpreted(
        with_modules("param time = 0\noutput v = planet.looped(" + noise + ", time, period: 4)"));
    const auto frame = [&](double time) {
        return filled(generator, grid, {.parameters = {{"time", time}}});
    };
    const auto change = [&](double from, double to) {
        std::vector<float> difference = frame(from);
        std::ranges::transform(difference, frame(to), difference.begin(), std::minus());
        return root_mean_square(difference);
    };
    for (const double later : {5.25, -2.75, 4e9 + 1.25}) {
        EXPECT_TRUE(same_bits(frame(1.25), frame(later))) << later;
    }
    // The end of the loop is a moment like any other.
    EXPECT_NEAR(change(3.995, 4.005) / change(1.995, 2.005), 1, 0.5);
    EXPECT_GT(change(0, 2), 10 * change(1.995, 2.005));
    EXPECT_GT(change(1, 3), 10 * change(1.995, 2.005));
    EXPECT_FALSE(same_bits(frame(0), filled(generator, grid, with_spacing(40))));
}

TEST(Looped, RepeatsExactlyWithNoJumpAndFollowsLevelOfDetail) {
    for (const std::string noise : {"fbm(simplex())", "fbm(perlin())", "warp(fbm(value()))"}) {
        expect_loop(noise, Grid2{.size = {32, 32}, .step = {47, 53}});
        expect_loop(noise, Grid3{.size = {10, 10, 10}, .step = {47, 53, 59}});
    }
}

}  // namespace
}  // namespace noisec::test
