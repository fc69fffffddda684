#include "compiler/sema/reporter.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/text.hpp"

namespace noisec::sema {

void Reporter::error(Problem problem) {
    has_errors_ = true;
    problem = in_context(std::move(problem));
    problems_.try_emplace({problem.span, Diagnostic::Severity::error}, problem);
}

void Reporter::warn(Problem problem) {
    problem = in_context(std::move(problem));
    problems_.try_emplace({problem.span, Diagnostic::Severity::warning}, problem);
}

void Reporter::fail(Span span, std::string message, std::string hint) {
    error({span, std::move(message), std::move(hint)});
    throw Failure();
}

void Reporter::defer(Span span, std::string message, std::string hint) const {
    Failure failure;
    failure.deferred =
        std::make_shared<const Problem>(in_context({span, std::move(message), std::move(hint)}));
    throw failure;  // NOLINT(*-throw-by-value-catch-by-reference)
}

Problem Reporter::in_context(Problem problem) const {
    if (call_ == nullptr) {
        return problem;
    }
    if (!problem.span.file->is_standard()) {
        problem.message += " (in the call of " + quoted(call_->callee.text()) + " at " +
                           call_->callee.location() + ")";
        return problem;
    }
    // The user cannot mend a standard module, so the fault lies in their call of it.
    const CallSite* call = call_;
    while (call->callee.file->is_standard() && call->outer != nullptr) {
        call = call->outer;
    }
    problem.span = call->callee;
    problem.message = "in " + std::string(call->callee.text()) + ": " + problem.message;
    return problem;
}

std::vector<Diagnostic> Reporter::diagnostics() const {
    std::vector<Diagnostic> all;
    all.reserve(problems_.size());
    for (const auto& [key, problem] : problems_) {
        all.push_back(to_diagnostic(problem, key.second));
    }
    std::ranges::stable_sort(
        all, {}, [](const Diagnostic& d) { return std::tie(d.file, d.line, d.column); });
    return all;
}

}  // namespace noisec::sema
