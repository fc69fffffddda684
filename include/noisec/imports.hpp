#pragma once

#include <string_view>

#include "noisec/compile.hpp"
#include "noisec/visibility.h"

namespace noisec {

/// Reads the file that `import "path"` means in the script named `importer`, as compile() does when
/// it has no resolver. Of `options`, the name, the import folders and the limits count. The text is
/// decoded. Throws Error with the reason, which never tells what exists outside the folders.
///
/// A resolver can call it, to note what a script imports or to fall back on files:
///
///     options.resolver = [&](std::string_view path, std::string_view importer) {
///         return imported.emplace_back(noisec::read_import(path, importer, options));
///     };
[[nodiscard]] NOISEC_API ImportedScript read_import(std::string_view path,
                                                    std::string_view importer,
                                                    const CompileOptions& options);

}  // namespace noisec
