#include <algorithm>
#include <array>
#include <cctype>

#include "tools/lsp/features.hpp"

namespace noisec::lsp {
namespace {

using editing::NodeKind;
using editing::TokenKind;

/// The protocol's number for a node that is listed as a symbol.
std::optional<int> symbol_kind(const Outline::Node& node) {
    enum { module = 2, property = 7, field = 8, function = 12, variable = 13, key = 20 };
    if (node.name.empty() || (node.parent && node.kind != NodeKind::layer)) {
        return std::nullopt;
    }
    switch (node.kind) {
        case NodeKind::import: return module;
        case NodeKind::parameter: return property;
        case NodeKind::output: return field;
        case NodeKind::function: return function;
        case NodeKind::layer: return key;
        default: return variable;
    }
}

/// Layers are the only symbols within a declaration. Those of a stack within a layer are listed
/// beside it.
Json symbol(const Request& request, std::size_t node, int kind) {
    const Outline::Node& own = request.script[node];
    return {{"name", own.name},
            {"kind", kind},
            {"detail", request.script.facts(node).type},
            {"range", request.positions.range_of(own.span)},
            {"selectionRange", request.positions.range_of(own.name_span)}};
}

/// Whether the letters of `query` stand in `name` in their order, in any case.
bool matches(std::string_view name, std::string_view query) {
    for (const char letter : name) {
        if (!query.empty() && std::tolower(static_cast<unsigned char>(letter)) ==
                                  std::tolower(static_cast<unsigned char>(query[0]))) {
            query.remove_prefix(1);
        }
    }
    return query.empty();
}

struct Colouring {
    TokenKind kind;
    const char* type;
    bool is_built_in = false;
};

constexpr std::array colourings{
    Colouring{TokenKind::comment, "comment"},
    Colouring{TokenKind::keyword, "keyword"},
    Colouring{TokenKind::number, "number"},
    Colouring{TokenKind::string, "string"},
    Colouring{TokenKind::field, "variable"},
    Colouring{TokenKind::constant, "variable", true},
    Colouring{TokenKind::parameter, "parameter"},
    Colouring{TokenKind::function, "function"},
    Colouring{TokenKind::builtin, "function", true},
    Colouring{TokenKind::module, "namespace"},
    Colouring{TokenKind::option, "enumMember"},
    Colouring{TokenKind::type, "type"},
    Colouring{TokenKind::label, "property"},
};

std::vector<std::string_view> token_types() {
    std::vector<std::string_view> types;
    for (const Colouring& colouring : colourings) {
        if (!colouring.is_built_in) {
            types.emplace_back(colouring.type);
        }
    }
    return types;
}

}  // namespace

Json document_symbols(const Request& request) {
    Json all = Json::array();
    for (std::size_t node = 0; node < request.script.script().facts.size(); ++node) {
        if (const std::optional<int> kind = symbol_kind(request.script[node])) {
            const bool is_inside = request.script[node].parent && !all.empty() &&
                                   all.back()["range"]["end"]["line"] >=
                                       request.positions.line_of(request.script[node].span.end);
            (is_inside ? all.back()["children"] : all).push_back(symbol(request, node, *kind));
        }
    }
    return all;
}

Json workspace_symbols(const Workspace& workspace, const std::string& query) {
    Json all = Json::array();
    for (const std::string& name : workspace.all_scripts()) {
        Inspection::Script script{name, ""};
        try {
            script.text = workspace.text_of(name);
            script.outline = outline(script.text, workspace.options_for(name).limits);
        } catch (const Error&) {
            // What cannot be read has no symbols.
            continue;
        }
        const Positions positions(script.text);
        for (const Outline::Node& node : script.outline.nodes) {
            if (const std::optional<int> kind = symbol_kind(node);
                kind && node.kind != NodeKind::import && matches(node.name, query)) {
                all.push_back({{"name", node.name},
                               {"kind", *kind},
                               {"location",
                                {{"uri", workspace.uri_for(script)},
                                 {"range", positions.range_of(node.name_span)}}}});
            }
        }
    }
    return all;
}

Json semantic_legend() {
    return {{"tokenTypes", token_types()}, {"tokenModifiers", {"defaultLibrary"}}};
}

Json semantic_tokens(const Request& request) {
    const std::vector<std::string_view> types = token_types();
    std::vector<std::size_t> data;
    std::size_t last_line = 0;
    std::size_t last_character = 0;
    for (const auto& [kind, span] : request.script.script().outline.tokens) {
        const auto* const colouring = std::ranges::find(colourings, kind, &Colouring::kind);
        if (colouring == colourings.end()) {
            continue;
        }
        // Each token's place counts from that of the one before.
        const std::size_t line = request.positions.line_of(span.begin);
        const std::size_t character = request.positions.character_of(span.begin);
        data.insert(
            data.end(),
            {line - last_line, character - (line == last_line ? last_character : 0),
             request.positions.units_in(span),
             static_cast<std::size_t>(std::ranges::find(types, colouring->type) - types.begin()),
             colouring->is_built_in ? 1U : 0U});
        last_line = line;
        last_character = character;
    }
    return {{"data", data}};
}

}  // namespace noisec::lsp
