#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/error.hpp"
#include "noisec/limits.hpp"
#include "noisec/options.hpp"
#include "noisec/program.hpp"
#include "noisec/visibility.h"

namespace noisec {

/// The text of an imported script.
struct ImportedScript {
    std::string name;  ///< Shown in messages. Two imports with one name are the same module.
    std::string text;
};

/// Finds the script that `import "path"` means in the script named `importer`.
/// Throw Error to refuse; its message is reported at the import.
using ImportResolver =
    std::function<ImportedScript(std::string_view path, std::string_view importer)>;

struct CompileOptions {
    /// The script's name in messages. With `import_folders`, it is the script's path.
    std::string name = "script";
    /// Lets a script import files, by paths from the importer's folder. Each file must lie within
    /// one of these folders, once `..` and links are followed.
    std::vector<std::string> import_folders{};
    /// Finds imports in the place of `import_folders`. With neither, a script can import only the
    /// modules that come with noisec.
    ImportResolver resolver{};
    /// The names, of `output`s or `let`s, that become the program's outputs.
    /// By default they are the script's `output`s.
    std::vector<std::string> outputs{};
    /// Parameters to turn into constants. The bits are those of passing the same values to a fill.
    ParameterValues fixed_parameters{};
    /// A level of detail to bake in, with its spacing. What it prunes is absent from the program.
    std::optional<Lod> fixed_lod{};
    Limits limits{};
};

/// Compiles a script, or a single expression. Throws ScriptError with all that is wrong with the
/// script, or Error for a wrong option. Any number of threads may compile at once.
///
///     noisec::Program hills = noisec::compile("fbm(simplex(frequency: 0.005), octaves: 5)");
[[nodiscard]] NOISEC_API Program compile(std::string_view source,
                                         const CompileOptions& options = {});

/// The errors and warnings of a script. Unlike compile(), it accepts a module, which has no output.
[[nodiscard]] NOISEC_API std::vector<Diagnostic> check(std::string_view source,
                                                       const CompileOptions& options = {});

/// The bytes of a text file without their byte-order mark, and in UTF-8 if they were in UTF-16.
/// compile() does this itself; an editor does it before it calls outline().
[[nodiscard]] NOISEC_API std::string decode_text(std::string_view bytes);

}  // namespace noisec
