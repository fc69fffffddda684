#pragma once

#include "runtime/ranges/node_facts.hpp"

namespace noisec {

/// What the users of a node ask of it, as far as that is known before any tile is.
struct Demand {
    enum class Kind : std::uint8_t {
        exact,      ///< Every value matters.
        from_user,  ///< It has one user, which works out its window for each tile.
        fixed,      ///< It has several users, and `low` and `high` are its window for all.
    };

    Kind kind = Kind::exact;
    /// The ends of a Window that holds in every tile.
    f64 low = Interval::infinity;
    f64 high = -Interval::infinity;
    /// Whether its operands get windows.
    bool hands_down = false;
};

/// Whether a node gives a window to an operand that needs noise, even if it has none itself.
[[nodiscard]] bool is_question(const Graph& graph, std::span<const NodeFacts> facts, NodeId id);

/// One for each node. Only floats that need full noise, and lie in no region, get windows.
[[nodiscard]] std::vector<Demand> find_demands(const Fields& fields,
                                               std::span<const NodeFacts> facts);

}  // namespace noisec
