// What helps while someone types: completion, signatures, hovers and formatting.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noisec/format.hpp"
#include "tools/common/text_encoding.hpp"
#include "tools/editing/completion.hpp"
#include "tools/lsp/names.hpp"

namespace noisec::lsp {
namespace {

using namespace editing;

Json markdown(const Help& help) {
    std::vector<std::string> parts = help.paragraphs;
    if (!help.code.empty()) {
        parts.insert(parts.begin(), fmt::format("```noise\n{}\n```", help.code));
    }
    return {{"kind", "markdown"}, {"value", fmt::format("{}", fmt::join(parts, "\n\n"))}};
}

int completion_kind(TokenKind kind) {
    enum {
        function = 3,
        field = 5,
        variable = 6,
        module = 9,
        property = 10,
        keyword = 14,
        member = 20,
        constant = 21,
        type = 25
    };
    switch (kind) {
        case TokenKind::builtin:
        case TokenKind::function: return function;
        case TokenKind::label: return field;
        case TokenKind::module: return module;
        case TokenKind::parameter: return property;
        case TokenKind::keyword: return keyword;
        case TokenKind::option: return member;
        case TokenKind::constant: return constant;
        case TokenKind::type: return type;
        default: return variable;
    }
}

std::string snippet(const std::string& name, std::span<const std::string> blanks) {
    std::string inside = blanks.empty() ? "$1" : "";
    for (std::size_t i = 0; i < blanks.size(); ++i) {
        inside += fmt::format("{}${{{}:{}}}", i > 0 ? ", " : "", i + 1, blanks[i]);
    }
    return fmt::format("{}({})", name, inside);
}

/// The bounds that the compiler can prove for a `let` or an `output`, or nothing.
std::optional<Range> range_of(const Request& request, const ScriptView& home,
                              const std::string& field) {
    try {
        CompileOptions options = request.workspace.options_for(home.script().name);
        options.outputs = {field};
        const Program program = compile(home.script().text, options);
        const Output& output = program.outputs()[0];
        return output.is_scatter ? std::nullopt
                                 : std::optional(program.range(field, output.has_2d ? 2 : 3));
    } catch (const Error&) {
        // The script has errors, or this is no field.
        return std::nullopt;
    }
}

std::string bounds_text(const Range& range) {
    if (range.min == range.max) {
        return fmt::format(", always {}", range.min);
    }
    const bool has_least = std::isfinite(range.min);
    const bool has_most = std::isfinite(range.max);
    if (has_least && has_most) {
        return fmt::format(", from {:.5g} to {:.5g}", range.min, range.max);
    }
    return has_least  ? fmt::format(", at least {:.5g}", range.min)
           : has_most ? fmt::format(", at most {:.5g}", range.max)
                      : ", unbounded";
}

Help help_on_name(const Request& request, const Mention& mention) {
    const ScriptView home = request.script.other(mention.declaration.script);
    const Outline::Node& node = home[mention.declaration.node];
    Help help = help_on_declaration(home, mention.declaration.node);
    if (const std::string& type = home.facts(mention.declaration.node).type; !type.empty()) {
        const bool is_field = !node.parent &&
                              (node.kind == NodeKind::let || node.kind == NodeKind::output) &&
                              type != "bool";
        const std::optional<Range> range =
            is_field ? range_of(request, home, node.name) : std::nullopt;
        help.paragraphs.insert(
            help.paragraphs.begin(),
            fmt::format("{}`{}`{}", node.kind == NodeKind::function ? "Gives " : "", type,
                        range ? bounds_text(*range) : ""));
    }
    return help;
}

std::optional<Help> help_on_word(const ScriptView& script, const Outline::Token& token) {
    const std::string_view text = script.text_of(token.span);
    for (const Word& word : words()) {
        if (word.kind == token.kind && word.name == text) {
            return Help{"", {std::string(word.summary)}};
        }
    }
    if (const auto builtin = std::ranges::find(builtins(), text, &Builtin::name);
        token.kind == TokenKind::builtin && builtin != builtins().end()) {
        return help_on(signature_of(*builtin));
    }
    const std::optional<ActiveCall> call =
        token.kind == TokenKind::label || token.kind == TokenKind::option
            ? call_at(script, token.span.end)
            : std::nullopt;
    return call && call->formal
               ? std::optional(help_on(call->signature, call->signature.formals[*call->formal]))
               : std::nullopt;
}

}  // namespace

Json completion(const Request& request) {
    const std::size_t cursor = request.cursor();
    const Completions found = complete(request.script, cursor);
    Json items = Json::array();
    // A typed `.` or `:` alone is no reason to list the whole language.
    constexpr int by_a_character = 2;
    if (!found.are_few &&
        request.params.value("/context/triggerKind"_json_pointer, 0) == by_a_character) {
        return items;
    }
    const Json range = request.positions.range_of({found.begin, cursor});
    const bool follows_colon =
        found.begin > 0 && request.script.script().text[found.begin - 1] == ':';
    for (const Completion& choice : found.choices) {
        const bool is_label = choice.kind == TokenKind::label;
        const bool is_snippet = choice.blanks && request.has_snippets;
        const std::string text = is_snippet ? snippet(choice.name, *choice.blanks)
                                            : choice.name + (is_label ? ": " : "");
        items.push_back(
            {{"label", choice.name + (is_label ? ":" : "")},
             {"kind", completion_kind(choice.kind)},
             {"detail", choice.detail},
             {"documentation", markdown(choice.help)},
             {"sortText", fmt::format("{:02}{}", choice.rank, choice.name)},
             {"insertTextFormat", is_snippet ? 2 : 1},
             {"textEdit", {{"range", range}, {"newText", (follows_colon ? " " : "") + text}}}});
    }
    return items;
}

Json signature_help(const Request& request) {
    const std::optional<ActiveCall> call = call_at(request.script, request.cursor());
    if (!call) {
        return nullptr;
    }
    const Signature& signature = call->signature;
    const std::string label = help_on(signature).code;
    Json parameters = Json::array();
    std::size_t done = label.find_first_of("( ");
    for (const Formal& formal : signature.formals) {
        const std::string text = formal_text(signature, formal);
        const std::size_t begin = label.find(text, done);
        done = begin + text.size();
        parameters.push_back({{"label", {begin, done}},
                              {"documentation", markdown({"", {formal_summary(formal)}})}});
    }
    const Json described{{"label", label},
                         {"documentation", markdown({"", {signature.summary}})},
                         {"parameters", parameters}};
    return {{"signatures", Json::array({described})},
            {"activeSignature", 0},
            {"activeParameter", call->formal.value_or(parameters.size())}};
}

Json hover(const Request& request) {
    const Outline::Token* const token = request.script.word_at(request.cursor());
    if (token == nullptr) {
        return nullptr;
    }
    const std::optional<Mention> mention = mention_at(request.script, token->span.begin);
    const std::optional<Help> help =
        mention ? help_on_name(request, *mention) : help_on_word(request.script, *token);
    return help ? Json{{"contents", markdown(*help)},
                       {"range", request.positions.range_of(token->span)}}
                : Json();
}

Json formatting(const Request& request) {
    const Inspection::Script& script = request.script.script();
    const std::string_view before = script.text;
    std::string after;
    try {
        after = format_script(before, request.workspace.options_for(script.name));
    } catch (const ScriptError&) {
        // Editors format on each save, and the diagnostics already show the syntax error.
        return nullptr;
    }
    const auto open = request.workspace.documents().find(script.name);
    const std::string_view given =
        open != request.workspace.documents().end() ? open->second.given_text : before;
    // The workspace has a space in place of a byte order mark.
    constexpr std::string_view mark = "\xef\xbb\xbf";
    if (given.starts_with(mark)) {
        after.insert(0, " ");
    }
    if (after == before) {
        return Json::array();
    }
    // Only the lines from the first that differs to the last are replaced, so that a cursor
    // elsewhere stays.
    const auto same_start =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const std::size_t head = before.substr(0, same_start).rfind('\n') + 1;
    const auto same_end = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend() - static_cast<std::ptrdiff_t>(head),
                      after.rbegin(), after.rend() - static_cast<std::ptrdiff_t>(head))
            .first -
        before.rbegin());
    const std::size_t end = std::min(before.find('\n', before.size() - same_end), before.size());
    std::string text = after.substr(head, after.size() - head - (before.size() - end));
    text = with_line_ends_of(given, text);
    if (head == 0 && given.starts_with(mark)) {
        text.replace(0, 1, mark);
    }
    return Json::array({{{"range", request.positions.range_of({head, end})}, {"newText", text}}});
}

}  // namespace noisec::lsp
