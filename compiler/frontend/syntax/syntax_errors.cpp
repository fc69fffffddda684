#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <vector>

#include "compiler/frontend/syntax/tokens.hpp"
#include "runtime/support/text.hpp"
#include "runtime/support/unicode.hpp"
#include "runtime/support/words.hpp"

namespace noisec::syntax {
namespace {

using Kind = Token::Kind;

bool is_any(const Token& token, std::initializer_list<std::string_view> texts) {
    return is_among(token.span.text(), texts);
}

std::string_view foreign_hint(std::string_view text) {
    constexpr auto hints = std::to_array<std::array<std::string_view, 2>>({
        {"^", "write pow(a, b) for a power, or xor(a, b) for exclusive or"},
        {"^=", "write a = xor(a, b)"},
        {"//", "start a comment with '#', or write div(a, b) to divide and round down"},
        {"/*", "a comment starts with '#' and runs to the end of the line"},
        {"**", "write pow(a, b)"},
        {"&&", "write 'and'"},
        {"||", "write 'or'"},
        {"!", "write 'not'"},
        {"?", "write 'if c then a else b'"},
        {"++", "write '+= 1'"},
    });
    return (*std::ranges::find(hints, text, [](const auto& hint) { return hint[0]; }))[1];
}

// The single bytes among these are those of Windows-1252.

bool is_dash(std::string_view character) {
    return is_among(character, {"−", "–", "—", "‐", "‑", "‒", "－", "\x96", "\x97"});
}

bool is_curly_quote(std::string_view character) {
    return is_among(character, {"“", "”", "„", "‘", "’", "‚", "«", "»", "\x84", "\x91", "\x92",
                                "\x93", "\x94"});
}

Problem bad_character(Span span) {
    const std::string_view text = span.file->text();
    while (span.end < text.size() && unicode::continues_character(text[span.end])) {
        ++span.end;
    }
    const std::string_view found = span.text();
    const std::string shown = found.size() > 1 ? quoted(found) : "this";
    if (is_dash(found)) {
        return {span, shown + " is a typographic dash", "write the plain minus sign '-'"};
    }
    if (is_curly_quote(found)) {
        return {span, shown + " is a curly quote", "write the plain double quote '\"'"};
    }
    if (found == "'") {
        return {span, "this is a single quote", "write the plain double quote '\"'"};
    }
    if (is_among(found, {"\u00a0", "\u202f", "\xa0"})) {
        return {span, "this is a no-break space", "write a plain space"};
    }
    if (is_among(found, {"\u00ad", "\u200b", "\u200e", "\u200f", "\u2060", "\ufeff"})) {
        return {span, "there is an invisible character here", "delete it"};
    }
    const auto byte = static_cast<unsigned char>(found[0]);
    if (found.size() == 1 && (byte < ' ' || byte > '~')) {
        return {span, "the byte " + std::to_string(byte) + " is not text",
                "save the script as UTF-8"};
    }
    return {span, quoted(found) + " has no meaning in a script",
            found.size() > 1 ? "outside comments, only ASCII is allowed" : ""};
}

Problem bad_number(const Token& token, const Token* next) {
    // As in "1e−3", where the number only ends early.
    if (next != nullptr && next->kind == Kind::bad_character &&
        next->span.begin == token.span.end) {
        return bad_character(next->span);
    }
    return {token.span, quoted(token.span.text()) + " is not a number",
            "numbers look like 2, 0.5, 1e-3 or 0xff, and a product needs its '*'"};
}

Problem open_quote(Span span) {
    for (const std::string_view curly : {"”", "“", "\x94"}) {
        if (const std::size_t at = span.text().find(curly); at != std::string_view::npos) {
            return bad_character({span.file, span.begin + at, span.begin + at + 1});
        }
    }
    return {span, "this quote is never closed"};
}

/// As in "0,05" and "1,000", which no one writes for two numbers.
std::optional<Problem> number_with_comma(std::span<const Token> piece) {
    for (const Token& token : piece) {
        const std::string_view text = token.span.text();
        const bool is_padded =
            text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
        if (token.kind != Kind::number || !is_padded) {
            continue;
        }
        if (const auto whole = decimal_comma_at(token.span);
            whole && whole->begin < token.span.begin) {
            return Problem{
                *whole, quoted(whole->text()) + " has a comma in it",
                "write a decimal point for a decimal comma, and thousands with no separator"};
        }
    }
    return std::nullopt;
}

std::string_view partner(std::string_view bracket) {
    constexpr std::string_view brackets = "()[]{}";
    return brackets.substr(brackets.find(bracket) ^ 1, 1);
}

bool opens(const Token& token) {
    return is_any(token, {"(", "[", "{"});
}

bool closes(const Token& token) {
    return is_any(token, {")", "]", "}"});
}

bool ends_value(const Token& token) {
    return token.kind == Kind::name || token.kind == Kind::number || closes(token);
}

bool starts_value(const Token& token) {
    return token.kind == Kind::name || token.kind == Kind::number ||
           is_any(token, {"if", "stack", "not", "~", "(", "["});
}

/// Looks at the tokens around the one where the parser stopped.
class Explainer {
public:
    Explainer(std::span<const Token> piece, std::size_t at) : piece_(piece), at_(at) {
        for (const Token& token : piece.first(at)) {
            if (opens(token) || token.is("if")) {
                open_.push_back(&token);
            } else if (token.is("then") && is_open("if")) {
                open_.back() = &token;
            } else if (closes(token) || (token.is("else") && is_open("then"))) {
                open_.pop_back();
            }
        }
    }

    [[nodiscard]] Problem explain() const {
        if (auto problem = in_heading()) {
            return *problem;
        }
        if (auto problem = foreign_loop()) {
            return *problem;
        }
        if (auto problem = in_braces()) {
            return *problem;
        }
        return at_ > 0 && ends_value(back(1)) ? after_value() : before_value();
    }

private:
    [[nodiscard]] bool at_end() const { return at_ == piece_.size(); }
    [[nodiscard]] const Token& back(std::size_t count) const { return piece_[at_ - count]; }
    [[nodiscard]] bool back_is(std::size_t count,
                               std::initializer_list<std::string_view> texts) const {
        return at_ >= count && at_ - count < piece_.size() && is_any(back(count), texts);
    }
    [[nodiscard]] bool is_open(std::string_view text) const {
        return !open_.empty() && open_.back()->is(text);
    }

    [[nodiscard]] Problem expected(const std::string& what, std::string hint = "") const {
        if (at_end()) {
            return {back(1).span, "expected " + what + " after " + quoted(back(1).span.text()),
                    std::move(hint)};
        }
        return {back(0).span, "expected " + what + ", but found " + quoted(back(0).span.text()),
                std::move(hint)};
    }

    [[nodiscard]] Problem expected_name() const {
        const bool is_keyword = !at_end() && back(0).kind == Kind::word;
        return expected("a name", is_keyword ? "that is a keyword, so choose another" : "");
    }

    /// The fixed words at the start of a declaration, a statement or a layer.
    [[nodiscard]] std::optional<Problem> in_heading() const {
        if (back_is(1, {"let", "var", "output", "param", "fn", "layer", "for", "as", "."})) {
            return expected_name();
        }
        if (back_is(1, {"edition"})) {
            return expected("a number", "write 'edition 1'");
        }
        if (back_is(1, {"import"})) {
            return expected("a module's name or a quoted path");
        }
        if (back_is(2, {"let", "var", "output", "param", "layer"}) ||
            (back_is(2, {":"}) && back_is(4, {"param", "output"}))) {
            return expected("'='", back_is(0, {"("}) ? "a function is declared with 'fn'"
                                   : back_is(0, {":"})
                                       ? "types are inferred; convert with f32(v), i32(v) and so on"
                                       : "");
        }
        if (back_is(2, {"for"})) {
            return expected("'in'", "write 'for i in range(n) { ... }'");
        }
        if (back_is(1, {"in"}) && piece_[0].is("param")) {
            return expected("a range", "write 'in [low, high]'");
        }
        if (back_is(1, {"stack"})) {
            return expected("'{'", "write 'stack { layer name = field }'");
        }
        if (back_is(1, {"with"})) {
            return expected("a setting", "write 'with blend: add', for example");
        }
        return piece_[0].is("fn") ? in_function_heading() : std::nullopt;
    }

    [[nodiscard]] std::optional<Problem> in_function_heading() const {
        if (at_ == 2) {
            return expected("'('", "write 'fn name(arguments) = value'");
        }
        if (open_.size() == 1 && open_[0] == &piece_[2]) {
            if (back_is(1, {"(", ","})) {
                return expected_name();
            }
            if (back_is(0, {":"})) {
                return expected("',' or ')'",
                                "types are inferred, and a default is written 'name = value'");
            }
        }
        const bool has_begun = std::ranges::any_of(
            piece_.first(at_), [](const Token& token) { return token.is("{"); });
        if (open_.empty() && !has_begun && back_is(1, {")"}) && !back_is(0, {"="}) &&
            first_close() == at_ - 1) {
            return expected("'=' or '{'");
        }
        return std::nullopt;
    }

    [[nodiscard]] std::size_t first_close() const {
        int depth = 0;
        for (std::size_t i = 0; i < at_; ++i) {
            depth += opens(piece_[i]) ? 1 : 0;
            if (closes(piece_[i]) && --depth == 0) {
                return i;
            }
        }
        return at_;
    }

    /// The words of other languages' loops are plain names here, so the parser stops after them.
    [[nodiscard]] std::optional<Problem> foreign_loop() const {
        // Outside a function, `while (c)` parses as a call.
        std::size_t after = at_;
        if (back_is(0, {"{"}) && back_is(1, {")"})) {
            for (int depth = 0; after == at_ || (depth > 0 && after > 0);) {
                --after;
                depth += (closes(piece_[after]) ? 1 : 0) - (opens(piece_[after]) ? 1 : 0);
            }
        }
        const bool starts_statement =
            after == 1 ||
            (after > 1 && (ends_value(piece_[after - 2]) || is_any(piece_[after - 2], {"{", ";"})));
        if (!starts_statement || at_end()) {
            return std::nullopt;
        }
        const Token& word = piece_[after - 1];
        if (!is_any(word, {"while", "do", "loop", "break", "continue"}) || back_is(0, {"="})) {
            return std::nullopt;
        }
        return Problem{word.span,
                       "there is no " + quoted(word.span.text()) +
                           ", since every loop runs a fixed number of rounds",
                       "in a function, write 'for i in range(most) { v = if c then next else v }'"};
    }

    [[nodiscard]] std::optional<Problem> in_braces() const {
        if (!is_open("{") || !(ends_value(back(1)) || back_is(1, {"{", ";", ","}))) {
            return std::nullopt;
        }
        if ((open_.back() - 1)->is("stack")) {
            if (back_is(2, {"with", ","})) {
                return expected("':'", "a setting is written 'name: value'");
            }
            return expected("'layer' or '}'",
                            back(0).kind == Kind::name && back_is(1, {"{", ";"})
                                ? "write 'layer name = field'"
                                : "a layer's settings follow 'with', with commas between them");
        }
        if (back_is(0, {"}"}) && !back_is(2, {"{", ";"}) && open_.size() == 1) {
            return Problem{back(0).span, "this function returns nothing",
                           "end its body with 'return value'"};
        }
        if (back_is(0, {"return"}) || std::any_of(open_.back(), &back(0), [](const Token& token) {
                return token.is("return");
            })) {
            return Problem{back(0).span, "'return' must be the last statement of a function"};
        }
        if (back_is(0, {"if"})) {
            return Problem{back(0).span, "'if' is not a statement",
                           "write 'v = if c then a else v'"};
        }
        return expected("a statement",
                        "a body holds 'let', 'var', assignments, 'for' and 'return'");
    }

    [[nodiscard]] Problem after_value() const {
        if (is_open("if") || is_open("then")) {
            return expected(
                is_open("if") ? "'then'" : "'else'",
                back_is(0, {"="}) ? "write '==' to compare" : "write 'if c then a else b'");
        }
        if (back_is(0, {"="}) && !open_.empty()) {
            return expected("',' or " + quoted(partner(open_.back()->span.text())),
                            "write 'name: value' for an argument, or '==' to compare");
        }
        if (!open_.empty()) {
            return expected(
                "',' or " + quoted(partner(open_.back()->span.text())),
                starts_value(back(0)) ? "a comma or an operator is missing before it" : "");
        }
        if (back_is(0, {"=", "+=", "-=", "*=", "/="}) && back(1).kind == Kind::name) {
            return {back(1).span, "a name can be assigned to only inside a function",
                    "to declare it, write 'let " + std::string(back(1).span.text()) + " = ...'"};
        }
        if (back_is(0, {","}) && back(1).kind == Kind::number) {
            return {back(0).span, "this comma is out of place"};
        }
        return misplaced();
    }

    [[nodiscard]] Problem before_value() const {
        if (!at_end() && back(0).kind == Kind::string) {
            return {back(0).span, "text in quotes is only for 'import'",
                    "write an option as a bare word"};
        }
        if (at_ == 0 || back_is(1, {";"})) {
            return misplaced();
        }
        return expected("a value",
                        !at_end() && back(0).kind == Kind::word ? "that is a keyword" : "");
    }

    [[nodiscard]] Problem misplaced() const {
        if (back_is(0, {"var", "for", "return"})) {
            return {back(0).span, quoted(back(0).span.text()) + " belongs inside a function",
                    "write 'fn name() { ... }' around it"};
        }
        if (back_is(0, {"layer", "with"})) {
            return {back(0).span, quoted(back(0).span.text()) + " belongs inside 'stack { ... }'"};
        }
        return expected(at_ == 0 ? "a declaration" : "an operator or a declaration",
                        "a declaration starts with 'let', 'output', 'param', 'fn' or 'import'");
    }

    std::span<const Token> piece_;
    std::size_t at_;
    /// The brackets, `if`s and `then`s that still wait for their other half.
    std::vector<const Token*> open_;
};

}  // namespace

std::optional<Problem> lexical_problem(std::span<const Token> piece) {
    for (const Token& token : piece) {
        const std::string_view text = token.span.text();
        switch (token.kind) {
            case Kind::foreign:
                return Problem{token.span, quoted(text) + " is not an operator",
                               std::string(foreign_hint(text))};
            case Kind::bad_number:
                return bad_number(token, &token != &piece.back() ? &token + 1 : nullptr);
            case Kind::bad_string: return open_quote(token.span);
            case Kind::bad_character: return bad_character(token.span);
            default: break;
        }
    }
    if (auto problem = number_with_comma(piece)) {
        return problem;
    }
    std::vector<Span> open;
    for (const Token& token : piece) {
        if (opens(token)) {
            open.push_back(token.span);
        } else if (closes(token) && open.empty()) {
            return Problem{token.span, "this " + quoted(token.span.text()) + " closes nothing"};
        } else if (closes(token) && !token.is(partner(open.back().text()))) {
            break;
        } else if (closes(token)) {
            open.pop_back();
        }
    }
    if (!open.empty()) {
        return Problem{open.back(), "this " + quoted(open.back().text()) + " is never closed",
                       "add its " + quoted(partner(open.back().text()))};
    }
    return std::nullopt;
}

Problem syntax_problem(std::span<const Token> piece, std::size_t at) {
    return Explainer(piece, at).explain();
}

}  // namespace noisec::syntax
