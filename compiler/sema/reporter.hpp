#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compiler/sema/scope.hpp"

namespace noisec::sema {

/// Collects a script's errors and warnings. An expression may be lowered many times, so each place
/// in the text keeps only its first.
class Reporter {
public:
    void error(Problem problem);
    void warn(Problem problem);
    /// Reports an error, and leaves the expression.
    [[noreturn]] void fail(Span span, std::string message, std::string hint = "");
    /// Leaves the expression with a deferred problem; see Failure.
    [[noreturn]] void defer(Span span, std::string message, std::string hint = "") const;

    /// Sets the call that the code now being lowered is part of, and returns the one before.
    const CallSite* enter(const CallSite* call) { return std::exchange(call_, call); }

    [[nodiscard]] bool has_errors() const { return has_errors_; }
    /// By file, then in the order of the text.
    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

    /// The problem, tied to the call that is being lowered.
    [[nodiscard]] Problem in_context(Problem problem) const;

private:
    const CallSite* call_ = nullptr;
    bool has_errors_ = false;
    std::map<std::pair<Span, Diagnostic::Severity>, Problem> problems_;
};

}  // namespace noisec::sema
