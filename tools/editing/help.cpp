#include "tools/editing/help.hpp"

#include <limits>

#include "runtime/support/text.hpp"

namespace noisec::editing {
namespace {

bool is_layer(const Signature& signature) {
    return signature.group == layer_settings().group;
}

std::string what_it_takes(const Formal& formal) {
    if (!formal.options.empty()) {
        return "It is " + listed(formal.options, "or") + ".";
    }
    const bool is_whole = formal.kind == BuiltinArgument::Kind::integer;
    constexpr double huge = 0x1p31;
    if (!formal.range || formal.range->min <= -huge) {
        return is_whole ? "It is a whole number." : "";
    }
    const bool is_positive =
        formal.range->min == std::numeric_limits<double>::min() && formal.range->max > huge;
    return std::string(is_whole ? "It is a whole number, " : "It is ")
        .append(is_positive ? "above 0" : range_text(formal.range->min, formal.range->max))
        .append(".");
}

}  // namespace

std::string formal_text(const Signature& signature, const Formal& formal) {
    const std::string name(formal.name);
    return formal.default_text.empty()
               ? name
               : name + (is_layer(signature) ? ": " : " = ") + formal.default_text;
}

std::string formal_summary(const Formal& formal) {
    const std::string takes = what_it_takes(formal);
    return std::string(formal.summary)
        .append(formal.summary.empty() || takes.empty() ? "" : " ")
        .append(takes);
}

Help help_on(const Signature& signature) {
    Help help{is_layer(signature) ? "with " : signature.name + "("};
    if (!signature.summary.empty()) {
        help.paragraphs.push_back(signature.summary);
    }
    for (const Formal& formal : signature.formals) {
        help.code.append(&formal == signature.formals.data() ? "" : ", ")
            .append(formal_text(signature, formal));
        if (const std::string summary = formal_summary(formal); !summary.empty()) {
            help.paragraphs.push_back(
                std::string("`").append(formal.name).append("`: ").append(summary));
        }
    }
    help.code += is_layer(signature) ? "" : ")";
    return help;
}

Help help_on(const Signature& signature, const Formal& formal) {
    Help help{formal_text(signature, formal)};
    if (std::string summary = formal_summary(formal); !summary.empty()) {
        help.paragraphs.push_back(std::move(summary));
    }
    return help;
}

Help help_on_declaration(const ScriptView& script, std::size_t node) {
    if (script[node].kind == NodeKind::function) {
        return help_on(signature_of_function(script, node));
    }
    Help help{script.one_line(script[node].span)};
    if (const std::optional<std::size_t> function = script[node].parent;
        function && script[node].kind == NodeKind::formal) {
        const Signature signature = signature_of_function(script, *function);
        return help_on(signature, *signature.find(script[node].name));
    }
    std::string note = script.note_on(node);
    if (const std::optional<std::size_t> module = script.facts(node).module;
        module && note.empty()) {
        // A module's first line says what it is for.
        const std::string& text = script.other(*module).script().text;
        note = text.starts_with("# ") ? text.substr(2, text.find('\n') - 2) : "";
    }
    if (!note.empty()) {
        help.paragraphs.push_back(std::move(note));
    }
    return help;
}

}  // namespace noisec::editing
