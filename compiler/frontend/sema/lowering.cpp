#include "compiler/frontend/sema/lowering.hpp"

#include <string>
#include <utility>

#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// Bounds the memory of the tasks that wait on each other.
constexpr std::size_t max_depth = 32'768;

}  // namespace

Lowering::Lowering(const Library& library, const Limits& limits)
    : reporter(limits),
      library_(library),
      expression_profile_(static_cast<std::size_t>(limits.expressions)),
      node_profile_(static_cast<std::size_t>(limits.program_size)) {}

void Lowering::spend(std::size_t expressions) {
    // A new node takes memory in the graph and in its index, and even a known one takes a lookup.
    const std::size_t work =
        builder.graph().nodes.size() + (builder.requests() - free_requests_) / 4;
    reporter.budget.spend(expressions + work - std::exchange(paid_work_, work));
}

Term Lowering::default_number(f64 value) {
    ++free_requests_;
    return number(Type::f64, value);
}

Value Lowering::data_value(std::size_t parameter, Span span) {
    spend(exception_cost);
    const std::string kind =
        parameters[parameter].data_dims() == 2 ? " is an image" : " is a volume";
    return Value::of(
        Handle{parameter},
        reporter.in_context({span, quoted(span.text()) + kind + ", not a field",
                             "read it with pixels(" + std::string(span.text()) + ")"}));
}

void Lowering::enter(const Site& site) {
    if (expression_profile_.depth() == max_depth) {
        throw GaveUp({site.span, "this is defined through a chain of more than " +
                                     std::to_string(max_depth) + " expressions"});
    }
    expression_profile_.enter(site, reporter.budget.spent());
    node_profile_.enter(site, builder.graph().nodes.size());
}

void Lowering::leave() {
    expression_profile_.leave(reporter.budget.spent());
    node_profile_.leave(builder.graph().nodes.size());
}

Problem Lowering::blame(const Site& site, std::string message) {
    reporter.enter(site.call);
    return {site.span, std::move(message),
            site.is_loop ? "this loop multiplies the size, since each round is written out; the "
                           "octaves of a fractal are not"
                         : "this multiplies the size, since a function is written out for each "
                           "call, and a field for each place where it is read"};
}

void Lowering::give_up(const GaveUp& reason) {
    Problem problem = reason.problem;
    if (reporter.budget.is_spent()) {
        if (const auto site = expression_profile_.multiplier(reporter.budget.spent())) {
            problem = blame(*site, problem.message);
        } else if (const auto declaration = expression_profile_.outermost()) {
            reporter.enter(declaration->call);
            problem.span = declaration->span;
        }
    }
    reporter.note(GaveUp(std::move(problem)));
}

void Lowering::blame_graph_size(const std::string& message) {
    if (const auto site = node_profile_.multiplier(builder.graph().nodes.size())) {
        throw GaveUp(blame(*site, message));
    }
}

}  // namespace noisec::sema
