#include "compiler/frontend/sema/modules.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "compiler/frontend/names/imports.hpp"
#include "compiler/frontend/sema/typing.hpp"
#include "compiler/std/modules.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

constexpr std::size_t max_import_depth = 64;

bool is_name(std::string_view text) {
    constexpr std::string_view allowed =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return !text.empty() && text.size() <= syntax::max_name_length &&
           (text[0] < '0' || text[0] > '9') &&
           text.find_first_not_of(allowed) == std::string_view::npos;
}

constexpr std::array<std::string_view, 2> data_types{"image", "volume"};

/// The pixels of an image or a volume are f32.
Type parameter_type(Reporter& reporter, Span written) {
    if (std::ranges::count(data_types, written.text()) > 0) {
        return Type::f32;
    }
    std::vector<std::string_view> names;
    for (const Type type : {Type::f32, Type::f64, Type::i32, Type::u32, Type::boolean}) {
        if (written.text() == to_string(type)) {
            return type;
        }
        names.push_back(to_string(type));
    }
    names.insert(names.end(), data_types.begin(), data_types.end());
    reporter.fail(written, "a parameter cannot have the type " + quoted(written.text()),
                  "it may be " + listed(names, "or"));
}

void check_default(Reporter& reporter, const Parameter& parameter, Span written) {
    const f64 value = parameter.default_value;
    if (value < parameter.min || value > parameter.max) {
        reporter.fail(written, "the default must be " + range_text(parameter.min, parameter.max) +
                                   ", not " + number_text(value));
    }
    if (parameter.kind == Parameter::Kind::integer && value != std::floor(value)) {
        reporter.fail(written, "the default of an integer parameter must be a whole number, not " +
                                   number_text(value));
    }
}

void check_formals(Reporter& reporter, const syntax::Function& function) {
    std::set<std::string_view> names;
    for (const syntax::Function::Formal& formal : function.formals) {
        if (!names.insert(formal.name.text()).second) {
            reporter.error({formal.name,
                            "this function already has an argument " + quoted(formal.name.text())});
        }
    }
}

/// Empty unless the parameter is an image or a volume.
std::optional<Parameter::Kind> data_kind(const syntax::Parameter& declared) {
    if (!declared.type || std::ranges::count(data_types, declared.type->text()) == 0) {
        return std::nullopt;
    }
    return declared.type->text() == data_types[0] ? Parameter::Kind::image
                                                  : Parameter::Kind::volume;
}

}  // namespace

const Module& Modules::load(std::string name, std::string_view text, bool standard,
                            const std::string& prefix) {
    const Limits& limits = lowering_.limits();
    bytes_ += standard ? 0 : text.size();
    const bool fits = std::cmp_less_equal(bytes_, limits.source_bytes);
    Module& module = modules_.emplace_back(std::move(name), fits ? text : "", standard,
                                           lowering_.builtins(), limits);
    const Span start{&module.file, 0, 0};
    if (!fits) {
        throw GaveUp(
            {start, past_limit(std::string(loading_.empty() ? "the script has "
                                                            : "the script and its imports have ") +
                                   counted(bytes_, "byte"),
                               limits, &Limits::source_bytes)});
    }
    lowering_.reporter.budget.move_to(start);
    // A standard module's text is free, so that it can grow without refusing a script that fitted.
    lowering_.spend(standard ? 0 : module.script.token_count * syntax::expressions_per_token);
    for (const Problem& problem : module.script.problems) {
        lowering_.reporter.error(problem);
    }
    loading_.push_back(&module);
    for (const syntax::Declaration& declaration : module.script.declarations) {
        declare(module, declaration, prefix);
    }
    loading_.pop_back();
    return module;
}

void Modules::declare(Module& module, const syntax::Declaration& declaration,
                      const std::string& prefix) {
    Reporter& reporter = lowering_.reporter;
    const Span span = declaration.name;
    if (std::holds_alternative<syntax::Edition>(declaration.form)) {
        if (span.text() != "1") {
            reporter.error({span, "this noisec does not know edition " + std::string(span.text()),
                            "it knows edition 1; the script may need a newer noisec"});
        } else if (&declaration != module.script.declarations.data()) {
            reporter.error({span, "'edition' must come first in a script"});
        }
        return;
    }

    const auto* const imported = std::get_if<syntax::Import>(&declaration.form);
    const std::string_view name =
        imported != nullptr ? names::import_name(span.text()) : span.text();
    Binding binding{.name = name, .span = span, .scope = module.scope_of(name)};
    try {
        if (const auto* field = std::get_if<syntax::Field>(&declaration.form)) {
            binding.expression = field->value;
        } else if (const auto* function = std::get_if<syntax::Function>(&declaration.form)) {
            check_formals(reporter, *function);
            binding.kind = Binding::Kind::function;
            binding.function = function;
        } else if (const auto* declared = std::get_if<syntax::Parameter>(&declaration.form)) {
            binding.fixed = parameter(*declared, binding.scope, span, prefix + std::string(name));
        } else if (imported != nullptr) {
            if (!is_name(name)) {
                reporter.fail(span, "this import needs a name", "add 'as name'");
            }
            binding.module = import(*imported, prefix + std::string(name) + ".");
            binding.kind = Binding::Kind::module;
        }
    } catch (const Failure& failure) {
        // The name is still declared, as a failure, so that its uses raise no more errors.
        if (failure.deferred) {
            reporter.error(*failure.deferred);
        }
    }

    if (const Binding* const first = module.declared.find(name)) {
        reporter.error(
            {span,
             quoted(name) + " is already declared, on line " + std::to_string(first->span.line()),
             "choose another name"});
    }
    module.declared.add(name, lowering_.bind(std::move(binding)));
}

ImportedScript Modules::resolve(Span target) {
    Reporter& reporter = lowering_.reporter;
    const std::string_view path = names::import_path(target.text());
    if (!target.text().starts_with('"')) {
        const auto text = standard_module(path);
        if (!text) {
            reporter.fail(
                target, "there is no standard module " + quoted(path),
                suggestion(path, standard_module_names(),
                           "a file is imported by its quoted path; the standard modules are"));
        }
        return {std::string("<").append(path).append(">"), std::string(*text)};
    }
    if (!resolver_) {
        reporter.fail(target, "cannot import " + quoted(path) +
                                  ": this host does not allow imports of files");
    }
    try {
        return resolver_(path, target.file->name());
    } catch (const Error& error) {
        reporter.fail(target, "cannot import " + quoted(path) + ": " + error.what());
    }
}

const Module* Modules::import(const syntax::Import& import, const std::string& prefix) {
    Reporter& reporter = lowering_.reporter;
    if (++imports_ > lowering_.limits().imports) {
        throw GaveUp({import.target, past_limit("this is import number " + std::to_string(imports_),
                                                lowering_.limits(), &Limits::imports)});
    }
    ImportedScript script = resolve(import.target);
    const auto is_same = [&](const Module& module) { return module.file.name() == script.name; };

    const auto first =
        std::ranges::find_if(loading_, [&](const Module* module) { return is_same(*module); });
    if (first != loading_.end()) {
        std::string cycle;
        std::for_each(first, loading_.end(),
                      [&](const Module* module) { cycle += module->file.name() + " imports "; });
        reporter.fail(import.target, "these imports go in a circle: " + cycle + script.name,
                      "move what they share into a file of its own");
    }
    if (const auto known = std::ranges::find_if(modules_, is_same); known != modules_.end()) {
        return &*known;
    }
    if (loading_.size() >= max_import_depth) {
        reporter.fail(import.target,
                      "imports are nested more than " + std::to_string(max_import_depth) + " deep");
    }
    const Module& module =
        load(std::move(script.name), script.text, !import.target.text().starts_with('"'), prefix);
    if (module.script.result != nullptr) {
        reporter.error({module.script.result->span, "a module cannot end in a bare expression",
                        "name it with 'let'"});
    }
    return &module;
}

Term Modules::constant(const syntax::Expression& expression, const Scope& scope, bool may_be_bool) {
    Reporter& reporter = lowering_.reporter;
    const auto lowered = [&](std::size_t dims) {
        return lowering_.lower(expression, scope, Place::root(lowering_.builder, dims)).run();
    };
    const Operand operand = lowered(2);
    const Term term = may_be_bool && operand.value.is_bool()
                          ? operand.value.term
                          : expect_number(reporter, "a parameter's default or limit", operand).term;
    const Value in_3d = lowered(3).value.checked();
    if (!std::isfinite(term.constant().value_or(NAN)) || in_3d.kind != Value::Kind::scalar ||
        !same(term, in_3d.term)) {
        reporter.fail(expression.span, "a parameter's default and limits must be finite constants");
    }
    return term;
}

Value Modules::parameter(const syntax::Parameter& declared, const Scope& scope, Span span,
                         std::string name) {
    Reporter& reporter = lowering_.reporter;
    const Term initial = constant(*declared.initial, scope, true);
    const bool is_bool = initial.type() == Type::boolean;
    const Type type = declared.type ? parameter_type(reporter, *declared.type)
                      : is_bool     ? Type::boolean
                                    : Type::f64;
    if (is_bool != (type == Type::boolean)) {
        reporter.fail(declared.initial->span, std::string("this parameter's default must be ") +
                                                  (is_bool ? "a number" : "true or false"));
    }

    constexpr f64 infinity = std::numeric_limits<f64>::infinity();
    Parameter parameter{std::move(name), Parameter::Kind::number, initial.constant().value_or(0),
                        -infinity, infinity};
    if (!is_float(type)) {
        parameter.kind = is_bool ? Parameter::Kind::boolean : Parameter::Kind::integer;
        parameter.min = is_bool ? 0 : lowering_.number(type, -infinity).constant().value_or(0);
        parameter.max = lowering_.number(type, infinity).constant().value_or(0);
    }
    if (declared.low != nullptr) {
        const Span range{declared.low->span.file, declared.low->span.begin,
                         declared.high->span.end};
        parameter.min =
            std::max(parameter.min, constant(*declared.low, scope, false).constant().value_or(0));
        parameter.max =
            std::min(parameter.max, constant(*declared.high, scope, false).constant().value_or(0));
        if (is_bool || parameter.min > parameter.max) {
            reporter.fail(range, is_bool ? "a bool parameter has no range" : "this range is empty",
                          is_bool ? "" : "the lower limit comes first");
        }
    }
    check_default(reporter, parameter, declared.initial->span);

    const std::optional<Parameter::Kind> data = data_kind(declared);
    parameter.kind = data.value_or(parameter.kind);

    const std::size_t index = lowering_.parameters.size();
    const Term input = lowering_.input(Type::f64, input_slot::first_parameter + index);
    reporter.budget.spend_on_text(parameter.name.size());
    lowering_.parameters.push_back(std::move(parameter));
    if (data) {
        return lowering_.data_value(index, span);
    }
    return declared.type || is_bool ? Value::scalar(input.to(type))
                                    : Value::scalar(input, Literal::fraction);
}

}  // namespace noisec::sema
