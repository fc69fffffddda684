#include "tools/lsp/uri.hpp"

#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "runtime/platform/paths.hpp"
#include "runtime/support/words.hpp"

namespace noisec::lsp {
namespace {

/// Only Windows has drives, as in file:///C:/a, and hosts, as in file://server/share/a.
std::string with_root(const std::string& host, const std::string& path) {
    if (std::filesystem::path::preferred_separator == '/' || path.empty()) {
        return path;
    }
    if (!host.empty() && host != "localhost") {
        return std::string("//").append(host) + path;
    }
    return path.size() > 2 && path[2] == ':' ? path.substr(1) : path;
}

}  // namespace

std::optional<std::string> path_of(const std::string& uri) {
    constexpr std::string_view scheme = "file://";
    if (!uri.starts_with(scheme)) {
        return std::nullopt;
    }
    std::string path;
    const std::size_t start = uri.find('/', scheme.size());
    for (std::size_t at = start; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool is_escaped =
            uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3];
        path += is_escaped ? static_cast<char>(byte) : uri[at];
        at += is_escaped ? 2 : 0;
    }
    path = with_root(uri.substr(scheme.size(), start - scheme.size()), path);
    std::error_code error;
    const std::filesystem::path real = real_path(path, error);
    return error ? path : path_text(real);
}

std::string uri_of(const std::string& path) {
    std::string uri = path.starts_with("//")  ? "file:"
                      : path.starts_with('/') ? "file://"
                                              : "file:///";
    for (const char letter : path) {
        const bool is_plain = is_word_character(letter) ||
                              std::string_view("/.-~").find(letter) != std::string_view::npos;
        uri += is_plain ? std::string(1, letter)
                        : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri;
}

}  // namespace noisec::lsp
