#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/builtins.hpp"
#include "noisec/compile.hpp"
#include "noisec/outline.hpp"

namespace noisec {

/// The outlines of a script and of all that it imports, with what the compiler knows of each node.
struct Inspection {
    /// A node of one of the scripts.
    struct Place {
        std::size_t script = 0;
        std::size_t node = 0;

        friend bool operator==(const Place&, const Place&) = default;
    };

    struct Facts {
        /// Of a value, or of what holds one, as "f32" or "vec3 of f64". Several are joined by "or".
        /// It is empty if the value is never computed, or has an error.
        std::string type{};
        /// What declares the name of a call, a reference or an assignment, in whichever script. For
        /// an argument of a `fn`, it is the formal.
        std::optional<Place> definition{};
        /// For an import, the script that it loads.
        std::optional<std::size_t> module{};

        /// What its uses ask of a value, or of the argument, formal, parameter or name that holds
        /// one. This follows names, calls and arithmetic, but only compiling can tell for certain.
        BuiltinArgument::Kind accepts = BuiltinArgument::Kind::value;
        std::optional<BuiltinArgument::Range> range{};
        std::vector<std::string_view> options{};
    };

    struct Script {
        std::string name;
        /// Decoded. The outline's offsets count in this.
        std::string text;
        /// Whether it comes with noisec, and so has no file.
        bool is_standard = false;
        /// It also knows the members of modules, and the names of their arguments.
        Outline outline{};
        /// One for each node.
        std::vector<Facts> facts{};
    };

    /// The script itself comes first.
    std::vector<Script> scripts;
    /// As check() gives them.
    std::vector<Diagnostic> diagnostics;
    /// As compile() gives it, unless the script has an error or no output.
    std::optional<Program> program;
};

/// Compiles and outlines any text, however broken. Throws Error for a wrong option, or for a text
/// that is longer than the limit. Any number of threads may call it at once.
[[nodiscard]] NOISEC_API Inspection inspect(std::string_view source,
                                            const CompileOptions& options = {});

}  // namespace noisec
