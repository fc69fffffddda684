#include "compiler/frontend/outline/node_tree.hpp"

#include <algorithm>

namespace noisec::outlining {

NodeTree::NodeTree(std::string_view text, const Outline& outline)
    : text_(text),
      outline_(outline),
      children_(outline.nodes.size() + 1),
      partners_(outline.tokens.size() + 1) {
    for (std::size_t node = 0; node < outline.nodes.size(); ++node) {
        children_[outline.nodes[node].parent.value_or(outline.nodes.size())].push_back(node);
    }
    std::vector<std::size_t> open;
    for (const auto& [kind, span] : outline.tokens) {
        if (kind == Outline::Token::Kind::comment) {
            continue;
        }
        if (text[span.begin] == '(') {
            open.push_back(code_.size());
        } else if (text[span.begin] == ')' && !open.empty()) {
            partners_[open.back()] = code_.size();
            open.pop_back();
        }
        code_.push_back(span);
    }
}

std::size_t NodeTree::token_from(std::size_t offset) const {
    return static_cast<std::size_t>(
        std::ranges::lower_bound(code_, offset, {}, &Outline::Span::begin) - code_.begin());
}

Outline::Span NodeTree::without_brackets(std::size_t node) const {
    Outline::Span span = outline_.nodes[node].span;
    for (std::size_t first = token_from(span.begin);
         partners_[first] > first + 1 && code_[partners_[first]].end == span.end; ++first) {
        span = {code_[first + 1].begin, code_[partners_[first] - 1].end};
    }
    return span;
}

std::string_view NodeTree::text_after(std::size_t offset) const {
    const std::size_t token = token_from(offset);
    return token < code_.size()
               ? text_.substr(code_[token].begin, code_[token].end - code_[token].begin)
               : "";
}

}  // namespace noisec::outlining
