#pragma once

#include <string>

namespace noisec::designer {

/// Starts the program that BROWSER names, or else the desktop's browser if there is a desktop.
/// It does not wait, and only warns if that fails.
void open_in_browser(std::string url);

}  // namespace noisec::designer
