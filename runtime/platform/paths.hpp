#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

// On Windows, the C++ library's own versions of these know neither links nor network shares.

namespace noisec::inline platform {

[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);

/// The one absolute path of a file: with its links followed, as far as it exists.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path,
                                              std::error_code& error);

/// If the last part of `place` is a link or another spelling of a file's name, the path that it
/// stands for, from its folder. A missing file is no error.
[[nodiscard]] std::optional<std::filesystem::path> alias_target(const std::filesystem::path& place,
                                                                std::error_code& error);

/// Expands `*` and `?` in a file's name, where shells leave that to programs. If nothing matches,
/// it gives the pattern itself.
[[nodiscard]] std::vector<std::string> files_matching(const std::string& pattern);

/// UTF-8, with `/` between the parts.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);

}  // namespace noisec::inline platform
