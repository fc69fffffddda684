#include "tools/common/stable_hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace noisec::inline tools {

std::uint64_t stable_hash(std::string_view text) {
    return XXH64(text.data(), text.size(), 0);
}

}  // namespace noisec::inline tools
