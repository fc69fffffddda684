#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "noisec/visibility.h"

namespace noisec {

/// Something wrong with, or doubtful about, a script.
struct Diagnostic {
    enum class Severity { error, warning };

    Severity severity = Severity::error;
    std::string file;
    int line = 0;    ///< From 1; 0 when no place in the script is at fault.
    int column = 0;  ///< From 1, in characters.
    int length = 0;  ///< Characters to underline, within the line.
    std::string message;
    std::string hint;  ///< What to try instead; may be empty.
    std::string source_line;

    /// `file:line:column: error: message; hint`, then the line with the place underlined.
    [[nodiscard]] NOISEC_API std::string to_string() const;

    friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// A call that cannot be carried out. The message names the cause, and no buffer was written.
class NOISEC_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A script with errors. `what()` prints them all.
class NOISEC_API ScriptError : public Error {
public:
    explicit ScriptError(std::vector<Diagnostic> diagnostics);

    /// Errors and warnings, in the order of the text.
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace noisec
