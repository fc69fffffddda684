#pragma once

#include <optional>
#include <string>

namespace noisec::lsp {

/// With its links followed, as an import's name is. Nothing if the URI is not that of a file.
[[nodiscard]] std::optional<std::string> path_of(const std::string& uri);

[[nodiscard]] std::string uri_of(const std::string& path);

}  // namespace noisec::lsp
