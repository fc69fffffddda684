#pragma once

#include <cmath>

#include "runtime/graph/term.hpp"
#include "runtime/ranges/envelopes.hpp"

namespace noisec {

/// The values of a float that can matter in a tile. All those at or below `low` lead to the same
/// outputs, and so do all those at or above `high`. An end that is NaN makes no such promise.
///
/// In `4 * n + 1 > 0`, the sum's window is just around 0, and that of `n` is just around -0.25.
struct Window {
    Term low;
    Term high;

    /// For a float of which every value matters.
    static Window open(GraphBuilder& builder, Type type);
};

/// Whether an end is known to make no promise in any tile.
inline bool is_none(Term end) {
    return std::isnan(end.constant().value_or(0));
}

constexpr bool is_comparison(Op op) {
    return op == Op::less || op == Op::less_equal;
}

constexpr bool is_min_or_max(Op op) {
    return op == Op::min || op == Op::max;
}

/// Whether `operand_window` takes this operand of a node.
[[nodiscard]] bool passes_window(const Graph& graph, const Node& node, std::size_t operand);

/// The window of an operand, of the type `type`. `own` is the node's window, and `other` bounds
/// the other operand of a node that has two.
[[nodiscard]] Window operand_window(GraphBuilder& builder, Op op, std::size_t operand, Type type,
                                    const Window& own, const Envelope& other);

}  // namespace noisec
