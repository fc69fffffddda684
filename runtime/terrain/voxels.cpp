#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <vector>

#include "noisec/error.hpp"
#include "noisec/terrain.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/terrain/checks.hpp"
#include "runtime/terrain/colours.hpp"

// The view is the 2:1 one of pixel art. For a unit u, a voxel is a hexagon of 4u by 4u pixels, and
// a step along x, y or z moves it by (2u, u), (0, -2u) or (-2u, u). Hexagons then tile exactly.

namespace noisec {
namespace {

using namespace terrain;
using Voxel = Size3;

/// Pixels for a unit: as many as keep the picture within about a thousand a side.
std::int64_t unit_for(const Size3& size) {
    const std::int64_t across = size[0] + size[2];
    const std::int64_t longest = std::max({2 * across, across + 2 * size[1], std::int64_t{1}});
    return std::clamp<std::int64_t>(1024 / longest, 1, 16);
}

/// A pixel of a voxel's hexagon, and the axis that its face looks along.
struct Spot {
    std::int64_t x;
    std::int64_t y;
    std::size_t axis;
};

std::vector<Spot> hexagon(std::int64_t unit) {
    std::vector<Spot> spots;
    for (std::int64_t y = 0; y < 4 * unit; ++y) {
        for (std::int64_t x = 0; x < 4 * unit; ++x) {
            // Of the pixel's centre, in quarter pixels: how far the outline has sloped, and depth.
            const std::int64_t slant = std::abs(2 * x + 1 - 4 * unit);
            const std::int64_t depth = 4 * y + 2;
            if (depth > slant && depth < 16 * unit - slant) {
                const std::size_t side = x < 2 * unit ? 2 : 0;
                spots.push_back({x, y, depth < 8 * unit - slant ? 1 : side});
            }
        }
    }
    return spots;
}

class Scene {
public:
    Scene(std::span<const std::uint8_t> solid, const Size3& size, const BlockPalette* palette)
        : solid_(solid), size_(size), palette_(palette) {}

    [[nodiscard]] bool is_solid(const Voxel& at) const { return contains(at) && value(at) != 0; }

    /// The colour of the face of a solid voxel that looks up `axis`, unless it is covered.
    [[nodiscard]] std::optional<Colour> face(const Voxel& voxel, std::size_t axis) const {
        Voxel air = voxel;
        ++air[axis];
        if (is_solid(air)) {
            return std::nullopt;
        }
        constexpr std::array<float, 3> sun{0.3F, 1.05F, 0.72F};
        const float light = sun[axis] * (is_in_shadow(air) ? 0.35F : 1);
        return ground(voxel) * daylight(light) * grey(openness(air, axis));
    }

private:
    [[nodiscard]] std::uint8_t value(const Voxel& at) const {
        return solid_[static_cast<std::size_t>(at[0] + size_[0] * (at[1] + size_[1] * at[2]))];
    }

    [[nodiscard]] bool contains(const Voxel& at) const {
        return at[0] >= 0 && at[0] < size_[0] && at[1] >= 0 && at[1] < size_[1] && at[2] >= 0 &&
               at[2] < size_[2];
    }

    /// Without a palette, coloured by elevation where it has air above, and as rock below that.
    [[nodiscard]] Colour ground(const Voxel& voxel) const {
        if (palette_ != nullptr) {
            const auto [red, green, blue] = (*palette_)[value(voxel)];
            return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue)};
        }
        const double elevation = static_cast<double>(voxel[1]) / static_cast<double>(size_[1]);
        if (is_solid({voxel[0], voxel[1] + 1, voxel[2]})) {
            return mix({138, 122, 108}, {186, 170, 148}, static_cast<float>(elevation));
        }
        return elevation_colours(elevation);
    }

    /// The sun is high, to the viewer's left.
    [[nodiscard]] bool is_in_shadow(Voxel air) const {
        for (int steps = 0; contains(air); ++steps) {
            if (is_solid(air)) {
                return true;
            }
            air = {air[0] - steps % 2, air[1] + 1, air[2] + 1};
        }
        return false;
    }

    /// Less than 1 in corners, which see less of the sky.
    [[nodiscard]] float openness(const Voxel& air, std::size_t axis) const {
        float open = 1;
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            Voxel beside = air;
            beside[(axis + 1) % 3] += neighbour % 3 - 1;
            beside[(axis + 2) % 3] += neighbour / 3 - 1;
            open -= is_solid(beside) ? 0.045F : 0;
        }
        return open;
    }

    std::span<const std::uint8_t> solid_;
    Size3 size_;
    const BlockPalette* palette_;
};

void draw_voxel(const Scene& scene, const Voxel& voxel, std::span<const Spot> spots,
                std::uint8_t* corner, std::int64_t width) {
    const std::array faces{scene.face(voxel, 0), scene.face(voxel, 1), scene.face(voxel, 2)};
    if (!faces[0] && !faces[1] && !faces[2]) {
        return;
    }
    for (const Spot& spot : spots) {
        if (faces[spot.axis]) {
            put(*faces[spot.axis], corner + 4 * (spot.y * width + spot.x));
        }
    }
}

void draw_scene(std::span<const std::uint8_t> solid, const Size3& size,
                std::span<std::uint8_t> rgba, const BlockPalette* palette) {
    const IeeeFloatMode mode;
    const Size2 picture = voxel_picture_size(size);
    const std::size_t pixels = Grid2{.size = picture}.buffer_size();
    check_length("the voxels", solid.size(), Grid3{.size = size}.buffer_size());
    check_length("the picture", rgba.size(), pixels, 4);
    if (pixels == 0) {
        return;
    }
    std::ranges::fill(rgba.first(4 * pixels), 0);

    const Scene scene(solid, size, palette);
    const std::int64_t unit = unit_for(size);
    const std::vector<Spot> spots = hexagon(unit);
    // Whatever hides a voxel comes later in this order.
    for (std::int64_t z = 0; z < size[2]; ++z) {
        for (std::int64_t y = 0; y < size[1]; ++y) {
            for (std::int64_t x = 0; x < size[0]; ++x) {
                if (scene.is_solid({x, y, z})) {
                    const std::int64_t left = 2 * unit * (x + size[2] - 1 - z);
                    const std::int64_t top = unit * (x + z + 2 * (size[1] - 1 - y));
                    draw_voxel(scene, {x, y, z}, spots, rgba.data() + 4 * (top * picture[0] + left),
                               picture[0]);
                }
            }
        }
    }
}

}  // namespace

Size2 voxel_picture_size(const Size3& size) {
    if (Grid3{.size = size}.buffer_size() == 0) {
        return {0, 0};
    }
    if (std::ranges::max(size) > 1 << 24) {
        throw Error("the volume is too large for a picture");
    }
    const std::int64_t unit = unit_for(size);
    return {2 * unit * (size[0] + size[2]), unit * (size[0] + size[2] + 2 * size[1])};
}

void draw_voxels(std::span<const std::uint8_t> solid, const Size3& size,
                 std::span<std::uint8_t> rgba) {
    draw_scene(solid, size, rgba, nullptr);
}

void draw_voxels(std::span<const std::uint8_t> blocks, const Size3& size,
                 std::span<std::uint8_t> rgba, const BlockPalette& palette) {
    draw_scene(blocks, size, rgba, &palette);
}

}  // namespace noisec
