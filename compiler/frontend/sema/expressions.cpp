#include <algorithm>
#include <numbers>
#include <string>
#include <variant>

#include "compiler/frontend/names/imports.hpp"
#include "compiler/frontend/sema/elements.hpp"
#include "compiler/frontend/sema/lowering.hpp"
#include "compiler/frontend/sema/operators.hpp"
#include "runtime/support/internal_error.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// The functions that walk over a value's elements recurse on the machine's stack.
constexpr std::uint8_t max_array_depth = 16;

bool is_name(const syntax::Expression& expression) {
    return std::holds_alternative<syntax::Reference>(expression.form);
}

}  // namespace

template <class Work>
Value Lowering::catching(Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        spend(exception_cost);
        return Value::failed(failure);
    }
}

Task<Operand> Lowering::lower(const syntax::Expression& expression, const Scope& scope,
                              const Place& place) {
    const CallSite* const outer = reporter.enter(scope.call);
    reporter.budget.move_to(expression.span);
    spend(1);
    enter({expression.span, scope.call});
    const Request at{expression.span, scope, place};
    Operand result{{}, expression.span};
    try {
        if (const auto* const literal = std::get_if<syntax::Number>(&expression.form)) {
            result.value = Value::scalar(number(Type::f64, literal->value),
                                         literal->whole ? Literal::whole : Literal::fraction);
        } else if (!is_name(expression)) {
            result.value = co_await lower_compound(expression, at);
        } else {
            const names::Meaning<Binding> meaning = scope.names.resolve(expression.span.text());
            if (meaning.symbol != nullptr) {
                result.value = co_await lower_named(*meaning.symbol, at);
                if (result.value.handle && result.value.handle->parameter) {
                    result.value = data_value(*result.value.handle->parameter, at.span);
                }
            } else {
                result.value = lower_undeclared(meaning.kind, at);
            }
        }
    } catch (const Failure& failure) {
        spend(exception_cost);
        result.value = Value::failed(failure);
    }
    if (observer) {
        observer(expression.span, result.value);
    }
    leave();
    reporter.enter(outer);
    co_return result;
}

Task<Value> Lowering::lower_compound(const syntax::Expression& expression, const Request& at) {
    return std::visit(
        [&]<class Form>(const Form& form) -> Task<Value> {
            if constexpr (std::is_same_v<Form, syntax::Number> ||
                          std::is_same_v<Form, syntax::Reference>) {
                throw InternalError("a number or a name has no parts");
            } else {
                return this->lower_form(form, at);
            }
        },
        expression.form);
}

Task<Value> Lowering::read(Binding& binding, const Place& place) {
    binding.used = true;
    if (binding.array != nullptr) {
        const Value array = co_await read(*binding.array, place);
        co_return catching([&] { return element_in_loop(binding, array); });
    }
    if (binding.expression == nullptr) {
        co_return binding.fixed;
    }
    const Place::Key key = place.key();
    if (const auto known = binding.lowered.find(key); known != binding.lowered.end()) {
        co_return known->second;
    }
    // A variable's assignments are lowered oldest first, so that a long loop is no deep chain.
    std::vector<Binding*> unread(1, &binding);
    for (Binding* earlier = binding.earlier;
         earlier != nullptr && earlier->expression != nullptr && !earlier->lowered.contains(key);
         earlier = earlier->earlier) {
        unread.push_back(earlier);
    }
    for (; !unread.empty(); unread.pop_back()) {
        Binding& next = *unread.back();
        Operand now = co_await lower(*next.expression, next.scope, place);
        if (next.earlier != nullptr) {
            const Value before = co_await read(*next.earlier, place);
            now.value = catching([&] { return widened(reporter, now.span, now.value, before); });
        }
        spend(1);
        next.lowered.emplace(key, std::move(now.value));
    }
    co_return binding.lowered.at(key);
}

Task<Value> Lowering::lower_named(Binding& binding, const Request& at) {
    const std::string_view name = at.span.text();
    if (binding.kind == Binding::Kind::function) {
        reporter.fail(at.span, quoted(name) + " is a function, not a value",
                      "call it: " + std::string(name) + "()");
    }
    if (binding.kind == Binding::Kind::module) {
        reporter.fail(at.span, quoted(name) + " is a module, not a value",
                      "write " + std::string(name) + ".name for something in it");
    }
    return read(binding, at.place);
}

Value Lowering::lower_undeclared(names::Kind kind, const Request& at) {
    if (kind == names::Kind::constant) {
        return lower_constant(at);
    }
    if (kind == names::Kind::builtin) {
        const std::string_view name = at.span.text();
        spend(at.scope.names.earlier().size() / 16);
        const std::optional<std::string> imported = imported_name(at.scope, name);
        reporter.fail(at.span, quoted(name) + " is a function, not a value",
                      "call it: " + std::string(name) + "()" +
                          (imported ? ", or did you mean " + quoted(*imported) + "?" : ""));
    }
    reporter.error(unknown_name(at.scope, at.span, reporter.budget));
    return {};
}

Value Lowering::lower_constant(const Request& at) {
    const std::string_view name = at.span.text();
    for (std::size_t axis = 0; axis < max_source_dims; ++axis) {
        if (name == axis_name(axis)) {
            return coordinate(axis, at);
        }
    }
    if (name == "p") {
        std::vector<Value> components(at.place.dims);
        for (std::size_t axis = 0; axis < components.size(); ++axis) {
            components[axis] = coordinate(axis, at);
        }
        return Value::of(Value::Kind::vector, std::move(components));
    }
    if (name == "seed") {
        return Value::scalar(at.place.visible_seed());
    }
    if (name == "spacing") {
        return Value::scalar(at.place.spacing(builder), Literal::fraction);
    }
    if ((name == "site" || name == "site_id") && at.place.site_dims == 0) {
        reporter.defer(at.span, quoted(name) + " exists only within the field of 'over_cells'",
                       name == "site" ? "for the nearest point, write cell_center()"
                                      : "for the nearest point, write cell_id()");
    }
    if (name == "site") {
        return Value::vector(std::span(at.place.site).first(at.place.site_dims));
    }
    if (name == "site_id") {
        return Value::scalar(at.place.site_id);
    }
    if (name == "dims") {
        return Value::scalar(number(Type::f64, static_cast<f64>(at.place.dims)), Literal::whole);
    }
    if (name == "pi") {
        return Value::scalar(number(Type::f64, std::numbers::pi), Literal::fraction);
    }
    if (name == "true" || name == "false") {
        return Value::scalar(number(Type::boolean, name == "true" ? 1 : 0));
    }
    throw InternalError("the constant " + quoted(name) + " has no value");
}

Value Lowering::coordinate(std::size_t axis, const Request& at) {
    if (axis >= at.place.dims && axis >= max_grid_dims) {
        reporter.defer(at.span, "there is no 'w' in " + std::to_string(at.place.dims) + "D",
                       "'w' is the fourth coordinate, within at(f, u, v, w, t)");
    }
    if (axis >= at.place.dims) {
        reporter.defer(at.span, "there is no 'z' in 2D",
                       "ask for 3D samples, or read a slice with at(f, x, y, 0); inside flat(), "
                       "'y' is the world's z");
    }
    Value value = catching([&] {
        if (at.place.period.at(axis)) {
            reporter.defer(
                at.span,
                "the bare coordinate " + quoted(axis_name(axis)) +
                    " cannot repeat, so it cannot be used inside 'tile'",
                "use it outside 'tile', and move things inside with translate, scale or warp");
        }
        return Value::scalar(at.place.position(axis));
    });
    value.bare_axis = static_cast<std::uint8_t>(axis);
    return value;
}

Binding* Lowering::module_member(const syntax::Member& member, const Scope& scope) {
    const std::string_view owner = member.owner->span.text();
    const Binding* const binding =
        is_name(*member.owner) ? scope.names.resolve(owner).symbol : nullptr;
    if (binding == nullptr || binding->kind != Binding::Kind::module) {
        return nullptr;
    }
    const Module& module = *binding->module;
    const std::string_view name = member.name.text();
    Binding* const found = module.declared.find(name);
    if (found == nullptr) {
        reporter.budget.spend_on_guess(name, module.declared.size());
        std::vector<std::string_view> offered;
        for (const Binding* declared : module.declared) {
            if (!names::is_private(declared->name)) {
                offered.push_back(declared->name);
            }
        }
        reporter.fail(member.name, "the module " + quoted(owner) + " has no " + quoted(name),
                      suggestion(name, offered, "it has"));
    }
    if (names::is_private(name)) {
        reporter.fail(member.name, quoted(name) + " is private to the module " + quoted(owner),
                      "names that start with '_' are not exported");
    }
    return found;
}

Task<Value> Lowering::lower_form(const syntax::Member& member, const Request& at) {
    Binding* const binding = module_member(member, at.scope);
    if (binding != nullptr) {
        co_return co_await lower_named(*binding, at);
    }
    const Operand owner = co_await lower(*member.owner, at.scope, at.place);
    co_return catching([&] { return components(reporter, owner.value, member.name); });
}

Task<Value> Lowering::lower_form(const syntax::Call& call, const Request& at) {
    names::Meaning<Binding> callee;
    if (const auto* const member = std::get_if<syntax::Member>(&call.callee->form)) {
        callee.symbol = module_member(*member, at.scope);
    } else if (is_name(*call.callee)) {
        callee = at.scope.names.resolve(call.callee->span.text());
    }
    if (callee.builtin != nullptr) {
        return library_.lower_call(*this, *callee.builtin, call, at.scope, at.place);
    }
    if (callee.symbol != nullptr && callee.symbol->kind == Binding::Kind::function) {
        callee.symbol->used = true;
        return call_function(*callee.symbol, call, at);
    }
    return refuse_call(call, callee.symbol, at);
}

Task<Value> Lowering::refuse_call(const syntax::Call& call, const Binding* callee,
                                  const Request& at) {
    spend(call.arguments.size() / 16);
    // A bare name among the arguments may be an option, which is no mistake of its own.
    for (const syntax::Argument& argument : call.arguments) {
        if (!is_name(*argument.value)) {
            co_await lower(*argument.value, at.scope, at.place);
        }
    }
    const Operand called = co_await lower(*call.callee, at.scope, at.place);
    if (called.value.kind == Value::Kind::failure && !called.value.deferred) {
        co_return Value();
    }
    const std::string_view name = called.span.text();
    const std::string_view rest = at.span.text().substr(called.span.end - at.span.begin);
    if (rest.find('\n') < rest.find('(')) {
        reporter.fail(called.span, "the '(' on a later line makes a call of this value",
                      "if the script's result starts there, put a ';' before it");
    }
    reporter.fail(called.span,
                  (is_name(*call.callee) ? quoted(name) : "this") + " is a value, not a function",
                  callee != nullptr && builtins().find(name) != nullptr
                      ? "its declaration on line " + std::to_string(callee->span.line()) +
                            " hides the built-in"
                      : "read a field with its bare name, or elsewhere with at(f, u, v)");
}

Task<Value> Lowering::lower_form(const syntax::Subscript& element, const Request& at) {
    const Operand array = co_await lower(*element.array, at.scope, at.place);
    const Operand index = co_await lower(*element.index, at.scope, at.place);
    co_return catching([&] { return subscript(reporter, builder, array, index); });
}

Task<Value> Lowering::lower_form(const syntax::Replacement& replacement, const Request& at) {
    const Operand whole = co_await lower(*replacement.whole, at.scope, at.place);
    std::vector<Selector> path;
    for (const syntax::Replacement::Selector& written : replacement.selectors) {
        Operand index{{}, written.component};
        if (written.index != nullptr) {
            index = co_await lower(*written.index, at.scope, at.place);
        }
        spend(1);
        path.push_back({std::move(index), written.index == nullptr});
    }
    const Operand part = co_await lower(*replacement.value, at.scope, at.place);
    co_return catching([&] { return replaced(reporter, whole, path, part); });
}

Task<Value> Lowering::lower_form(const syntax::Array& array, const Request& at) {
    if (array.items.empty()) {
        reporter.fail(at.span, "an array needs at least one element");
    }
    const auto check_size = [&](std::size_t size) {
        if (std::cmp_greater(size, limits().array_size)) {
            reporter.fail(at.span, past_limit("this array holds " + counted(size, "element"),
                                              limits(), &Limits::array_size));
        }
    };
    check_size(array.items.size());
    spend(array.items.size() / 2);
    std::vector<Value> items;
    items.reserve(array.items.size());
    for (const syntax::Expression* written : array.items) {
        Operand item = co_await lower(*written, at.scope, at.place);
        items.push_back(std::move(item.value));
    }
    Value value = Value::of(Value::Kind::array, std::move(items));
    check_size(value.size);
    if (value.depth > max_array_depth) {
        reporter.fail(at.span,
                      "arrays are nested more than " + std::to_string(max_array_depth) + " deep");
    }
    co_return value;
}

Task<Value> Lowering::lower_form(const syntax::Unary& unary, const Request& at) {
    const Operand operand = co_await lower(*unary.operand, at.scope, at.place);
    co_return catching([&] { return apply_unary(reporter, unary.op.text(), operand); });
}

Task<Value> Lowering::lower_form(const syntax::Chain& chain, const Request& at) {
    Operand left = co_await lower(*chain.first, at.scope, at.place);
    for (const syntax::Chain::Link& link : chain.links) {
        const std::string_view op = link.op.text();
        const bool is_settled =
            left.value.is_bool() && ((op == "and" && left.value.term.constant() == 0.0) ||
                                     (op == "or" && left.value.term.constant() == 1.0));
        spend(1);
        if (!is_settled) {
            const Operand right = co_await lower(*link.operand, at.scope, at.place);
            left.value = catching([&] {
                Value result = apply_binary(reporter, op, left, right);
                if (op == "+" || op == "-") {
                    pitfalls.note_sum(left, right, result);
                }
                return result;
            });
        }
        left.span.end = link.operand->span.end;
    }
    co_return std::move(left.value);
}

Task<Value> Lowering::lower_form(const syntax::Conditional& conditional, const Request& at) {
    const Operand test = co_await lower(*conditional.condition, at.scope, at.place);
    if (test.value.is_bool() && test.value.term.constant()) {
        const syntax::Expression& branch =
            test.value.term.constant() == 1.0 ? *conditional.chosen : *conditional.other;
        Operand taken = co_await lower(branch, at.scope, at.place);
        co_return std::move(taken.value);
    }
    const Operand chosen = co_await lower(*conditional.chosen, at.scope, at.place);
    const Operand other = co_await lower(*conditional.other, at.scope, at.place);
    co_return catching([&] {
        Value result =
            choose(reporter, "the branches of 'if'", at.span,
                   expect_bool(reporter, "the condition of 'if'", test), chosen.value, other.value);
        pitfalls.note_mixture(chosen, result);
        pitfalls.note_mixture(other, result);
        return result;
    });
}

Task<Value> Lowering::lower_form(const syntax::Stack& stack, const Request& at) {
    return library_.lower_stack(*this, stack, at.span, at.scope, at.place);
}

}  // namespace noisec::sema
