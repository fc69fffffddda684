#pragma once

#include <cstddef>
#include <filesystem>

namespace noisec::test {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// A new, empty folder, with no link in its path.
std::filesystem::path make_scratch_folder();

void set_variable(const char* name, const char* value);

/// What this process has allocated and not freed.
std::size_t heap_bytes();

/// The most memory that this process has had.
long most_mebibytes_so_far();

}  // namespace noisec::test
