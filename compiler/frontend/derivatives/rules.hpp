#pragma once

#include "compiler/frontend/derivatives/differentiator.hpp"

/// The chain rule for each kind of node. The slopes of all that a node reads are known by then.
namespace noisec::derivatives {

/// The operands that a pointwise operation's derivative follows; none for `floor` and its like.
[[nodiscard]] std::span<const NodeId> followed_operands(const Node& node);
[[nodiscard]] Slopes pointwise_slopes(Differentiator& all, NodeId id);

/// For one result of a source.
[[nodiscard]] Slopes source_slopes(Differentiator& all, NodeId source, std::size_t result);

// These give the slopes of each result.
[[nodiscard]] std::vector<Slopes> loop_slopes(Differentiator& all, NodeId id);
[[nodiscard]] std::vector<Slopes> field_region_slopes(Differentiator& all, NodeId id);

/// The cause of a Refused, for noise that has only two derivatives.
inline constexpr const char* too_deep =
    "gradient can be nested only once, and this would be a third derivative";

}  // namespace noisec::derivatives
