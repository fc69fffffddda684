#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace noisec {

/// XXH3 in 64 bits, with seed 0.
[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes);

using Digest = std::array<std::byte, 16>;

/// XXH3 in 128 bits, with seed 0, highest byte first.
[[nodiscard]] Digest digest(std::span<const std::byte> bytes);

}  // namespace noisec
