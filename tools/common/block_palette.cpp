#include "tools/common/block_palette.hpp"

#include <algorithm>

namespace noisec::inline tools {

BlockPalette block_palette() {
    constexpr auto materials = std::to_array<BlockPalette::value_type>({
        {0, 0, 0},
        {136, 136, 140},  // stone
        {134, 96, 62},    // dirt
        {98, 164, 66},    // grass
        {52, 112, 204},   // water
        {222, 206, 150},  // sand
        {242, 246, 250},  // snow
        {98, 68, 38},     // wood
        {44, 110, 48},    // leaves
        {66, 66, 76},     // dark rock
        {236, 178, 48},   // ore
    });
    BlockPalette palette{};
    std::ranges::copy(materials, palette.begin());
    // The others come from a cube of 7 levels a side. The stride has no factor in common with 343,
    // so none comes twice, and it moves all three channels, so neighbouring ids stand apart.
    const auto level = [](std::size_t index) {
        return static_cast<std::uint8_t>(39 + 34 * (index % 7));
    };
    for (std::size_t id = materials.size(); id < palette.size(); ++id) {
        const std::size_t corner = id * 130 % 343;
        palette.at(id) = {level(corner), level(corner / 7), level(corner / 49)};
    }
    return palette;
}

}  // namespace noisec::inline tools
