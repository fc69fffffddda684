#pragma once

#include <string>

#include "noisec/limits.hpp"

namespace noisec::designer {

/// `after` is an edit of `before`. The result has it in the formatter's layout wherever `before`
/// had that: as a whole, or else declaration by declaration. A new declaration is formatted too.
[[nodiscard]] std::string with_layout_kept(const std::string& before, std::string after,
                                           const Limits& limits);

}  // namespace noisec::designer
