#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace noisec::inline platform {

/// 0 if the system does not tell.
[[nodiscard]] double physical_memory_bytes();

/// Keeps large freed buffers for the next request, where the C library can. Their page faults would
/// take longer than a fill.
void reuse_large_buffers();

/// With bytes that nobody can guess. Throws std::system_error.
void fill_with_entropy(std::span<std::byte> bytes);

// Where noisec keeps files of its own for this user. The folders need not exist yet. Both throw
// Error if the user has no home.

/// For what can be made again.
[[nodiscard]] std::filesystem::path cache_folder();

/// For what must last from one run to the next.
[[nodiscard]] std::filesystem::path state_folder();

}  // namespace noisec::inline platform
