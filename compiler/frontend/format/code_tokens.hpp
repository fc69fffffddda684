#pragma once

#include <string_view>
#include <vector>

#include "noisec/outline.hpp"

namespace noisec::formatting {

struct Comment {
    std::string_view text;
    /// Whether it stands after code on its line.
    bool follows_code = false;
    bool follows_blank_line = false;
};

/// A token that the formatter writes, with the comments before it.
struct CodeToken {
    std::string_view text;
    Outline::Token::Kind kind = Outline::Token::Kind::symbol;
    std::size_t offset = 0;
    std::vector<Comment> comments{};
    bool follows_blank_line = false;
    /// For a bracket, the index of the other.
    std::size_t partner = 0;
};

/// The tokens of a script that parses, less each `;` and each comma that ends a list. An empty one
/// comes last, to hold the last comments. The comments before a comma move behind it.
[[nodiscard]] std::vector<CodeToken> code_tokens(std::string_view text, const Outline& outline);

/// Puts the comments before `from` ahead of those before `to`.
void move_comments(CodeToken& from, CodeToken& to);

}  // namespace noisec::formatting
