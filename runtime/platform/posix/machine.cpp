#include "runtime/platform/machine.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <sys/random.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "noisec/error.hpp"

namespace noisec::inline platform {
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

double physical_memory_bytes() {
    return static_cast<double>(std::max(0L, ::sysconf(_SC_PHYS_PAGES))) *
           static_cast<double>(::sysconf(_SC_PAGESIZE));
}

void reuse_large_buffers() {
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

void fill_with_entropy(std::span<std::byte> bytes) {
    if (::getentropy(bytes.data(), bytes.size()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot get random bytes");
    }
}

std::filesystem::path cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path state_folder() {
    return user_folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace noisec::inline platform
