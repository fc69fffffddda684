#include "tools/lsp/uri.hpp"

#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "tools/editing/script_view.hpp"

namespace noisec::lsp {

std::optional<std::string> path_of(const std::string& uri) {
    constexpr std::string_view scheme = "file://";
    if (!uri.starts_with(scheme)) {
        return std::nullopt;
    }
    std::string path;
    for (std::size_t at = uri.find('/', scheme.size()); at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool is_escaped =
            uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3];
        path += is_escaped ? static_cast<char>(byte) : uri[at];
        at += is_escaped ? 2 : 0;
    }
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
    return error ? path : real.string();
}

std::string uri_of(const std::string& path) {
    std::string uri = "file://";
    for (const char letter : path) {
        const bool is_plain = editing::is_word_character(letter) ||
                              std::string_view("/.-~").find(letter) != std::string_view::npos;
        uri += is_plain ? std::string(1, letter)
                        : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri;
}

}  // namespace noisec::lsp
