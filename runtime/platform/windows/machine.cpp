#include "runtime/platform/machine.hpp"

#include <cstdlib>

#include "noisec/error.hpp"
#include "runtime/platform/windows/last_error.hpp"

// It needs windows.h before it.
#include <bcrypt.h>

namespace noisec::inline platform {
namespace {

std::filesystem::path user_folder() {
    const wchar_t* const folder = _wgetenv(L"LOCALAPPDATA");
    if (folder == nullptr || !std::filesystem::path(folder).has_root_directory()) {
        throw Error("LOCALAPPDATA names no folder");
    }
    return std::filesystem::path(folder) / "noisec";
}

}  // namespace

double physical_memory_bytes() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    return static_cast<double>(status.ullTotalPhys);
}

void reuse_large_buffers() {}

void fill_with_entropy(std::span<std::byte> bytes) {
    if (BCryptGenRandom(nullptr, reinterpret_cast<UCHAR*>(bytes.data()),
                        static_cast<ULONG>(bytes.size()), BCRYPT_USE_SYSTEM_PREFERRED_RNG) < 0) {
        throw std::system_error(std::make_error_code(std::errc::io_error),
                                "cannot get random bytes");
    }
}

std::filesystem::path cache_folder() {
    return user_folder() / "cache";
}

std::filesystem::path state_folder() {
    return user_folder() / "state";
}

}  // namespace noisec::inline platform
