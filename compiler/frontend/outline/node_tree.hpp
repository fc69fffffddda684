#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "noisec/outline.hpp"

namespace noisec::outlining {

constexpr bool is_value(Outline::Node::Kind kind) {
    return kind >= Outline::Node::Kind::call;
}

/// An outline, with each node's children and each bracket's partner at hand. It refers to both of
/// its arguments.
class NodeTree {
public:
    NodeTree(std::string_view text, const Outline& outline);

    [[nodiscard]] const Outline::Node& operator[](std::size_t node) const {
        return outline_.nodes[node];
    }
    [[nodiscard]] std::span<const std::size_t> children(std::size_t node) const {
        return children_[node];
    }
    [[nodiscard]] std::span<const std::size_t> declarations() const { return children_.back(); }

    /// A value's span, less the parentheses around all of it.
    [[nodiscard]] Outline::Span without_brackets(std::size_t node) const;

    /// The first token from `offset` on that is no comment. It is empty at the end.
    [[nodiscard]] std::string_view text_after(std::size_t offset) const;

private:
    [[nodiscard]] std::size_t token_from(std::size_t offset) const;

    std::string_view text_;
    const Outline& outline_;
    /// By node, and then those of the top level.
    std::vector<std::vector<std::size_t>> children_;
    /// The tokens that are not comments, and for each `(` the place of its `)`, or else 0.
    std::vector<Outline::Span> code_;
    std::vector<std::size_t> partners_;
};

}  // namespace noisec::outlining
