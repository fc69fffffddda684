#include "tools/editing/signature.hpp"

#include <algorithm>
#include <utility>

#include "runtime/support/text.hpp"

namespace noisec::editing {
namespace {

/// Whether the cursor, which follows `previous`, is among the arguments of a call or a layer.
bool is_among_arguments(const ScriptView& script, std::size_t owner,
                        const Outline::Token& previous) {
    if (script[owner].kind == NodeKind::call) {
        return previous.span.begin >= script[owner].name_span.end;
    }
    return script.text_of(previous.span) == "with" ||
           std::ranges::any_of(script.children(owner), [&](std::size_t child) {
               return script[child].kind == NodeKind::argument &&
                      script[child].span.begin < previous.span.end;
           });
}

std::optional<std::size_t> active_formal(const ScriptView& script, std::size_t owner,
                                         const Signature& signature,
                                         const Outline::Token& previous) {
    std::vector<bool> is_given(signature.formals.size());
    for (const std::size_t child : script.children(owner)) {
        const Formal* const formal =
            script[child].kind == NodeKind::argument ? signature.find(script[child].name) : nullptr;
        const auto index =
            formal != nullptr
                ? std::optional(static_cast<std::size_t>(formal - signature.formals.data()))
                : std::nullopt;
        if (script[child].span.end >= previous.span.end &&
            (index || script[child].span.begin < previous.span.end)) {
            return index;
        }
        if (index) {
            is_given[*index] = true;
        }
    }
    const auto next = std::ranges::find(is_given, false);
    return next != is_given.end() ? std::optional(static_cast<std::size_t>(next - is_given.begin()))
                                  : std::nullopt;
}

}  // namespace

const Formal* Signature::find(std::string_view formal) const {
    const auto found = std::ranges::find(formals, formal, &Formal::name);
    return found != formals.end() ? &*found : nullptr;
}

Signature signature_of(const Builtin& builtin) {
    Signature signature{std::string(builtin.name), builtin.group, std::string(builtin.summary)};
    for (const BuiltinArgument& argument : builtin.arguments) {
        signature.formals.push_back(
            {argument, !argument.options.empty() ? std::string(argument.options[0])
                       : argument.default_value  ? number_text(*argument.default_value)
                                                 : ""});
    }
    return signature;
}

Signature signature_of_function(const ScriptView& script, std::size_t function) {
    Signature signature{script[function].name, "Functions", script.note_on(function)};
    for (const std::size_t formal : script.children(function)) {
        if (script[formal].kind != NodeKind::formal) {
            break;
        }
        const Inspection::Facts& facts = script.facts(formal);
        const std::vector<std::size_t> fallback = script.children(formal);
        Formal& own = signature.formals.emplace_back();
        own.name = script[formal].name;
        own.kind = facts.accepts;
        own.required = fallback.empty();
        own.range = facts.range;
        own.options = facts.options;
        if (!own.required) {
            const Outline::Node& value = script[fallback[0]];
            own.default_value =
                value.kind == NodeKind::number ? std::optional(value.number) : std::nullopt;
            own.default_text = script.one_line(value.span);
        }
    }
    return signature;
}

std::optional<Signature> signature_of_owner(const ScriptView& script, std::size_t owner) {
    if (script[owner].kind == NodeKind::layer) {
        return signature_of(layer_settings());
    }
    if (script[owner].builtin != nullptr) {
        return signature_of(*script[owner].builtin);
    }
    const std::optional<Inspection::Place> callee = script.facts(owner).definition;
    if (script[owner].kind != NodeKind::call || !callee ||
        script.other(callee->script)[callee->node].kind != NodeKind::function) {
        return std::nullopt;
    }
    return signature_of_function(script.other(callee->script), callee->node);
}

std::optional<ActiveCall> call_at(const ScriptView& script, std::size_t offset) {
    const Outline::Token* const previous = script.token_before(offset);
    if (previous == nullptr) {
        return std::nullopt;
    }
    // The calls around a closed one may end at its bracket too, if they have none yet.
    bool follows_bracket = script.text_of(previous->span) == ")";
    for (const std::size_t node : script.nodes_around(previous->span)) {
        if (script[node].kind == NodeKind::call && script[node].span.end == previous->span.end &&
            std::exchange(follows_bracket, false)) {
            continue;
        }
        std::optional<Signature> signature = signature_of_owner(script, node);
        if (signature && is_among_arguments(script, node, *previous)) {
            const std::optional<std::size_t> formal =
                active_formal(script, node, *signature, *previous);
            return ActiveCall{std::move(*signature), formal};
        }
    }
    return std::nullopt;
}

}  // namespace noisec::editing
