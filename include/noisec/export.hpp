#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "noisec/options.hpp"
#include "noisec/program.hpp"
#include "noisec/visibility.h"

/// Kernels made ahead of time, for games that may not JIT and will not carry noisec. They give the
/// bits of every back end. To bake in parameters or a level of detail, export a specialized
/// Program.
namespace noisec {

struct KernelOptions {
    /// A C identifier, with which every name in the header starts.
    std::string name = "noise";
    /// The outputs to compute, in the order of the arguments; by default the program's first.
    std::vector<std::string> outputs{};
    int dims = 2;
    /// How level of detail acts when a call gives a spacing. It may not have a spacing itself.
    Lod lod{};
};

struct CKernel {
    std::string header;
    std::string source;
};

/// C99 that needs nothing but a compiler. The source includes the header as `header_name`, which by
/// default is `name` and ".h". Throws Error for a wrong option.
[[nodiscard]] NOISEC_API CKernel export_c(const Program& program, const KernelOptions& options = {},
                                          const std::string& header_name = {});

enum class ShaderLanguage { wgsl, glsl, hlsl };

/// Text to include in a shader, with a function for each output; by default for all of them. Its
/// values are close to those of the back ends, but not the same bits. Throws Error for a wrong
/// option.
[[nodiscard]] NOISEC_API std::string export_shader(const Program& program, ShaderLanguage language,
                                                   const KernelOptions& options = {});

struct ObjectTarget {
    /// As "aarch64-apple-darwin"; by default this machine's.
    std::string triple{};
    /// One of LLVM's names, or "native". By default the code runs on every CPU of the target, and
    /// on x86-64 it chooses among SSE2, AVX2 and AVX-512 when it is first called.
    std::string cpu{};
};

struct ObjectKernel {
    std::string header;
    std::vector<std::byte> object;
};

/// The JIT's own code, as an object file. It is in noisec::jit. Throws Error for a wrong option, an
/// unknown target, or in a build without LLVM.
[[nodiscard]] NOISEC_API ObjectKernel export_object(const Program& program,
                                                    const KernelOptions& options = {},
                                                    const ObjectTarget& target = {});

}  // namespace noisec
