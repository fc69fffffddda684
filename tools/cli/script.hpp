#pragma once

#include <span>
#include <string>

#include "noisec/compile.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {

/// The script that a call names, with the options to compile it.
struct Script {
    std::string text;
    CompileOptions options;

    /// Throws ScriptError, or UsageError if the options do not fit the script.
    [[nodiscard]] Program compile() const;
};

[[nodiscard]] Script read_script(const Settings& settings);

/// Prints to standard error.
void report(std::span<const Diagnostic> diagnostics);

}  // namespace noisec::cli
