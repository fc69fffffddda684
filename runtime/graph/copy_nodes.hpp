#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/graph/builder.hpp"
#include "runtime/graph/walk.hpp"

namespace noisec {

/// Copies nodes from a graph into a builder on demand, in time that follows the nodes it visits.
class NodeCopier {
public:
    NodeCopier(const Graph& from, GraphBuilder& to) : from_(from), to_(to) {}

    /// Copies a node after all that it needs. `needs(id)` lists those, and `make(id)` then gives
    /// the node's copy, for which it may call `plain`.
    template <class Needs, class Make>
    NodeId copy(NodeId root, Needs needs, Make make) {
        visit_after_needs(
            root, [&](NodeId id) { return moved_.contains(id); }, needs,
            [&](NodeId id) {
                const NodeId made = make(id);
                moved_.emplace(id, made);
                order_.push_back(id);
            });
        return moved_.at(root);
    }

    /// The same node, on the copies of its operands.
    NodeId plain(NodeId id) {
        Node node = from_[id];
        for (NodeId& operand : node.operands) {
            operand = moved_.at(operand);
        }
        if (node.op == Op::lookup) {
            std::optional<Bits>& table = tables_[node.immediate];
            table = table ? *table : to_.add_table(from_.tables[node.immediate]);
            node.immediate = *table;
        }
        return to_.add(std::move(node));
    }

    [[nodiscard]] NodeId operator[](NodeId original) const { return moved_.at(original); }

    [[nodiscard]] std::size_t count() const { return order_.size(); }

    /// Forgets all but the first `kept` copies, so that the others are made anew.
    void forget_after(std::size_t kept) {
        for (; order_.size() > kept; order_.pop_back()) {
            moved_.erase(order_.back());
        }
    }

private:
    const Graph& from_;
    GraphBuilder& to_;
    std::unordered_map<NodeId, NodeId> moved_;
    std::vector<NodeId> order_;
    std::unordered_map<Bits, std::optional<Bits>> tables_;
};

}  // namespace noisec
