#pragma once

#include <optional>
#include <vector>

#include "runtime/graph/builder.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// Bounds of a float at one sample, as nodes that are cheap to compute. They are the float's own
/// formula with each noise replaced by an end of its range, while the terms that need no noise are
/// kept as they are. So `40 * simplex() - y` lies from `-40 - y` to `40 - y`.
struct Envelope {
    NodeId low = 0;
    NodeId high = 0;
    /// A bool. Where it is true, the value is a number within the bounds.
    NodeId holds = 0;
};

/// It holds if both bounds are finite, so that no infinities can have met.
[[nodiscard]] Envelope envelope_between(GraphBuilder& builder, NodeId low, NodeId high);

/// The ends of a range, as constants.
[[nodiscard]] Envelope envelope_of(GraphBuilder& builder, Type type, const Interval& range);

/// Whether a node's envelope follows from those of its operands.
[[nodiscard]] bool follows_envelopes(const Graph& graph, const Node& node);

/// For such a node, from the envelopes of its first and its last operand. Where they are of no
/// help, it is that of `range`.
[[nodiscard]] Envelope derived_envelope(GraphBuilder& builder, const Node& node, const Envelope& a,
                                        const Envelope& b, const Interval& range);

/// Finds the envelopes of the nodes of a graph as it is built.
class Envelopes {
public:
    /// Notes a new node that needs noise, whose operands have been noted if they do.
    void note(GraphBuilder& builder, NodeId id, const Interval& range);
    /// Gives `id` the envelope of a node that has the same value.
    void share(GraphBuilder& builder, NodeId id, NodeId same);

    [[nodiscard]] Envelope of(GraphBuilder& builder, NodeId id) const;

private:
    std::unordered_map<NodeId, Envelope> known_;
};

}  // namespace noisec
