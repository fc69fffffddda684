#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/graph/graph.hpp"

namespace noisec {

/// Finds the nodes of each loop, once. Loops may share the nodes of their bodies.
class LoopBodies {
public:
    struct Body {
        /// A loop within it stands for its own body.
        std::vector<NodeId> inside;
        /// What it reads from before it, in the order of the graph.
        std::vector<NodeId> outside;
    };

    explicit LoopBodies(const Graph& graph) : graph_(graph) {}

    /// The result lives as long as this does.
    const Body& of(NodeId loop);

    /// What must be computed before a node.
    const std::vector<NodeId>& needs(NodeId id) {
        return graph_[id].op == Op::loop ? of(id).outside : graph_[id].operands;
    }

private:
    const Graph& graph_;
    std::unordered_map<NodeId, Body> known_;
};

}  // namespace noisec
