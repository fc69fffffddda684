#pragma once

#include <string>
#include <string_view>

#include "noisec/compile.hpp"

namespace noisec {

/// The script in noisec's one layout, in UTF-8 and with line feeds. It keeps every comment, and has
/// the same fingerprint. Of `options`, the name and the limits count. Throws ScriptError if there
/// is a syntax error; other errors do no harm.
[[nodiscard]] NOISEC_API std::string format_script(std::string_view source,
                                                   const CompileOptions& options = {});

}  // namespace noisec
