#pragma once

#include <string>
#include <vector>

#include "tools/designer/server/compile_cache.hpp"

namespace noisec::designer {

struct ExportedFile {
    std::string name;
    std::string bytes;
};

/// What `noisec export` writes to a file of this name: a program file of all the subject's script,
/// or a kernel of its one field. Throws Error if the extension names no format that needs no LLVM.
[[nodiscard]] std::vector<ExportedFile> exported_files(const Subject& subject, int dims,
                                                       const std::string& file);

}  // namespace noisec::designer
