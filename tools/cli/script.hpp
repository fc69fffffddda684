#pragma once

#include <span>
#include <string>

#include "noisec/compile.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {

/// The script or program file that a call names, with the options to compile it.
struct Script {
    std::string text;  ///< A script's is decoded.
    CompileOptions options;

    [[nodiscard]] bool is_program_file() const;

    /// Compiles or loads it. Throws ScriptError, Error for a program file that is refused, or
    /// UsageError if the options do not fit.
    [[nodiscard]] Program compile() const;
};

[[nodiscard]] Script read_script(const Settings& settings);

/// Prints to standard error.
void report(std::span<const Diagnostic> diagnostics);

}  // namespace noisec::cli
