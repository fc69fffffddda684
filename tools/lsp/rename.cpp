#include <algorithm>

#include <fmt/format.h>

#include "tools/lsp/names.hpp"

namespace noisec::lsp {
namespace {

using editing::NodeKind;
using editing::ScriptView;

struct Edit {
    editing::Span span;
    std::string text;
};

Mention renamable_at(const Request& request) {
    const std::optional<Mention> mention = mention_at(request.script, request.cursor());
    if (!mention) {
        throw Error("only a name that a script declares can be renamed");
    }
    if (request.script.other(mention->declaration.script).script().is_standard) {
        throw Error("a name in a module that comes with noisec cannot be renamed");
    }
    return *mention;
}

void check_spelling(const std::string& name) {
    const std::string trial = "let " + name + " = 0";
    const std::vector<Outline::Node> nodes = outline(trial).nodes;
    if (nodes.size() != 2 || nodes[0].kind != NodeKind::let || nodes[0].name != name) {
        throw Error(
            fmt::format("'{}' cannot be a name, which has letters, digits and '_', starts with no "
                        "digit, and is no keyword",
                        name));
    }
}

/// From the last to the first.
std::vector<Edit> edits_of(const Uses& uses, const std::string& name) {
    const ScriptView script(*uses.inspection);
    std::vector<Edit> edits;
    for (const Mention& mention : uses.mentions) {
        const Outline::Token* const before = script.token_before(mention.span.begin);
        const bool needs_alias =
            mention.is_declaration && before != nullptr && script.text_of(before->span) == "import";
        edits.push_back(needs_alias ? Edit{{mention.span.end, mention.span.end}, " as " + name}
                                    : Edit{mention.span, name});
    }
    std::ranges::sort(edits, std::greater(), [](const Edit& edit) { return edit.span.begin; });
    return edits;
}

/// A new name can hide another, or be hidden, and the script may still compile.
void check_meaning(const Inspection& before, const Inspection& after, const std::string& name) {
    const auto errors = [](const Inspection& own) {
        return std::ranges::count(own.diagnostics, Diagnostic::Severity::error,
                                  &Diagnostic::severity);
    };
    if (errors(after) > errors(before)) {
        const auto is_new = [&](const Diagnostic& own) {
            return own.severity == Diagnostic::Severity::error &&
                   std::ranges::count(before.diagnostics, own.message, &Diagnostic::message) == 0;
        };
        const auto found = std::ranges::find_if(after.diagnostics, is_new);
        throw Error(fmt::format(
            "'{}' would make an error: {}", name,
            (found != after.diagnostics.end() ? *found : after.diagnostics[0]).message));
    }
    const Inspection::Script& old = before.scripts[0];
    const Inspection::Script& now = after.scripts[0];
    const auto changed =
        std::ranges::mismatch(old.facts, now.facts, {}, &Inspection::Facts::definition,
                              &Inspection::Facts::definition)
            .in1;
    if (changed != old.facts.end()) {
        const Outline::Node& node =
            old.outline.nodes[static_cast<std::size_t>(changed - old.facts.begin())];
        throw Error(fmt::format("'{}' would change what '{}' means on line {} of {}", name,
                                node.name, Positions(old.text).line_of(node.span.begin) + 1,
                                old.name));
    }
}

}  // namespace

Json prepare_rename(const Request& request) {
    const Mention mention = renamable_at(request);
    return {{"range", request.positions.range_of(mention.span)},
            {"placeholder",
             request.script.other(mention.declaration.script)[mention.declaration.node].name}};
}

Json rename(const Request& request) {
    const Workspace& workspace = request.workspace;
    const auto name = request.params.at("newName").get<std::string>();
    check_spelling(name);
    const std::vector<Uses> all = uses_of(request, renamable_at(request).declaration);

    Texts changed;
    Json changes = Json::object();
    for (const Uses& uses : all) {
        const Inspection::Script& script = uses.inspection->scripts[0];
        const Positions positions(script.text);
        std::string& text = changed[script.name] = script.text;
        Json& own = changes[workspace.uri_for(script)];
        for (const auto& [span, replacement] : edits_of(uses, name)) {
            text.replace(span.begin, span.end - span.begin, replacement);
            own.push_back({{"range", positions.range_of(span)}, {"newText", replacement}});
        }
    }
    for (const Uses& uses : all) {
        const std::string& script = uses.inspection->scripts[0].name;
        check_meaning(*uses.inspection,
                      inspect(changed.at(script), workspace.options_for(script, &changed)), name);
    }
    return {{"changes", changes}};
}

}  // namespace noisec::lsp
