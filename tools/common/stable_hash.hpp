#pragma once

#include <cstdint>
#include <string_view>

namespace noisec::inline tools {

/// For naming the files that noisec keeps for a user. It is the same in every release.
[[nodiscard]] std::uint64_t stable_hash(std::string_view text);

}  // namespace noisec::inline tools
