#include "tools/cli/formats/vox.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <vector>

namespace noisec::cli {
namespace {

constexpr std::int64_t colours = 255;

/// A tag, and then little-endian 32-bit numbers.
void write_record(OutputFile& file, std::string_view tag,
                  std::initializer_list<std::int64_t> numbers) {
    file.write(std::as_bytes(std::span(tag)));
    for (const std::int64_t number : numbers) {
        const auto word = static_cast<std::uint32_t>(number);
        file.write(std::as_bytes(std::span(&word, 1)));
    }
}

/// Entry i is the colour of the index i + 1, since 0 is for empty space.
using Palette = std::array<std::uint8_t, 1024>;

Palette block_colours(const BlockPalette& blocks) {
    Palette rgba{};
    for (std::size_t id = 1; id < blocks.size(); ++id) {
        std::ranges::copy(blocks.at(id), &rgba.at(4 * (id - 1)));
        rgba.at(4 * id - 1) = 255;
    }
    return rgba;
}

Palette height_colours() {
    std::array<float, colours> ramp{};
    std::iota(ramp.begin(), ramp.end(), 0.0F);
    Palette rgba{};
    draw_map({ramp, {colours, 1}}, rgba, {.style = MapStyle::height, .relief = 0});
    return rgba;
}

}  // namespace

void write_vox(OutputFile& file, std::span<const std::uint8_t> solid, const Size3& size,
               const std::optional<BlockPalette>& blocks) {
    const auto [width, height, depth] = size;
    const std::int64_t count = std::ssize(solid) - std::ranges::count(solid, 0);
    // Each chunk starts with its tag, and the bytes of its content and of its children.
    constexpr std::int64_t start = 12;
    const std::int64_t voxel_bytes = 4 + 4 * count;
    write_record(file, "VOX ", {150});
    write_record(file, "MAIN", {0, (start + 12) + (start + voxel_bytes) + (start + 1024)});
    // MagicaVoxel has z up. A quarter turn about x, unlike a swap, does not mirror the model.
    write_record(file, "SIZE", {12, 0, width, depth, height});
    write_record(file, "XYZI", {voxel_bytes, 0, count});

    const auto byte = [](std::int64_t number) { return static_cast<std::uint8_t>(number); };
    const std::uint8_t* next = solid.data();
    for (std::int64_t z = 0; z < depth; ++z) {
        std::vector<std::array<std::uint8_t, 4>> voxels;
        for (std::int64_t y = 0; y < height; ++y) {
            for (std::int64_t x = 0; x < width; ++x) {
                if (const std::uint8_t id = *next++; id != 0) {
                    voxels.push_back({byte(x), byte(depth - 1 - z), byte(y),
                                      blocks ? id : byte(1 + y * colours / height)});
                }
            }
        }
        file.write(std::as_bytes(std::span(voxels)));
    }
    write_record(file, "RGBA", {1024, 0});
    const Palette rgba = blocks ? block_colours(*blocks) : height_colours();
    file.write(std::as_bytes(std::span(rgba)));
}

}  // namespace noisec::cli
