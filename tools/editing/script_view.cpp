#include "tools/editing/script_view.hpp"

#include <algorithm>

namespace noisec::editing {

std::vector<std::size_t> ScriptView::children(std::optional<std::size_t> parent) const {
    std::vector<std::size_t> found;
    const std::vector<Outline::Node>& nodes = script().outline.nodes;
    for (std::size_t node = parent ? *parent + 1 : 0;
         node < nodes.size() && nodes[node].parent >= parent; ++node) {
        if (nodes[node].parent == parent) {
            found.push_back(node);
        }
    }
    return found;
}

std::vector<std::size_t> ScriptView::nodes_around(Span span) const {
    std::vector<std::size_t> around;
    for (std::size_t node = script().facts.size(); node-- > 0 && around.empty();) {
        if ((*this)[node].span.begin <= span.begin && span.end <= (*this)[node].span.end) {
            for (std::optional<std::size_t> at = node; at; at = (*this)[*at].parent) {
                around.push_back(*at);
            }
        }
    }
    return around;
}

std::string_view ScriptView::text_of(Span span) const {
    return std::string_view(script().text).substr(span.begin, span.end - span.begin);
}

std::span<const Outline::Token> ScriptView::tokens_from(std::size_t offset) const {
    const std::vector<Outline::Token>& all = script().outline.tokens;
    return {std::ranges::upper_bound(all, offset, {},
                                     [](const Outline::Token& token) { return token.span.end; }),
            all.end()};
}

std::string ScriptView::one_line(Span span) const {
    constexpr std::size_t longest = 160;
    std::string line;
    Span last{};
    for (const auto& [kind, own] : tokens_from(span.begin)) {
        if (own.end > span.end) {
            break;
        }
        if (line.size() > longest) {
            return line + " …";
        }
        if (kind != TokenKind::comment) {
            const std::string_view text = text_of(own);
            const bool closes = text == ")" || text == "]";
            if (closes && line.ends_with(',')) {
                line.pop_back();
            }
            const bool is_apart = !line.empty() && last.end != own.begin && !closes &&
                                  !line.ends_with('(') && !line.ends_with('[');
            line.append(is_apart ? " " : "").append(text);
            last = own;
        }
    }
    return line;
}

std::string ScriptView::note_on(std::size_t node) const {
    const auto words_of = [&](const Outline::Token& comment) {
        const std::string_view text = text_of(comment.span);
        return std::string(text.substr(std::min(text.find_first_not_of("# \t"), text.size())));
    };
    const auto line_ends = [&](std::size_t begin, std::size_t end) {
        return std::ranges::count(text_of({begin, end}), '\n');
    };
    const Span span = (*this)[node].span;
    if (const auto after = tokens_from(span.end); !after.empty() &&
                                                  after[0].kind == TokenKind::comment &&
                                                  line_ends(span.end, after[0].span.begin) == 0) {
        return words_of(after[0]);
    }
    const std::vector<Outline::Token>& tokens = script().outline.tokens;
    std::string note;
    for (std::size_t below = tokens.size() - tokens_from(span.begin).size();
         below > 0 && below < tokens.size(); --below) {
        const Outline::Token& token = tokens[below - 1];
        const bool has_own_line =
            below == 1 || line_ends(tokens[below - 2].span.end, token.span.begin) > 0;
        if (token.kind != TokenKind::comment || !has_own_line ||
            line_ends(token.span.end, tokens[below].span.begin) != 1) {
            break;
        }
        note.insert(0, words_of(token).append(note.empty() ? "" : " "));
    }
    return note;
}

const Outline::Token* ScriptView::token_at(std::size_t offset) const {
    const std::span<const Outline::Token> rest = tokens_from(offset);
    return !rest.empty() && rest[0].span.begin <= offset ? rest.data() : nullptr;
}

const Outline::Token* ScriptView::token_before(std::size_t offset) const {
    const std::vector<Outline::Token>& tokens = script().outline.tokens;
    for (std::size_t at = tokens.size() - tokens_from(offset).size(); at-- > 0;) {
        if (tokens[at].kind != TokenKind::comment) {
            return &tokens[at];
        }
    }
    return nullptr;
}

const Outline::Token* ScriptView::word_at(std::size_t offset) const {
    for (const Outline::Token* const token :
         {token_at(offset), offset > 0 ? token_at(offset - 1) : nullptr}) {
        if (token != nullptr && token->kind != TokenKind::symbol &&
            token->kind != TokenKind::comment) {
            return token;
        }
    }
    return nullptr;
}

}  // namespace noisec::editing
