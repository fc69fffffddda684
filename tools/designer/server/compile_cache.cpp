#include "tools/designer/server/compile_cache.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "noisec/jit.hpp"

namespace noisec::designer {
namespace {

std::string shape_of(const Compiled& compiled, const Program& program) {
    const std::string_view text = compiled.inspection.scripts[0].text;
    using Kind = Outline::Node::Kind;
    const auto& [tokens, nodes] = compiled.inspection.scripts[0].outline;
    std::vector<Outline::Span> defaults;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        if (nodes[i - 1].kind == Kind::parameter) {
            defaults.push_back(nodes[i].span);
        }
    }

    std::string shape;
    auto next_default = defaults.begin();
    for (const auto& [kind, span] : tokens) {
        next_default = std::find_if(next_default, defaults.end(),
                                    [at = span.begin](auto value) { return at < value.end; });
        const bool is_default = next_default != defaults.end() && span.begin >= next_default->begin;
        if (!is_default && kind != Outline::Token::Kind::comment) {
            shape.append(text.substr(span.begin, span.end - span.begin)) += ' ';
        }
    }
    // A default also decides whether its parameter is a bool.
    for (const Parameter& parameter : program.parameters()) {
        shape += fmt::format("\n{}", static_cast<int>(parameter.kind));
    }
    for (const Compiled::Import& import : compiled.imports) {
        shape += fmt::format("\n{}\n{}", import.script->name, import.script->text);
    }
    return shape;
}

const Output* find_output(const Compiled& compiled, const std::string& field) {
    if (!compiled.inspection.program) {
        return nullptr;
    }
    const std::span<const Output> outputs = compiled.inspection.program->outputs();
    const auto found =
        field.empty() ? outputs.begin() : std::ranges::find(outputs, field, &Output::name);
    return found == outputs.end() ? nullptr : &*found;
}

template <class Load>
Subject make_subject(const Compiled& compiled, const std::string& field, Load load) {
    const std::optional<Program>& program = compiled.inspection.program;
    if (!program) {
        throw Error(std::ranges::find(compiled.inspection.diagnostics, Diagnostic::Severity::error,
                                      &Diagnostic::severity)
                        ->message);
    }
    const Output& output = *find_output(compiled, field);
    ParameterValues parameters;
    for (const Parameter& parameter : program->parameters()) {
        parameters[parameter.name] = parameter.default_value;
    }
    const std::string identity = output.name + "\n" + compiled.shape;
    return {*program, output, load(*program, identity, LoadOptions{.outputs = {output.name}}),
            std::move(parameters), identity};
}

/// Makes what `work` throws into diagnostics.
template <class Work>
void noting_errors(Inspection& inspection, const std::string& file, Work work) {
    try {
        work();
    } catch (const ScriptError& error) {
        inspection.diagnostics = error.diagnostics();
    } catch (const Error& error) {
        Diagnostic& whole = inspection.diagnostics.emplace_back();
        whole.file = file;
        whole.message = error.what();
    }
}

}  // namespace

std::string with_one_component(const std::string& text, const std::string& field,
                               std::size_t component, const Limits& limits) {
    using Kind = Outline::Node::Kind;
    const std::vector<Outline::Node> nodes = outline(text, limits).nodes;
    for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
        const Outline::Node& node = nodes[i];
        if (!node.parent && node.name == field &&
            (node.kind == Kind::let || node.kind == Kind::output)) {
            const auto [begin, end] = nodes[i + 1].span;
            // A closing expression that starts with a bracket would call what is before it.
            const bool is_closing = node.span.begin == begin;
            return fmt::format("{}{}({}).{}\n", text.substr(0, begin),
                               is_closing ? "output " + field + " = " : "",
                               text.substr(begin, end - begin), "xyz"[component]);
        }
    }
    throw Error(fmt::format("'{}' is a vector of another script, which cannot be shown", field));
}

// While someone types, most programs live too briefly to be worth the JIT's time. The page asks for
// it once one has lasted.
CompileCache::CompileCache(ScriptFolder& folder)
    : folder_(folder), engine_(jit(), {.background_compile = false}) {}

CompileOptions CompileCache::options_for(const std::string& field, Compiled& made) {
    CompileOptions options{.name = folder_.name(), .limits = folder_.limits()};
    options.resolver = [this, &made](std::string_view path, std::string_view importer) {
        made.imports.push_back({std::string(path), std::string(importer), std::nullopt});
        return made.imports.back().script.emplace(folder_.import(path, importer));
    };
    if (!field.empty()) {
        options.outputs = {field};
    }
    return options;
}

Compiled CompileCache::compile_now(const std::string& text, const std::string& field) {
    Compiled made;
    Inspection& inspection = made.inspection;
    const CompileOptions options = options_for(field, made);
    noting_errors(inspection, options.name, [&] {
        inspection = inspect(text, options);
        // To the library it is a module, and only compiling says that an output is missing.
        if (!inspection.program &&
            std::ranges::count(inspection.diagnostics, Diagnostic::Severity::error,
                               &Diagnostic::severity) == 0) {
            made.imports.clear();
            inspection.program = compile(text, options);
        }
    });
    if (inspection.scripts.empty()) {
        Inspection::Script& script = inspection.scripts.emplace_back(
            Inspection::Script{options.name, text, false, outline(text, options.limits)});
        script.facts.resize(script.outline.nodes.size());
    }
    if (inspection.program) {
        made.shape = shape_of(made, *inspection.program);
    }
    return made;
}

std::optional<ImportedScript> CompileCache::reread(const Compiled::Import& import) {
    try {
        return folder_.import(import.path, import.importer);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::shared_ptr<const Compiled> CompileCache::compiled(const std::string& text,
                                                       const std::string& field) {
    const auto make = [&] { return std::make_shared<const Compiled>(compile_now(text, field)); };
    const auto is_unchanged = [&](const Compiled::Import& import) {
        const std::optional<ImportedScript> now = reread(import);
        return now && import.script ? now->text == import.script->text : !now && !import.script;
    };
    return compiled_.get(
        fmt::format("{} {}{}", field.size(), field, text), make,
        [&](const auto& known) { return std::ranges::all_of(known->imports, is_unchanged); });
}

Subject CompileCache::subject(const std::string& text, const std::string& field) {
    std::shared_ptr<const Compiled> script = compiled(text);
    if (find_output(*script, field) == nullptr) {
        script = compiled(text, field);
    }
    return make_subject(
        *script, field,
        [&](const Program& program, const std::string& key, const LoadOptions& options) {
            return generators_.get(key, [&] { return engine_.load(program, options); });
        });
}

Subject CompileCache::passing_subject(const std::string& text, const std::string& field) {
    Compiled script;
    noting_errors(script.inspection, folder_.name(),
                  [&] { script.inspection.program = compile(text, options_for(field, script)); });
    Subject subject = make_subject(
        script, field, [&](const Program& program, const auto& /*key*/, LoadOptions options) {
            options.backend = BackendKind::simd;
            return engine_.load(program, options);
        });
    subject.identity.clear();
    return subject;
}

}  // namespace noisec::designer
