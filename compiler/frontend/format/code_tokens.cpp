#include "compiler/frontend/format/code_tokens.hpp"

#include <algorithm>

namespace noisec::formatting {
namespace {

std::ptrdiff_t line_ends_in(std::string_view blanks) {
    return std::max(std::ranges::count(blanks, '\n'), std::ranges::count(blanks, '\r'));
}

bool is_one_of(std::string_view token, std::string_view symbols) {
    return token.size() == 1 && symbols.find(token) != std::string_view::npos;
}

void pair_brackets(std::vector<CodeToken>& tokens) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (is_one_of(tokens[i].text, "([{")) {
            open.push_back(i);
        } else if (is_one_of(tokens[i].text, ")]}")) {
            tokens[open.back()].partner = i;
            tokens[i].partner = open.back();
            open.pop_back();
        }
    }
}

}  // namespace

void move_comments(CodeToken& from, CodeToken& to) {
    std::swap(from.comments, to.comments);
    to.comments.insert(to.comments.end(), from.comments.begin(), from.comments.end());
    from.comments.clear();
}

std::vector<CodeToken> code_tokens(std::string_view text, const Outline& outline) {
    std::vector<CodeToken> tokens;
    CodeToken next;
    std::size_t done = 0;
    for (const auto& [kind, span] : outline.tokens) {
        const std::string_view own = text.substr(span.begin, span.end - span.begin);
        const std::ptrdiff_t line_ends = line_ends_in(text.substr(done, span.begin - done));
        done = span.end;
        if (kind == Outline::Token::Kind::comment) {
            next.comments.push_back({own.substr(0, own.find_last_not_of(" \t\f") + 1),
                                     line_ends == 0 && !tokens.empty(), line_ends > 1});
            continue;
        }
        if (own == ";") {
            continue;
        }
        if (!tokens.empty() && tokens.back().text == "," &&
            (is_one_of(own, ")]}") || own == "layer")) {
            tokens.pop_back();
        }
        tokens.push_back({own, kind, span.begin, {}, line_ends > 1});
        if (own != ",") {
            move_comments(next, tokens.back());
        }
    }
    next.offset = text.size();
    tokens.push_back(std::move(next));
    pair_brackets(tokens);
    return tokens;
}

}  // namespace noisec::formatting
