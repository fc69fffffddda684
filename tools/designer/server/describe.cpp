#include "tools/designer/server/describe.hpp"

#include <array>
#include <filesystem>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "runtime/platform/paths.hpp"
#include "runtime/support/unicode.hpp"

namespace noisec::designer {
namespace {

constexpr std::array token_kinds{
    "comment",   "keyword",  "number", "string",  "symbol",   "invalid", "name", "field",
    "parameter", "function", "module", "builtin", "constant", "option",  "type", "label"};
constexpr std::array node_kinds{"edition",  "import",    "parameter", "let",      "output",
                                "function", "broken",    "formal",    "var",      "assignment",
                                "loop",     "layer",     "argument",  "call",     "stack",
                                "number",   "reference", "array",     "operation"};
constexpr std::array argument_kinds{"field", "value", "number", "integer", "option"};
constexpr std::array parameter_kinds{"number", "integer", "boolean", "image", "volume"};
constexpr std::array detail_kinds{"fractal",    "warp",    "layer", "interpolate",
                                  "over_cells", "surface", "detail"};

template <class Names, class Kind>
const char* name_of(const Names& names, Kind kind) {
    return names.at(static_cast<std::size_t>(kind));
}

template <class Items, class Describe>
Json list(const Items& items, Describe describe) {
    Json all = Json::array();
    for (const auto& item : items) {
        all.push_back(describe(item));
    }
    return all;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json describe_range(const std::optional<BuiltinArgument::Range>& range) {
    return range ? Json{range->min, range->max} : Json();
}

Json describe_formal(const editing::Formal& formal) {
    return {{"name", formal.name},
            {"kind", name_of(argument_kinds, formal.kind)},
            {"summary", formal.summary},
            {"isRequired", formal.required},
            {"fallback", or_null(formal.default_value)},
            {"defaultText", formal.default_text},
            {"range", describe_range(formal.range)},
            {"options", formal.options}};
}

Json describe_signature(const editing::Signature& signature) {
    return {{"name", signature.name},
            {"group", signature.group},
            {"summary", signature.summary},
            {"arguments", list(signature.formals, describe_formal)}};
}

Json describe_builtin(const Builtin& builtin) {
    return describe_signature(editing::signature_of(builtin));
}

Json describe_help(const editing::Help& help) {
    return {{"code", help.code}, {"paragraphs", help.paragraphs}};
}

Json describe_word(const Word& word) {
    return {
        {"kind", name_of(token_kinds, word.kind)}, {"name", word.name}, {"summary", word.summary}};
}

/// What the page cannot read from the script's own outline: functions, and all that is imported.
class Definitions {
public:
    explicit Definitions(const editing::ScriptView& script) : script_(script) {}

    /// The index of what a node is or names, or null.
    Json of(std::size_t node) {
        const Inspection::Place place =
            script_.facts(node).definition.value_or(Inspection::Place{0, node});
        const editing::ScriptView home = script_.other(place.script);
        const bool is_function = home[place.node].kind == Outline::Node::Kind::function;
        if (home[place.node].parent || (place.script == 0 && !is_function)) {
            return nullptr;
        }
        const auto [known, is_new] = indices_.try_emplace({place.script, place.node}, all.size());
        if (is_new) {
            all.push_back(
                {{"help", describe_help(editing::help_on_declaration(home, place.node))},
                 {"signature",
                  is_function ? describe_signature(editing::signature_of_function(home, place.node))
                              : Json()}});
        }
        return known->second;
    }

    Json all = Json::array();

private:
    const editing::ScriptView& script_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> indices_;
};

/// Tokens and nodes are rows, not objects, since a long script has thousands.
Json describe_outline(const editing::ScriptView& script) {
    // JavaScript counts UTF-16 units.
    const std::vector<std::size_t> at = unicode::utf16_offsets(script.script().text);
    const auto token_row = [&](const Outline::Token& token) {
        return Json{name_of(token_kinds, token.kind), at[token.span.begin], at[token.span.end]};
    };
    Definitions definitions(script);
    Json nodes = Json::array();
    for (std::size_t index = 0; index < script.script().facts.size(); ++index) {
        const Outline::Node& node = script[index];
        const Inspection::Facts& facts = script.facts(index);
        nodes.push_back({name_of(node_kinds, node.kind), at[node.span.begin], at[node.span.end],
                         node.name, at[node.name_span.begin], at[node.name_span.end],
                         or_null(node.parent), or_null(node.declaration), node.builtin != nullptr,
                         node.number, facts.type, name_of(argument_kinds, facts.accepts),
                         describe_range(facts.range), definitions.of(index)});
    }
    return {{"text", script.script().text},
            {"tokens", list(script.script().outline.tokens, token_row)},
            {"nodes", std::move(nodes)},
            {"definitions", std::move(definitions.all)}};
}

Json describe_diagnostic(const Diagnostic& diagnostic) {
    return {{"severity", diagnostic.severity == Diagnostic::Severity::error ? "error" : "warning"},
            {"file", diagnostic.file},
            {"line", diagnostic.line},
            {"column", diagnostic.column},
            {"length", diagnostic.length},
            {"message", diagnostic.message},
            {"hint", diagnostic.hint}};
}

Json describe_parameter(const Parameter& parameter) {
    return {{"name", parameter.name},
            {"kind", name_of(parameter_kinds, parameter.kind)},
            {"value", parameter.default_value},
            {"min", parameter.min},
            {"max", parameter.max}};
}

Json describe_output(const Output& output) {
    return {{"name", output.name},
            {"has2d", output.has_2d},
            {"has3d", output.has_3d},
            {"type", output.is_scatter ? "scatter" : to_string(output.type)}};
}

Json describe_detail(const Detail& detail) {
    return {{"kind", name_of(detail_kinds, detail.kind)},
            {"name", detail.name},
            {"owner", detail.owner},
            {"total", detail.total},
            {"active", detail.active},
            {"note", detail.note}};
}

}  // namespace

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json describe_language() {
    return {{"builtins", list(builtins(), describe_builtin)},
            {"layerSettings", describe_builtin(layer_settings())},
            {"words", list(words(), describe_word)}};
}

Json describe_script(const Compiled& compiled) {
    Json imports = Json::array();
    for (const auto& [path, importer, script] : compiled.imports) {
        if (script) {
            imports.push_back({{"path", path},
                               {"importer", importer},
                               {"name", script->name},
                               {"text", script->text}});
        }
    }
    Json program;
    if (const std::optional<Program>& own = compiled.inspection.program) {
        program = {{"parameters", list(own->parameters(), describe_parameter)},
                   {"outputs", list(own->outputs(), describe_output)}};
    }
    return {{"outline", describe_outline(editing::ScriptView(compiled.inspection))},
            {"diagnostics", list(compiled.inspection.diagnostics, describe_diagnostic)},
            {"imports", std::move(imports)},
            {"program", std::move(program)}};
}

Json describe_completions(const editing::Completions& completions, std::size_t begin) {
    const auto describe_choice = [](const editing::Completion& choice) {
        return Json{{"name", choice.name},
                    {"kind", name_of(token_kinds, choice.kind)},
                    {"detail", choice.detail},
                    {"rank", choice.rank},
                    {"help", describe_help(choice.help)},
                    {"blanks", or_null(choice.blanks)}};
    };
    return {{"from", begin},
            {"areFew", completions.are_few},
            {"choices", list(completions.choices, describe_choice)}};
}

Json describe_files(const PixelPaths& paths) {
    Json files = Json::object();
    for (const auto& [name, path] : paths) {
        files[name] = path_text(absolute_path(path));
    }
    return files;
}

Json describe_given(const Subject& subject, const ParameterValues& numbers) {
    Json given = Json::array();
    for (const auto& [name, value] : numbers) {
        if (subject.parameters.contains(name)) {
            given.push_back(fmt::format("{}={}", name, value));
        }
    }
    for (const auto& [name, file] : subject.files) {
        given.push_back(fmt::format("{}={}", name, path_text(absolute_path(file->path()))));
    }
    return given;
}

Json describe_frame(const Frame& frame) {
    const HeightStatistics& statistics = frame.statistics;
    const ValueRange range = frame.map.range.value_or(statistics.extremes());
    return {{"dims", frame.dims},
            {"range", {range.low, range.high}},
            {"seaLevel", frame.map.sea_level.value_or(default_sea_level(range))},
            {"rise", frame.map.rise.value_or(1)},
            {"min", statistics.min},
            {"max", statistics.max},
            {"water", statistics.water},
            {"land", statistics.land},
            {"mountain", statistics.mountain},
            {"notNumbers", statistics.not_numbers},
            {"points", or_null(frame.points)},
            {"histogram", frame.histogram},
            {"details", list(frame.explanation.details, describe_detail)},
            {"backend", to_string(frame.backend)},
            {"filledSamples", frame.filled_samples},
            {"fillSeconds", frame.fill_seconds},
            {"erosionSeconds", frame.erosion_seconds}};
}

}  // namespace noisec::designer
