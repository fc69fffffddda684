#pragma once

#include <string>

namespace noisec::inline platform {

/// Starts the program that BROWSER names, or else the desktop's browser if there is a desktop.
/// It does not wait, and throws std::system_error if that fails.
void open_in_browser(std::string url);

}  // namespace noisec::inline platform
