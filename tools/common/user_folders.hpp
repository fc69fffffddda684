#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// Where noisec keeps files of its own for this user. The folders need not exist yet. Each function
// throws Error if the user has no home.

namespace noisec::inline tools {

/// For what can be made again.
[[nodiscard]] std::filesystem::path cache_folder();

/// For what must last from one run to the next.
[[nodiscard]] std::filesystem::path state_folder();

/// For naming such files. It is the same in every release.
[[nodiscard]] std::uint64_t stable_hash(std::string_view text);

}  // namespace noisec::inline tools
