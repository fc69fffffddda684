#include "runtime/platform/browser.hpp"

#include <cstdlib>

#include "runtime/platform/windows/last_error.hpp"

// It needs windows.h before it.
#include <shellapi.h>

namespace noisec::inline platform {

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems need a copy
void open_in_browser(std::string url) {
    const char* const chosen = std::getenv("BROWSER");
    SHELLEXECUTEINFOA request{};
    request.cbSize = sizeof request;
    request.fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC;
    request.lpFile = chosen != nullptr ? chosen : url.c_str();
    request.lpParameters = chosen != nullptr ? url.c_str() : nullptr;
    request.nShow = SW_SHOWNORMAL;
    if (ShellExecuteExA(&request) == 0) {
        const std::error_code error = last_error();
        throw std::system_error(error, chosen != nullptr
                                           ? std::string("cannot run '") + chosen + "'"
                                           : "cannot start a browser");
    }
}

}  // namespace noisec::inline platform
