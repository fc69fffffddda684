#include "compiler/frontend/builtins/call.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "compiler/frontend/sema/arguments.hpp"
#include "runtime/support/internal_error.hpp"
#include "runtime/support/printable.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {

using ArgumentKind = BuiltinArgument::Kind;

Call::Call(Lowering& lowering, const Builtin& builtin, Span callee, const Scope& scope,
           const Place& place)
    : lowering_(lowering),
      builtin_(builtin),
      callee_(callee),
      scope_(scope),
      place_(place),
      slots_(builtin.arguments.size()) {}

Task<> Call::lower_arguments(std::span<const syntax::Argument> arguments, bool takes_more) {
    // A source that was given a position gets one error for that, before any about its arguments.
    const BuiltinArgument& first = builtin_.arguments.front();
    const bool may_be_position =
        first.name == "frequency" && !first.named_only && !arguments.empty() && !arguments[0].name;
    if (may_be_position) {
        slots_[0].operand = co_await lowering_.lower(*arguments[0].value, scope_, place_);
        if (refuses_position(slots_[0].operand)) {
            is_well_formed_ = false;
            co_return;
        }
    }

    const bool has_further =
        takes_more && arguments.size() > slots_.size() &&
        std::ranges::none_of(arguments, [](const auto& each) { return each.name.has_value(); });
    const std::size_t formals = has_further ? slots_.size() : arguments.size();
    match(arguments.first(formals));
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const BuiltinArgument& formal = builtin_.arguments[i];
        Slot& given = slots_[i];
        given.operand.span = given.expression != nullptr ? given.expression->span : callee_;
        if (given.expression == nullptr) {
            use_default(formal, given);
        } else if (formal.kind != ArgumentKind::field) {
            co_await lower_argument(formal, given, i == 0 && may_be_position);
        }
    }
    for (const syntax::Argument& argument : arguments.subspan(formals)) {
        Operand value = co_await lowering_.lower(*argument.value, scope_, place_);
        further_.push_back(std::move(value));
    }
}

Task<> Call::lower_argument(const BuiltinArgument& formal, Slot& given, bool is_lowered) {
    try {
        if (formal.kind == ArgumentKind::option) {
            const std::size_t chosen = co_await find_option(formal, *given.expression);
            given.option = chosen;
        } else {
            if (!is_lowered) {
                given.operand = co_await lowering_.lower(*given.expression, scope_, place_);
            }
            check_number(formal, given.operand);
        }
    } catch (const Failure& failure) {
        lowering_.spend(Lowering::exception_cost);
        given.operand.value = Value::failed(failure);
    }
}

void Call::match(std::span<const syntax::Argument> arguments) {
    std::vector<Formal> formals(builtin_.arguments.size());
    std::ranges::transform(builtin_.arguments, formals.begin(),
                           [](const BuiltinArgument& argument) {
                               return Formal{argument.name, argument.required, argument.named_only};
                           });
    const MatchedArguments matched =
        match_arguments(reporter(), builtin_.name, callee_, formals, arguments);
    is_well_formed_ = !matched.has_errors;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        slots_[i].expression = matched.given[i];
    }
}

void Call::use_default(const BuiltinArgument& formal, Slot& omitted) {
    if (formal.kind == ArgumentKind::option) {
        omitted.option = 0;
    } else if (const std::optional<f64> value = formal.default_value) {
        omitted.operand.value =
            Value::scalar(lowering_.default_number(*value),
                          *value == std::floor(*value) ? Literal::whole : Literal::fraction);
    }
}

bool Call::refuses_position(const Operand& first) const {
    const Value& value = first.value;
    const auto parts = value.kind == Value::Kind::vector ? value.items() : std::span(&value, 1);
    const auto is_number = [](const Value& part) {
        return part.kind == Value::Kind::scalar && !part.is_bool();
    };
    if (!std::ranges::all_of(parts, is_number) ||
        std::ranges::none_of(parts, [](const Value& part) { return part.term.varies(); })) {
        return false;
    }
    const std::string source(name());
    reporter().error({first.span,
                      "the position of " + source +
                          " is implicit; its first argument is the frequency, which may not vary "
                          "with position",
                      "write " + source + "(frequency: 0.01), or at(" + source +
                          "(frequency: 1), u, v) to read it at other coordinates"});
    return true;
}

void Call::check_number(const BuiltinArgument& formal, const Operand& given) const {
    if (formal.kind == ArgumentKind::value && !formal.range) {
        return;
    }
    const std::string what = describe(formal.name);
    const Term term = expect_number(reporter(), what, given).term;
    if (formal.kind != ArgumentKind::value && term.varies()) {
        reporter().fail(
            given.span, what + " may not vary with position",
            formal.name == "frequency" ? "to stretch a field unevenly, use warp or at" : "");
    }
    constexpr f64 largest = std::numeric_limits<f64>::max();
    const BuiltinArgument::Range range =
        formal.range.value_or(BuiltinArgument::Range{-largest, largest});
    require({term.id(), range.min, range.max, formal.kind == ArgumentKind::integer, what},
            given.span);
}

void Call::require(const Requirement& requirement, Span span) const {
    const Term term(lowering_.builder, requirement.node);
    const Dependence on = term.dependence();
    if (const auto value = term.constant(); value && !requirement.allows(*value)) {
        reporter().fail(span, requirement.complaint(*value, "not"));
    } else if (on.parameters && !on.position && !on.seed && !on.is_in_a_region()) {
        reporter().budget.spend_on_text(64 + requirement.argument.size() +
                                        span.file->name().size());
        lowering_.demands.push_back({requirement, reporter().in_context({span, ""}).span});
    }
}

Task<std::size_t> Call::find_option(const BuiltinArgument& formal, const syntax::Expression& word) {
    const syntax::Expression* expression = &word;
    const Scope* within = &scope_;
    // An option may also come through names and constant conditions.
    while (true) {
        lowering_.spend(1);
        if (std::holds_alternative<syntax::Reference>(expression->form)) {
            const names::Meaning<Binding> meaning =
                within->names.resolve(expression->span.text(), formal.options);
            Binding* const binding = meaning.symbol;
            if (meaning.kind == names::Kind::option) {
                co_return meaning.option;
            }
            if (binding == nullptr) {
                refuse_option(formal, word.span, expression->span);
            }
            if (binding->expression != nullptr) {
                binding->used = true;
                expression = binding->expression;
                within = &binding->scope;
                continue;
            }
            if (binding->kind == Binding::Kind::field) {
                binding->fixed.checked();
            }
        }
        const auto* const conditional = std::get_if<syntax::Conditional>(&expression->form);
        if (conditional == nullptr) {
            refuse_option(formal, word.span, std::nullopt);
        }
        const Operand test = co_await lowering_.lower(*conditional->condition, *within, place_);
        const std::optional<f64> taken =
            expect_bool(reporter(), "the condition of 'if'", test).constant();
        if (!taken) {
            refuse_option(formal, word.span, std::nullopt);
        }
        expression = *taken != 0 ? conditional->chosen : conditional->other;
    }
}

void Call::refuse_option(const BuiltinArgument& formal, Span word,
                         std::optional<Span> unknown_name) const {
    if (unknown_name) {
        const std::string_view text = unknown_name->text();
        reporter().fail(*unknown_name, describe(formal.name) + " has no option " + quoted(text),
                        suggestion(text, formal.options, "it has"));
    }
    reporter().fail(
        word, describe(formal.name) + " must be one of the words " + listed(formal.options, "or"),
        "it is settled at compile time");
}

const Call::Slot& Call::slot(std::string_view argument) const {
    const auto found = std::ranges::find(builtin_.arguments, argument, &BuiltinArgument::name);
    if (found == builtin_.arguments.end()) {
        throw InternalError(describe(argument) + " is not in the table");
    }
    return slots_[static_cast<std::size_t>(found - builtin_.arguments.begin())];
}

std::vector<Operand> Call::operands() const {
    std::vector<Operand> all(slots_.size());
    std::ranges::transform(slots_, all.begin(), &Slot::operand);
    all.insert(all.end(), further_.begin(), further_.end());
    return all;
}

Term Call::number(std::string_view argument, Type type) const {
    return convert(expect_number(reporter(), describe(argument), (*this)[argument]), type);
}

std::size_t Call::option(std::string_view argument) const {
    const std::optional<std::size_t> chosen = slot(argument).option;
    if (!chosen) {
        throw Failure();
    }
    return *chosen;
}

Task<Operand> Call::field(const Place& where) {
    field_was_lowered_ = true;
    return lowering_.lower(*slots_[0].expression, scope_, where);
}

bool Call::has_unchecked_field() const {
    return !field_was_lowered_ && builtin_.arguments[0].kind == ArgumentKind::field &&
           slots_[0].expression != nullptr;
}

std::string Call::describe(std::string_view argument) const {
    return quoted(argument) + " of " + std::string(builtin_.name);
}

void Call::note_detail(Detail::Kind kind, Term value, Term total, Term active,
                       std::string note) const {
    const bool needs_spacing =
        kind == Detail::Kind::fractal || kind == Detail::Kind::warp || kind == Detail::Kind::detail;
    if (needs_spacing && place_.spacing_loss) {
        note = place_.spacing_loss->note();
    }
    const syntax::SourceFile& file = *callee_.file;
    reporter().budget.spend_on_text(128 + callee_.text().size() + file.name().size());
    lowering_.sites.push_back(
        {{kind, std::string(callee_.text()), std::string(scope_.owner), printable(file.name()),
          callee_.line(), file.column_of(callee_.begin), 0, 0, std::move(note)},
         value.id(),
         total.id(),
         active.id()});
}

}  // namespace noisec::sema
