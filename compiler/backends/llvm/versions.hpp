#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Triple.h>
// The macros LLVM_HAS_..._TARGET moved there.
#if __has_include(<llvm/Config/Targets.h>)
#include <llvm/Config/Targets.h>
#endif

namespace noisec::llvm_backend {

/// A triple, for a function of LLVM that took it as text before the version `Since`.
template <int Since>
auto triple_argument(const llvm::Triple& triple) {
    if constexpr (LLVM_VERSION_MAJOR >= Since) {
        return triple;
    } else {
        return triple.str();
    }
}

}  // namespace noisec::llvm_backend
