#include "tools/designer/server/describe.hpp"

#include <array>
#include <filesystem>
#include <vector>

#include <fmt/core.h>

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
constexpr std::array detail_kinds{"fractal", "warp",    "layer", "interpolation",
                                  "cells",   "surface", "field"};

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

/// Tokens and nodes are rows, not objects, since a long script has thousands.
Json describe_outline(std::string_view text, const Outline& outline) {
    // JavaScript counts UTF-16 units.
    const std::vector<std::size_t> at = unicode::utf16_offsets(text);
    const auto token_row = [&](const Outline::Token& token) {
        return Json{name_of(token_kinds, token.kind), at[token.span.begin], at[token.span.end]};
    };
    const auto node_row = [&](const Outline::Node& node) {
        return Json{name_of(node_kinds, node.kind),
                    at[node.span.begin],
                    at[node.span.end],
                    node.name,
                    at[node.name_span.begin],
                    at[node.name_span.end],
                    or_null(node.parent),
                    or_null(node.declaration),
                    node.builtin != nullptr,
                    node.number};
    };
    return {{"text", text},
            {"tokens", list(outline.tokens, token_row)},
            {"nodes", list(outline.nodes, node_row)}};
}

Json describe_argument(const BuiltinArgument& argument) {
    const auto& range = argument.range;
    return {{"name", argument.name},
            {"kind", name_of(argument_kinds, argument.kind)},
            {"summary", argument.summary},
            {"isRequired", argument.required},
            {"isNamedOnly", argument.named_only},
            {"fallback", or_null(argument.default_value)},
            {"range", range ? Json{range->min, range->max} : Json()},
            {"options", argument.options}};
}

Json describe_builtin(const Builtin& builtin) {
    return {{"name", builtin.name},
            {"group", builtin.group},
            {"summary", builtin.summary},
            {"arguments", list(builtin.arguments, describe_argument)}};
}

Json describe_word(const Word& word) {
    return {{"kind", name_of(token_kinds, word.kind)},
            {"name", word.name},
            {"summary", word.summary},
            {"outline",
             word.source.empty() ? Json() : describe_outline(word.source, outline(word.source))}};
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

Json describe_script(std::string_view text, const Compiled& compiled, const Limits& limits) {
    Json imports = Json::array();
    for (const auto& [path, importer, script] : compiled.imports) {
        if (script) {
            imports.push_back(
                {{"path", path},
                 {"importer", importer},
                 {"name", script->name},
                 {"outline", describe_outline(script->text, outline(script->text, limits))}});
        }
    }
    Json program;
    if (compiled.program) {
        program = {{"parameters", list(compiled.program->parameters(), describe_parameter)},
                   {"outputs", list(compiled.program->outputs(), describe_output)}};
    }
    return {{"outline", describe_outline(text, compiled.outline)},
            {"diagnostics", list(compiled.diagnostics, describe_diagnostic)},
            {"imports", std::move(imports)},
            {"program", std::move(program)}};
}

Json describe_files(const PixelPaths& paths) {
    Json files = Json::object();
    for (const auto& [name, path] : paths) {
        files[name] = std::filesystem::absolute(path).string();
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
        given.push_back(
            fmt::format("{}={}", name, std::filesystem::absolute(file->path()).string()));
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
            {"details", list(frame.explanation.details, describe_detail)},
            {"backend", to_string(frame.backend)},
            {"filledSamples", frame.filled_samples},
            {"fillSeconds", frame.fill_seconds},
            {"erosionSeconds", frame.erosion_seconds}};
}

}  // namespace noisec::designer
