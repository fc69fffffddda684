#include "tools/lsp/names.hpp"

namespace noisec::lsp {
namespace {

Json location(const Request& request, const Inspection::Script& script, editing::Span span) {
    return {{"uri", request.workspace.uri_for(script)},
            {"range", Positions(script.text).range_of(span)}};
}

}  // namespace

Json definition(const Request& request) {
    const editing::ScriptView& script = request.script;
    const std::size_t cursor = request.cursor();
    if (const std::vector<std::size_t> around = script.nodes_around({cursor, cursor});
        !around.empty()) {
        if (const std::optional<std::size_t> module = script.facts(around[0]).module) {
            return location(request, script.other(*module).script(), {});
        }
    }
    const std::optional<Mention> mention = mention_at(script, cursor);
    if (!mention) {
        return nullptr;
    }
    const editing::ScriptView home = script.other(mention->declaration.script);
    return location(request, home.script(), home[mention->declaration.node].name_span);
}

Json references(const Request& request) {
    const std::optional<Mention> asked = mention_at(request.script, request.cursor());
    if (!asked) {
        return nullptr;
    }
    const bool wants_declaration =
        request.params.value("/context/includeDeclaration"_json_pointer, true);
    Json all = Json::array();
    for (const Uses& uses : uses_of(request, asked->declaration)) {
        const Inspection::Script& script = uses.inspection->scripts[0];
        const Positions positions(script.text);
        for (const Mention& mention : uses.mentions) {
            if (wants_declaration || !mention.is_declaration) {
                all.push_back({{"uri", request.workspace.uri_for(script)},
                               {"range", positions.range_of(mention.span)}});
            }
        }
    }
    return all;
}

Json highlights(const Request& request) {
    const std::optional<Mention> asked = mention_at(request.script, request.cursor());
    Json all = Json::array();
    for (const Mention& mention : mentions_in(request.script)) {
        if (asked && mention.declaration == asked->declaration) {
            all.push_back({{"range", request.positions.range_of(mention.span)}});
        }
    }
    return all;
}

}  // namespace noisec::lsp
