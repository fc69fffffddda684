#pragma once

#include <system_error>

#include <windows.h>

namespace noisec::inline platform {

[[nodiscard]] inline std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace noisec::inline platform
