#include <algorithm>
#include <cmath>
#include <string>

#include "compiler/sema/arguments.hpp"
#include "compiler/sema/lowering.hpp"
#include "compiler/sema/typing.hpp"
#include "runtime/text.hpp"

namespace noisec::sema {
namespace {

constexpr f64 max_rounds = 65536;

Binding field(Span name, const syntax::Expression* expression, Scope scope) {
    return {.name = name.text(), .span = name, .expression = expression, .scope = std::move(scope)};
}

}  // namespace

Value Lowering::call_function(const Binding& function, const syntax::Call& call,
                              const Request& at) {
    const std::vector<syntax::Function::Formal>& declared = function.function->formals;
    std::vector<Formal> formals(declared.size());
    std::ranges::transform(declared, formals.begin(), [](const auto& formal) {
        return Formal{formal.name.text(), formal.fallback == nullptr};
    });
    const MatchedArguments matched = match_arguments(reporter, call.callee->span.text(),
                                                     call.callee->span, formals, call.arguments);
    if (matched.has_errors) {
        return {};
    }

    Scope scope = function.scope;
    scope.call = &calls_.emplace_back(CallSite{call.callee->span, at.scope.call});
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const syntax::Expression* const given = matched.given[i];
        scope.locals.push_back(bind(given != nullptr
                                        ? field(declared[i].name, given, at.scope)
                                        : field(declared[i].name, declared[i].fallback, scope)));
    }
    return run_body(*function.function, std::move(scope), at.place);
}

void Lowering::check_function(const Binding& function, const Place& place) {
    // Each argument is a failure that has been reported, and so silences all that depends on it.
    Scope scope = function.scope;
    for (const syntax::Function::Formal& formal : function.function->formals) {
        if (formal.fallback != nullptr &&
            !std::holds_alternative<syntax::Reference>(formal.fallback->form)) {
            lower(*formal.fallback, scope, place);
        }
        scope.locals.push_back(bind(field(formal.name, nullptr, {})));
    }
    run_body(*function.function, std::move(scope), place);
}

Value Lowering::run_body(const syntax::Function& function, Scope scope, const Place& place) {
    std::vector<Binding*> made = scope.locals;
    const CallSite* const outer = reporter.enter(scope.call);
    run(function.body, scope, place, made);
    reporter.enter(outer);
    Value result = lower(*function.result, scope, place);

    // Names are lowered where they are read, so those that never are have yet to be checked.
    // A bare name that nothing read may be an option word.
    for (; !made.empty(); made.pop_back()) {
        Binding& binding = *made.back();
        if (!binding.used && binding.expression != nullptr &&
            !std::holds_alternative<syntax::Reference>(binding.expression->form)) {
            read(binding, place);
        }
    }
    return result;
}

void Lowering::run(std::span<const syntax::Statement> statements, Scope& scope, const Place& place,
                   std::vector<Binding*>& made) {
    using Kind = syntax::Statement::Kind;
    for (const syntax::Statement& statement : statements) {
        spend(statement.name, 1 + scope.locals.size() / 16);
        if (statement.kind == Kind::repeat) {
            repeat(statement, scope, place, made);
        } else if (statement.kind == Kind::assign) {
            assign(statement, scope, place);
        } else {
            Binding* const binding = bind(field(statement.name, statement.value, scope));
            binding->is_variable = statement.kind == Kind::var;
            scope.locals.push_back(binding);
            made.push_back(binding);
        }
    }
}

void Lowering::assign(const syntax::Statement& statement, Scope& scope, const Place& place) {
    const std::string name(statement.name.text());
    Binding* const earlier = find(scope, name);
    if (earlier == nullptr || !earlier->is_variable) {
        reporter.error({statement.name,
                        quoted(name) + " is not a 'var', so it cannot be assigned to",
                        "declare it with 'var " + name + " = ...'"});
        return;
    }
    Binding* const binding = bind(field(statement.name, statement.value, scope));
    binding->is_variable = true;
    binding->earlier = earlier;
    *std::ranges::find(scope.locals, earlier) = binding;
    // At once, so that variables that feed each other do not recurse through the whole loop.
    read(*binding, place);
}

void Lowering::repeat(const syntax::Statement& loop, Scope& scope, const Place& place,
                      std::vector<Binding*>& made) {
    const std::size_t outer_locals = scope.locals.size();
    const auto round = [&](Value counter) {
        spend(loop.name, 1);
        scope.locals.push_back(bind(field(loop.name, nullptr, {})));
        scope.locals.back()->fixed = std::move(counter);
        run(loop.body, scope, place, made);
        scope.locals.resize(outer_locals);
    };
    std::pair<f64, f64> range;
    try {
        range = loop_range(*loop.value, scope, place);
    } catch (const Failure& failure) {
        // The body is still checked, and no variable is known after it.
        round(Value::failed(failure));
        for (Binding*& local : scope.locals) {
            if (local->is_variable) {
                local = bind(field(local->span, nullptr, {}));
                local->fixed = Value::failed(failure);
                local->is_variable = true;
            }
        }
        return;
    }
    for (auto i = static_cast<std::int64_t>(range.first);
         i < static_cast<std::int64_t>(range.second); ++i) {
        round(Value::scalar(number(Type::f64, static_cast<f64>(i)), Literal::whole));
    }
}

std::pair<f64, f64> Lowering::loop_range(const syntax::Expression& range, const Scope& scope,
                                         const Place& place) {
    const auto* const call = std::get_if<syntax::Call>(&range.form);
    if (call == nullptr || call->callee->span.text() != "range" || call->arguments.empty() ||
        call->arguments.size() > 2 || call->arguments.front().name || call->arguments.back().name) {
        reporter.fail(range.span, "a loop runs over range(n) or range(first, end)",
                      "to go through an array, write 'for i in range(len(a))'");
    }
    const auto bound = [&](const syntax::Argument& argument) {
        const Operand given = operand(*argument.value, scope, place);
        const std::optional<f64> value =
            expect_number(reporter, "the argument of range", given).term.constant();
        if (!value) {
            reporter.fail(
                given.span, "the argument of range must be known at compile time",
                "loop to a fixed limit, and test inside: 'v = if i < n then next else v'");
        }
        if (!(std::abs(*value) <= 0x1p32) || *value != std::floor(*value)) {
            reporter.fail(given.span, "the argument of range must be a whole number, not " +
                                          number_text(*value));
        }
        return *value;
    };
    const f64 first = call->arguments.size() == 2 ? bound(call->arguments.front()) : 0;
    const f64 end = bound(call->arguments.back());
    if (end - first > max_rounds) {
        reporter.fail(range.span, "a loop may run " + number_text(max_rounds) +
                                      " times at most, not " + number_text(end - first));
    }
    return {first, end};
}

}  // namespace noisec::sema
