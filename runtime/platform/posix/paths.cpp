#include "runtime/platform/paths.hpp"

namespace noisec::inline platform {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
    return fs::absolute(path);
}

fs::path real_path(const fs::path& path, std::error_code& error) {
    const fs::path absolute = fs::absolute(path, error);
    return error ? path : fs::weakly_canonical(absolute, error);
}

std::optional<fs::path> alias_target(const fs::path& place, std::error_code& error) {
    const fs::file_status status = fs::symlink_status(place, error);
    if (status.type() == fs::file_type::not_found) {
        error.clear();
    }
    if (!fs::is_symlink(status)) {
        return std::nullopt;
    }
    return fs::read_symlink(place, error);
}

std::vector<std::string> files_matching(const std::string& pattern) {
    return {pattern};
}

std::string path_text(const fs::path& path) {
    return path.string();
}

}  // namespace noisec::inline platform
