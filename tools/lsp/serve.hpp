#pragma once

#include <iosfwd>

#include "noisec/compile.hpp"

namespace noisec::lsp {

/// Speaks the Language Server Protocol until the editor says `exit`, or the input ends. Returns
/// whether a `shutdown` came first. Of `options`, the import folders and the limits count.
[[nodiscard]] bool serve(std::istream& in, std::ostream& out, const CompileOptions& options);

}  // namespace noisec::lsp
