#pragma once

#include <memory>
#include <optional>

#include "noisec/engine.hpp"
#include "noisec/visibility.h"

namespace noisec {

/// The LLVM back end, to hand to an Engine. It is null in a build without LLVM, so the same host
/// code serves both. It makes code for this CPU, or for no more than `level` if that is given.
[[nodiscard]] NOISEC_API std::shared_ptr<Backend> jit(
    std::optional<SimdLevel> level = std::nullopt);

}  // namespace noisec
