#include "noisec/compile.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/imports/import_folders.hpp"
#include "compiler/frontend/outline/accepted_values.hpp"
#include "compiler/frontend/outline/linking.hpp"
#include "compiler/frontend/outline/type_notes.hpp"
#include "compiler/frontend/sema/assemble.hpp"
#include "compiler/frontend/sema/modules.hpp"
#include "compiler/frontend/sema/outputs.hpp"
#include "compiler/frontend/sema/typing.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

using sema::Binding;
using sema::Place;
using sema::Value;

/// The name of the output that a script's closing expression makes.
constexpr std::string_view bare_output = "result";

class Compilation {
public:
    Compilation(std::string_view source, const CompileOptions& options,
                outlining::TypeNotes* types = nullptr)
        : options_(options),
          lowering_(sema::builtin_library(), options.limits),
          modules_(lowering_, resolver_) {
        check(options.limits);
        if (types != nullptr) {
            lowering_.observer = [this, types](syntax::Span span, const Value& value) {
                types->note(span, value, lowering_.parameters);
            };
        }
        try {
            script_ = &modules_.load(options.name, source);
            program_.parameters = lowering_.parameters;
            lower_outputs();
            check_the_rest();
            if (!lowering_.reporter.has_errors()) {
                assemble();
            }
        } catch (const sema::GaveUp& reason) {
            lowering_.give_up(reason);
        }
    }

    [[nodiscard]] std::vector<Diagnostic> diagnostics() const {
        return lowering_.reporter.diagnostics();
    }

    [[nodiscard]] bool has_program() const {
        return !program_.outputs.empty() && !lowering_.reporter.has_errors();
    }

    ProgramData finish() && {
        if (program_.outputs.empty() && !lowering_.reporter.has_errors()) {
            lowering_.reporter.note(sema::GaveUp({{&script_->file, 0, 0},
                                                  "the script has no output",
                                                  "add one, as in 'output height = simplex()'"}));
        }
        if (lowering_.reporter.has_errors()) {
            throw ScriptError(diagnostics());
        }
        program_.warnings = diagnostics();

        for (const auto& [name, value] : options_.fixed_parameters) {
            Parameter& parameter =
                program_.parameters[checked_parameter(program_.parameters, name, value)];
            parameter.default_value = value;
            parameter.fixed = true;
        }
        check_fixed_lod(options_.fixed_lod);
        program_.fixed_lod = options_.fixed_lod;
        // Refuses now what every fill would refuse later.
        Inputs().bind(program_, {});
        return std::move(program_);
    }

private:
    void assemble() {
        try {
            sema::assemble(lowering_, program_);
        } catch (const Error& past_limit) {
            throw sema::GaveUp({first_output_, past_limit.what()});
        }
    }

    template <class Form>
    [[nodiscard]] std::vector<std::pair<Binding*, const Form*>> declared() const {
        std::vector<std::pair<Binding*, const Form*>> found;
        auto binding = script_->declared.begin();
        for (const syntax::Declaration& declaration : script_->script.declarations) {
            if (const auto* form = std::get_if<Form>(&declaration.form)) {
                found.emplace_back(*binding, form);
            }
            binding += std::holds_alternative<syntax::Edition>(declaration.form) ? 0 : 1;
        }
        return found;
    }

    void lower_outputs() {
        std::vector<Binding*> fields;
        std::vector<Binding*> outputs;
        for (const auto& [binding, field] : declared<syntax::Field>()) {
            fields.push_back(binding);
            if (field->type) {
                types_.emplace(binding, sema::output_type(lowering_.reporter, *field->type));
            }
            if (field->is_output) {
                outputs.push_back(binding);
            }
        }
        if (const syntax::Expression* result = script_->script.result) {
            if (!outputs.empty()) {
                lowering_.reporter.error({result->span,
                                          "this expression is not part of any declaration",
                                          "an operator may be missing before it"});
            }
            fields.push_back(lowering_.bind({.name = bare_output,
                                             .span = result->span,
                                             .expression = result,
                                             .scope = script_->scope_of(bare_output)}));
            outputs.push_back(fields.back());
        }

        if (options_.outputs.empty()) {
            std::ranges::for_each(outputs, [&](Binding* output) { add_output(*output); });
            return;
        }
        for (Binding* output : outputs) {
            roots_of(*output);
        }
        for (const std::string& name : options_.outputs) {
            const auto found = std::ranges::find(fields, name, &Binding::name);
            if (found != fields.end()) {
                add_output(**found);
            } else if (!lowering_.reporter.has_errors()) {
                std::vector<std::string_view> names(fields.size());
                std::ranges::transform(fields, names.begin(), &Binding::name);
                throw Error("the script has no output or 'let' named " + quoted(name) + "; " +
                            suggestion(name, names, "it has"));
            }
        }
    }

    void add_output(Binding& field) {
        first_output_ = program_.outputs.empty() ? field.span : first_output_;
        const std::array<Root, 2> roots = roots_of(field);
        Output& output = program_.outputs.emplace_back();
        output = {std::string(field.name), roots[0].node.has_value(), roots[1].node.has_value(),
                  type_of(field).value_or(ValueType::f32)};
        output.is_scatter = scatters_.contains(&field);
        count_components(output, roots);
        program_.roots.push_back(roots);
    }

    [[nodiscard]] std::optional<ValueType> type_of(const Binding& field) const {
        const auto found = types_.find(&field);
        return found != types_.end() ? std::optional(found->second) : std::nullopt;
    }

    std::array<Root, 2> roots_of(Binding& field) {
        std::array<Root, 2> roots;
        lower_both(field, [&](std::size_t dims, const Value& value) {
            if (value.kind == Value::Kind::failure && !value.handle) {
                if (const auto& problem = value.deferred) {
                    lowering_.reporter.budget.spend_on_text(diagnostic_bytes(problem->span) +
                                                            problem->message.size());
                    roots.at(dims - 2).why_not = to_diagnostic(*problem);
                }
                return;
            }
            if (dims == 3 && roots[0].node &&
                scatters_.contains(&field) != (value.handle != nullptr)) {
                lowering_.reporter.fail(
                    field.expression->span,
                    "an output must be a scatter in both 2D and 3D, or in neither");
            }
            roots.at(dims - 2) =
                sema::output_root(lowering_, {value, field.expression->span}, type_of(field));
            if (value.handle) {
                scatters_.insert(&field);
            }
        });
        return roots;
    }

    /// Calls `use(dims, value)` for 2D and 3D, and returns the deferred problem if both have one.
    template <class Use>
    std::shared_ptr<const sema::Problem> try_both(Binding& field, Use use,
                                                  Place (*place)(GraphBuilder&, std::size_t)) {
        std::array<std::shared_ptr<const sema::Problem>, 2> deferred;
        for (const std::size_t dims : {2U, 3U}) {
            try {
                const Value value = lowering_.read(field, place(lowering_.builder, dims)).run();
                use(dims, value.handle ? value : value.checked());
            } catch (const sema::Failure& failure) {
                deferred.at(dims - 2) = failure.deferred;
                use(dims, Value::failed(failure));
            }
        }
        return deferred[0] ? deferred[1] : nullptr;
    }

    template <class Use>
    void lower_both(Binding& field, Use use) {
        if (const auto problem = try_both(field, use, Place::root)) {
            lowering_.reporter.error(*problem);
        }
    }

    /// A name that reads `site` is sound even while no `over_cells` uses it.
    void check_unused(Binding& field) {
        const auto ignore = [](std::size_t /*dims*/, const Value& /*value*/) {};
        if (try_both(field, ignore, Place::root)) {
            if (const auto problem = try_both(field, ignore, Place::in_some_cell)) {
                lowering_.reporter.error(*problem);
            }
        }
    }

    /// Checks what no output reads. The last comes first, since it may read the others.
    void check_the_rest() {
        for (Binding* const next : std::views::reverse(script_->declared)) {
            Binding& binding = *next;
            if (!binding.used && binding.expression != nullptr) {
                check_unused(binding);
            } else if (!binding.used && binding.function != nullptr) {
                lowering_.check_function(binding, Place::root(lowering_.builder, 2)).run();
                lowering_.check_function(binding, Place::root(lowering_.builder, 3)).run();
            }
        }
        for (const auto& [binding, parameter] : declared<syntax::Parameter>()) {
            if (!binding->used && !lowering_.reporter.has_errors() && !program_.outputs.empty()) {
                lowering_.reporter.warn(
                    {binding->span, "the parameter " + quoted(binding->name) + " is never used"});
            }
        }
    }

    const IeeeFloatMode mode_;
    const CompileOptions& options_;
    const ImportResolver resolver_ = resolver_of(options_);
    sema::Lowering lowering_;
    sema::Modules modules_;
    const sema::Module* script_ = nullptr;
    ProgramData program_;
    /// The outputs that declare a type, and those that are scatters.
    std::map<const Binding*, ValueType> types_;
    std::set<const Binding*> scatters_;
    /// Stands for the whole program in messages.
    syntax::Span first_output_;
};

}  // namespace

Program compile(std::string_view source, const CompileOptions& options) {
    return Program(std::make_shared<const ProgramData>(Compilation(source, options).finish()));
}

std::vector<Diagnostic> check(std::string_view source, const CompileOptions& options) {
    return Compilation(source, options).diagnostics();
}

Inspection inspect(std::string_view source, const CompileOptions& options) {
    outlining::ReadFiles files;
    CompileOptions noting = options;
    if (ImportResolver resolver = resolver_of(options)) {
        noting.resolver = [&files, resolver = std::move(resolver)](std::string_view path,
                                                                   std::string_view importer) {
            ImportedScript found = resolver(path, importer);
            files.try_emplace({std::string(importer), std::string(path)}, found);
            return found;
        };
    }
    outlining::TypeNotes types;
    Compilation compilation(source, noting, &types);
    Inspection inspection{
        outlining::link_scripts({options.name, decode_text(source)}, files, options.limits),
        compilation.diagnostics(), std::nullopt};
    types.apply_to(inspection);
    outlining::find_accepted_values(inspection);
    if (compilation.has_program()) {
        inspection.program.emplace(
            std::make_shared<const ProgramData>(std::move(compilation).finish()));
    }
    return inspection;
}

}  // namespace noisec
