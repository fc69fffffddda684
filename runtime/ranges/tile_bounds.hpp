#pragma once

#include <map>

#include "runtime/ranges/envelopes.hpp"
#include "runtime/ranges/node_facts.hpp"

namespace noisec {

/// A graph, as far as it has been copied to a builder.
struct GraphCopy {
    const Graph& original;
    std::vector<NodeFacts> facts;
    GraphBuilder* builder = nullptr;
    /// For each node of the original, its copy.
    std::vector<NodeId> moved{};
};

/// Envelopes that are the same for all the samples of a tile, and so cost a few scalar operations.
class TileBounds {
public:
    explicit TileBounds(const GraphCopy& copy) : copy_(copy) {}

    /// Bounds a float of the original without computing it. The parts that need no more noise than
    /// `affordable` are measured, and any other noise counts as its whole range.
    [[nodiscard]] Envelope foreseen(NodeId original, Noise affordable, int depth = 0);

    /// Bounds a float of the copy by its values.
    [[nodiscard]] Envelope measured(NodeId value) const;

private:
    const GraphCopy& copy_;
    std::map<std::pair<NodeId, Noise>, Envelope> known_;
};

}  // namespace noisec
