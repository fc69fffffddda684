#pragma once

#include "noisec/inspect.hpp"

namespace noisec::editing {

using NodeKind = Outline::Node::Kind;
using TokenKind = Outline::Token::Kind;
using Span = Outline::Span;

/// Questions about one script of an inspection, to which it refers. Nodes go by their indices.
class ScriptView {
public:
    explicit ScriptView(const Inspection& inspection, std::size_t index = 0)
        : inspection_(&inspection), index_(index) {}

    [[nodiscard]] ScriptView other(std::size_t index) const {
        return ScriptView(*inspection_, index);
    }
    [[nodiscard]] const Inspection::Script& script() const { return inspection_->scripts[index_]; }
    [[nodiscard]] std::size_t index() const { return index_; }

    [[nodiscard]] const Outline::Node& operator[](std::size_t node) const {
        return script().outline.nodes[node];
    }
    [[nodiscard]] const Inspection::Facts& facts(std::size_t node) const {
        return script().facts[node];
    }

    /// Without a parent, the declarations.
    [[nodiscard]] std::vector<std::size_t> children(std::optional<std::size_t> parent) const;
    /// The innermost node that holds all of a span, then its parent, and so on.
    [[nodiscard]] std::vector<std::size_t> nodes_around(Span span) const;

    [[nodiscard]] std::string_view text_of(Span span) const;
    /// Without its comments and line ends, and cut short if it is long.
    [[nodiscard]] std::string one_line(Span span) const;
    /// What the comment beside a node says, or else those above it.
    [[nodiscard]] std::string note_on(std::size_t node) const;

    /// The token that holds the byte at `offset`. Each of these may be null.
    [[nodiscard]] const Outline::Token* token_at(std::size_t offset) const;
    /// The last token that ends by `offset` and is no comment.
    [[nodiscard]] const Outline::Token* token_before(std::size_t offset) const;
    /// The word that a cursor is in, or at the end of.
    [[nodiscard]] const Outline::Token* word_at(std::size_t offset) const;

private:
    /// The tokens that end after `offset`.
    [[nodiscard]] std::span<const Outline::Token> tokens_from(std::size_t offset) const;

    const Inspection* inspection_;
    std::size_t index_;
};

}  // namespace noisec::editing
