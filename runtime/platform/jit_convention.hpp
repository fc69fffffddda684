#pragma once

/// The JIT makes the same code for an x86-64 CPU on every system, with Linux's calling convention.
/// That of Windows would make each routine save ten vector registers.
namespace noisec::inline platform {

#if defined(_WIN32) && defined(__x86_64__)
inline constexpr bool jit_convention_is_foreign = true;
template <class Argument>
using JitFunction = void __attribute__((sysv_abi)) (Argument);
#else
inline constexpr bool jit_convention_is_foreign = false;
template <class Argument>
using JitFunction = void(Argument);
#endif

}  // namespace noisec::inline platform
