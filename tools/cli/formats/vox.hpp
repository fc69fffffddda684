#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "noisec/terrain.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::cli {

/// A voxel's coordinates are bytes.
inline constexpr std::int64_t max_vox_side = 256;

/// Writes the voxels that are not 0 as one MagicaVoxel model. With a palette they are block ids,
/// and otherwise they are coloured by height.
void write_vox(OutputFile& file, std::span<const std::uint8_t> solid, const Size3& size,
               const std::optional<BlockPalette>& blocks);

}  // namespace noisec::cli
