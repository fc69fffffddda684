#include "tools/lsp/names.hpp"

#include <algorithm>

namespace noisec::lsp {

using editing::NodeKind;
using editing::ScriptView;
using editing::Span;

std::vector<Mention> mentions_in(const ScriptView& script) {
    std::vector<Mention> found;
    for (std::size_t index = 0; index < script.script().facts.size(); ++index) {
        const Outline::Node& node = script[index];
        const std::optional<Inspection::Place> definition = script.facts(index).definition;
        Span name = node.name_span;
        if (name.begin == name.end) {
            continue;
        }
        if (node.kind != NodeKind::call && node.kind != NodeKind::reference &&
            node.kind != NodeKind::assignment && node.kind != NodeKind::argument) {
            found.push_back({name, {script.index(), index}, true});
            continue;
        }
        if (const std::size_t dot = node.name.find('.');
            dot != std::string::npos && node.declaration) {
            found.push_back({{name.begin, name.begin + dot}, {script.index(), *node.declaration}});
            name.begin = name.end - (node.name.size() - dot - 1);
        }
        if (definition) {
            found.push_back({name, *definition});
        }
    }
    return found;
}

std::optional<Mention> mention_at(const ScriptView& script, std::size_t offset) {
    const Outline::Token* const word = script.word_at(offset);
    if (word == nullptr) {
        return std::nullopt;
    }
    const std::vector<Mention> all = mentions_in(script);
    const auto found = std::ranges::find(all, word->span, &Mention::span);
    return found != all.end() ? std::optional(*found) : std::nullopt;
}

std::vector<Uses> uses_of(const Request& request, Inspection::Place declaration) {
    const ScriptView home = request.script.other(declaration.script);
    const Outline::Node& declared = home[declaration.node];
    std::set<std::string> names{request.script.script().name};
    if (!declared.parent || declared.kind == NodeKind::formal) {
        names.merge(request.workspace.all_scripts());
        for (const Inspection::Script& script : request.inspection->scripts) {
            if (!script.is_standard) {
                names.insert(script.name);
            }
        }
    }
    std::vector<Uses> all;
    for (const std::string& name : names) {
        Uses uses;
        try {
            // Most scripts need not be compiled to see that they have no use of it.
            const std::string text = request.workspace.text_of(name);
            if (text.find(declared.name) == std::string::npos ||
                (name != home.script().name && text.find("import") == std::string::npos)) {
                continue;
            }
            uses.inspection = request.workspace.inspection_of(name);
        } catch (const Error&) {
            // What cannot be read cannot be compiled either.
            continue;
        }
        uses.mentions = mentions_in(ScriptView(*uses.inspection));
        std::erase_if(uses.mentions, [&](const Mention& mention) {
            return mention.declaration.node != declaration.node ||
                   uses.inspection->scripts[mention.declaration.script].name != home.script().name;
        });
        if (!uses.mentions.empty()) {
            all.push_back(std::move(uses));
        }
    }
    return all;
}

}  // namespace noisec::lsp
