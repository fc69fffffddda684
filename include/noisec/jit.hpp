#pragma once

#include <memory>

namespace noisec {

class Backend;

/// The LLVM back end, to hand to an Engine. It is null in a build without LLVM, so the same host
/// code serves both.
[[nodiscard]] std::shared_ptr<Backend> jit();

}  // namespace noisec
