#include <cmath>
#include <vector>

#include <gmock/gmock.h>

#include "noisec/error.hpp"
#include "noisec/terrain.hpp"

namespace noisec::test {
namespace {

using ::testing::Each;
using Bytes = std::vector<std::uint8_t>;

int brightness(const Bytes& pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

/// The pixel at shares of the width and the height of the picture of some voxels.
Bytes voxel_pixel(const Bytes& solid, const Size3& size, double across, double down) {
    const auto [width, rows] = voxel_picture_size(size);
    Bytes rgba(static_cast<std::size_t>(4 * width * rows), 9);
    draw_voxels(solid, size, rgba);
    const auto pixel = rgba.begin() + 4 * (std::lround(down * static_cast<double>(rows)) * width +
                                           std::lround(across * static_cast<double>(width)));
    return {pixel, pixel + 4};
}

TEST(Voxels, ACubeShowsThreeLitFacesOnNothing) {
    const auto pixel = [](double across, double down) {
        return voxel_pixel({1}, {1, 1, 1}, across, down);
    };
    EXPECT_THAT(pixel(0, 0), Each(0));
    EXPECT_GT(brightness(pixel(0.5, 0.25)), brightness(pixel(0.25, 0.6)));
    EXPECT_GT(brightness(pixel(0.25, 0.6)), brightness(pixel(0.75, 0.6)));
    EXPECT_EQ(pixel(0.75, 0.6)[3], 255);
}

TEST(Voxels, YIsUpAndXRunsToTheRight) {
    EXPECT_EQ(voxel_pixel({0, 1}, {1, 2, 1}, 0.5, 0.1)[3], 255);
    EXPECT_EQ(voxel_pixel({1, 0}, {1, 2, 1}, 0.5, 0.1)[3], 0);
    EXPECT_EQ(voxel_pixel({0, 1}, {2, 1, 1}, 0.9, 0.6)[3], 255);
    EXPECT_EQ(voxel_pixel({0, 1}, {1, 1, 2}, 0.9, 0.6)[3], 0);
}

TEST(Voxels, FacesTileWithoutGapsAndHideTheInside) {
    constexpr Size3 size{5, 4, 3};
    const auto [width, rows] = voxel_picture_size(size);
    Bytes solid(60, 1);
    Bytes full(static_cast<std::size_t>(4 * width * rows));
    draw_voxels(solid, size, full);
    std::int64_t opaque = 0;
    for (std::size_t i = 3; i < full.size(); i += 4) {
        opaque += full[i] == 255 ? 1 : 0;
    }
    const std::int64_t face_width = width / (5 + 3);
    EXPECT_EQ(opaque, (5 * 4 + 4 * 3 + 5 * 3) * face_width * face_width);

    solid[2 + 5 * (1 + 4 * 1)] = 0;
    Bytes hollow(full.size());
    draw_voxels(solid, size, hollow);
    EXPECT_EQ(hollow, full);
    EXPECT_THROW(draw_voxels(solid, {5, 4, 4}, full), Error);
}

}  // namespace
}  // namespace noisec::test
