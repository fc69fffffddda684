#pragma once

#include <string>
#include <vector>

namespace noisec::cli {

/// A rule for make, or for Ninja. Throws Error for a name that they would misread.
[[nodiscard]] std::string depfile_text(const std::string& output,
                                       const std::vector<std::string>& inputs);

}  // namespace noisec::cli
