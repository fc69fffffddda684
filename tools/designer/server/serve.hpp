#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noisec/limits.hpp"
#include "tools/common/pixel_file.hpp"

namespace noisec::designer {

/// What `noisec designer` was asked for.
struct Launch {
    std::string script_path;
    std::vector<std::string> import_folders;  ///< Beside the script's own.
    Limits limits;
    std::string field;
    std::uint64_t seed = 0;
    ParameterValues numbers;  ///< Those of `--set`, as are the paths.
    PixelPaths paths;
    int threads = 0;
    int port = 0;  ///< 0 lets the designer choose.
    bool opens_browser = true;
    /// Whether a large view waits for the JIT, which then takes less time than it saves.
    bool has_quick_jit = false;
};

/// Prints the page's address, and serves it until the process ends. Throws Error if it cannot.
void serve(const Launch& launch);

}  // namespace noisec::designer
