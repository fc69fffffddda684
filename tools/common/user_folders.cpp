#include "tools/common/user_folders.hpp"

#include <cstdlib>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "noisec/error.hpp"

namespace noisec::inline tools {
namespace {

std::filesystem::path user_folder(const char* variable, const char* within_home) {
    if (const char* const chosen = std::getenv(variable); chosen != nullptr && *chosen == '/') {
        return std::filesystem::path(chosen) / "noisec";
    }
    const char* const home = std::getenv("HOME");
    if (home == nullptr || *home != '/') {
        throw Error(std::string("neither HOME nor ").append(variable).append(" names a folder"));
    }
    return std::filesystem::path(home) / within_home / "noisec";
}

}  // namespace

std::filesystem::path cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path state_folder() {
    return user_folder("XDG_STATE_HOME", ".local/state");
}

std::uint64_t stable_hash(std::string_view text) {
    return XXH64(text.data(), text.size(), 0);
}

}  // namespace noisec::inline tools
