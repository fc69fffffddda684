#include "runtime/program/digest.hpp"

#include <bit>

// All of xxHash becomes private to this file, so there is nothing to link and nothing to clash.
#define XXH_INLINE_ALL
#include <xxhash.h>

static_assert(XXH_VERSION_NUMBER >= 800, "XXH3's values are fixed only from xxHash 0.8 on");

namespace noisec {

std::uint64_t checksum(std::span<const std::byte> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

Digest digest(std::span<const std::byte> bytes) {
    XXH128_canonical_t canonical{};
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
    return std::bit_cast<Digest>(canonical);
}

}  // namespace noisec
