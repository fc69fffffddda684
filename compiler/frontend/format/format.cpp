// Walks a script's outline and its tokens together, and says where lines may break. Of the old
// layout, only comments and blank lines between statements count.

#include "noisec/format.hpp"

#include <algorithm>
#include <utility>

#include "compiler/frontend/format/code_tokens.hpp"
#include "compiler/frontend/format/line_breaker.hpp"
#include "compiler/frontend/outline/node_tree.hpp"
#include "compiler/frontend/syntax/tree.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/support/words.hpp"

namespace noisec::formatting {
namespace {

using Kind = Outline::Node::Kind;
using Nodes = std::span<const std::size_t>;
using enum Break::Kind;
using enum Break::Indent;

/// Equal for operators that bind equally tightly.
char family_of(std::string_view op) {
    if (is_among(op, {"*", "/", "%"})) {
        return '*';
    }
    if (is_among(op, {"<<", ">>"})) {
        return '>';
    }
    return op == "-" ? '+' : is_among(op, {"+", "&", "|", "and", "or"}) ? op[0] : '=';
}

class Formatter {
public:
    Formatter(std::string_view text, const Outline& outline)
        : tree_(text, outline), tokens_(code_tokens(text, outline)) {}

    std::string run() && {
        const Nodes declarations = tree_.declarations();
        for (const std::size_t node : declarations) {
            // A closing expression that starts so would go on from the declaration before it.
            if (next_ > 0 && is_among(tokens_[next_].text, {"(", "[", "-", "+"})) {
                lines_.text(";");
            }
            start_statement(level, next_ == 0);
            write(node);
        }
        write_comments(level, true, next_ == 0);
        lines_.add({always, level});
        return lines_.finish();
    }

private:
    [[nodiscard]] std::size_t token_from(std::size_t offset) const {
        return static_cast<std::size_t>(
            std::ranges::lower_bound(tokens_, offset, {}, &CodeToken::offset) - tokens_.begin());
    }
    [[nodiscard]] std::size_t first_of(std::size_t node) const {
        return token_from(tree_[node].span.begin);
    }
    [[nodiscard]] std::size_t end_of(std::size_t node) const {
        return token_from(tree_[node].span.end);
    }

    /// Those before the next token. Returns whether there were any; a break must then follow.
    bool write_comments(Break::Indent indent, bool keeps_blank_lines = false,
                        bool is_first = false) {
        const std::vector<Comment> comments = std::exchange(tokens_[next_].comments, {});
        for (const Comment& comment : comments) {
            if (!comment.follows_code || &comment != comments.data()) {
                lines_.add(
                    {always, indent, keeps_blank_lines && comment.follows_blank_line && !is_first});
                is_first = false;
            }
            lines_.comment(comment.text);
        }
        return !comments.empty();
    }

    void may_break(Break place, Break::Indent of_comments) {
        place.kind = write_comments(of_comments) ? always : place.kind;
        lines_.add(place);
        is_separated_ = true;
    }
    void may_break(Break place) { may_break(place, place.indent); }

    void start_statement(Break::Indent indent, bool is_first) {
        const std::vector<Comment>& comments = tokens_[next_].comments;
        const bool is_first_line =
            is_first && (comments.empty() || (comments.size() == 1 && comments[0].follows_code));
        write_comments(indent, true, is_first);
        lines_.add({always, indent, tokens_[next_].follows_blank_line && !is_first_line});
        is_separated_ = true;
    }

    [[nodiscard]] bool wants_space() const {
        const CodeToken& before = tokens_[next_ - 1];
        const std::string_view next = tokens_[next_].text;
        if (next_ - 1 == sign_) {
            return is_among(next, {"-", "+"});
        }
        if (next == ".") {
            return before.kind == Outline::Token::Kind::number;
        }
        if (is_among(next, {")", "]", ",", ":"}) || is_among(before.text, {"(", "[", "."})) {
            return false;
        }
        const bool ends_value =
            before.kind != Outline::Token::Kind::keyword &&
            (before.kind != Outline::Token::Kind::symbol || is_among(before.text, {")", "]", "}"}));
        return !(ends_value && is_among(next, {"(", "["}));
    }

    /// Writes what lies before the next token, so that it stays outside a group that starts there.
    void separate() {
        if (!is_separated_ && !tokens_[next_].comments.empty()) {
            may_break({always, deeper});
        } else if (!is_separated_ && wants_space()) {
            lines_.text(" ");
        }
        is_separated_ = true;
    }

    void write_token() {
        separate();
        lines_.text(tokens_[next_++].text);
        is_separated_ = false;
    }

    void write_up_to(std::size_t end) {
        while (next_ < end) {
            write_token();
        }
    }

    /// Some nodes, and the tokens before each, with no break between them.
    void write_plainly(Nodes nodes) {
        for (const std::size_t node : nodes) {
            write_up_to(first_of(node));
            write(node);
        }
    }

    template <class Body>
    void in_group(Group group, Body body) {
        lines_.open(group);
        body();
        lines_.close();
    }

    /// The next token is an opening bracket.
    template <class Body>
    void in_brackets(Group group, Body body) {
        const std::size_t closing = tokens_[next_].partner;
        write_token();
        const bool has_comments =
            !tokens_[next_].comments.empty() || !tokens_[closing].comments.empty();
        in_group(has_comments ? Group::together : group, [&] {
            if (next_ < closing) {
                may_break({nothing, deeper});
                body();
            }
            if (has_comments || tokens_[closing].partner + 1 < closing) {
                may_break({nothing, level}, deeper);
            }
            write_token();
        });
    }

    void write_with_commas(Nodes items, Break::Indent indent) {
        for (const std::size_t item : items) {
            if (item != items.front()) {
                write_token();
                may_break({space, indent});
            }
            write(item);
        }
    }

    /// Whether a value can break within brackets of its own, which end it.
    [[nodiscard]] bool has_own_brackets(std::size_t node) const {
        const Nodes inside = tree_.children(node);
        const Kind kind = tree_[node].kind;
        return kind == Kind::argument
                   ? has_own_brackets(inside[0])
                   : (kind == Kind::call || kind == Kind::array) && !inside.empty();
    }

    /// Arguments, formals or the items of an array.
    void write_list(Nodes items, bool may_hug) {
        const bool hugs = may_hug && items.size() == 1 && has_own_brackets(items[0]);
        // Numbers, names and the like share their lines.
        constexpr std::size_t few_tokens = 4;
        const bool are_short = !hugs && std::ranges::all_of(items, [&](std::size_t item) {
            return end_of(item) - first_of(item) <= few_tokens && tree_[item].kind != Kind::array;
        });
        in_brackets(hugs ? Group::hugging : Group::together, [&] {
            are_short ? in_group(Group::filling, [&] { write_with_commas(items, level); })
                      : write_with_commas(items, deeper);
            lines_.text_if_broken(hugs ? "" : ",");
        });
    }

    /// The next token is `{`. A function's last statement is its result.
    void write_block(Nodes statements) {
        write_token();
        if (statements.empty() && tokens_[next_].comments.empty()) {
            is_separated_ = true;
            write_token();
            return;
        }
        in_group(Group::block, [&] {
            for (const std::size_t statement : statements) {
                start_statement(deeper, statement == statements.front());
                tokens_[next_].text == "return" ? write_hanging(statement) : write(statement);
            }
            write_comments(deeper, true, statements.empty());
            may_break({always, level});
            write_token();
        });
    }

    /// What leads up to a value, and then the value, on the next line if it is too long for this.
    void write_hanging(std::size_t value) {
        write_up_to(first_of(value));
        in_group(Group::filling, [&] {
            may_break({has_own_brackets(value) ? reluctant : space, deeper});
            write(value);
        });
    }

    void write_chain(Nodes operands) {
        if (operands.size() == 1) {
            write(operands[0]);
            return;
        }
        const auto family_before = [&](std::size_t i) {
            return family_of(tokens_[first_of(operands[i]) - 1].text);
        };
        // The operators that bind least tightly come last, and lines break at those first.
        std::size_t first = operands.size() - 1;
        while (first > 1 && family_before(first - 1) == family_before(first)) {
            --first;
        }
        in_group(Group::filling, [&] {
            write_chain(operands.first(first));
            for (const std::size_t operand : operands.subspan(first)) {
                move_comments(tokens_[next_], tokens_[next_ + 1]);
                move_comments(tokens_[next_ + 1], tokens_[next_]);
                may_break({space, deeper_if_within_a_line});
                write_token();
                write(operand);
            }
        });
    }

    void write_conditional(Nodes parts) {
        in_group(Group::together, [&] {
            for (;; parts = tree_.children(parts[2])) {
                write_plainly(parts.first(1));
                write_hanging(parts[1]);
                may_break({space, deeper_if_within_a_line});
                if (tokens_[first_of(parts[2])].text != "if") {
                    break;
                }
            }
            write_hanging(parts[2]);
        });
    }

    /// A value whose last token is the one before `end`.
    void write_value(std::size_t node, std::size_t end) {
        const Nodes parts = tree_.children(node);
        const std::string_view first = tokens_[next_].text;
        const bool starts_with_operand = !parts.empty() && first_of(parts[0]) == next_;
        if (first == "(" && tokens_[next_].partner == end - 1) {
            in_brackets(Group::together, [&] { write_value(node, end - 1); });
        } else if (tree_[node].kind == Kind::call) {
            write_up_to(tokens_[end - 1].partner);
            write_list(parts, true);
        } else if (tree_[node].kind == Kind::array) {
            write_list(parts, false);
        } else if (tree_[node].kind == Kind::stack) {
            write_token();
            write_block(parts);
        } else if (first == "if") {
            write_conditional(parts);
        } else if (starts_with_operand && !is_among(tokens_[end_of(parts[0])].text, {"[", "."})) {
            write_chain(parts);
        } else {
            sign_ = !starts_with_operand && is_among(first, {"-", "+", "~"}) ? next_ : sign_;
            write_plainly(parts);
            write_up_to(end);
        }
    }

    void write_function(Nodes parts) {
        const auto rest = std::ranges::find_if(
            parts, [&](std::size_t part) { return tree_[part].kind != Kind::formal; });
        write_up_to(next_ + 2);
        write_list({parts.begin(), rest}, false);
        tokens_[next_].text == "{" ? write_block({rest, parts.end()}) : write_hanging(*rest);
    }

    void write_layer(Nodes parts) {
        in_group(Group::together, [&] {
            write_hanging(parts[0]);
            if (parts.size() > 1) {
                may_break({space, deeper});
                in_group(Group::filling, [&] {
                    write_token();
                    write_with_commas(parts.subspan(1), deeper);
                });
            }
        });
    }

    void write(std::size_t node) {
        const Nodes parts = tree_.children(node);
        const Kind kind = tree_[node].kind;
        separate();
        if (outlining::is_value(kind)) {
            write_value(node, end_of(node));
        } else if (kind == Kind::function) {
            write_function(parts);
        } else if (kind == Kind::layer) {
            write_layer(parts);
        } else if (kind == Kind::loop) {
            write_plainly(parts.first(1));
            write_block(parts.subspan(1));
        } else if ((kind == Kind::let || kind == Kind::output || kind == Kind::var ||
                    kind == Kind::assignment) &&
                   first_of(parts.back()) > next_) {
            write_plainly(parts.first(parts.size() - 1));
            write_hanging(parts.back());
        } else {
            write_plainly(parts);
            write_up_to(end_of(node));
        }
    }

    outlining::NodeTree tree_;
    std::vector<CodeToken> tokens_;
    LineBreaker lines_;
    std::size_t next_ = 0;
    /// Whether what lies before the next token has been written.
    bool is_separated_ = true;
    /// The latest token that is the sign of a value.
    std::size_t sign_ = SIZE_MAX;
};

}  // namespace
}  // namespace noisec::formatting

std::string noisec::format_script(std::string_view source, const CompileOptions& options) {
    const IeeeFloatMode mode;
    const syntax::SourceFile file(options.name, source);
    const Outline outlined = outline(file.text(), options.limits);
    std::vector<Diagnostic> errors;
    for (const syntax::Problem& problem : syntax::parse(file, options.limits).problems) {
        errors.push_back(to_diagnostic(problem));
    }
    if (!errors.empty()) {
        throw ScriptError(std::move(errors));
    }
    return formatting::Formatter(file.text(), outlined).run();
}
