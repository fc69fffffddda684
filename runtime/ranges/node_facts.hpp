#pragma once

#include "runtime/plan/plan.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// How much noise a node needs. Noise that lacks an axis of the tile, as a map under a volume does,
/// costs little.
enum class Noise : std::uint8_t { none, flat, full };

/// What a trial plan shows about a node of its graph.
struct NodeFacts {
    /// It holds for every position and every input, and if any source gives 0 in place of its
    /// value.
    Interval range;
    Axes axes = 0;
    Noise noise = Noise::none;
};

/// `inputs` bounds what a fill may pass. It needs an IeeeFloatMode.
[[nodiscard]] std::vector<NodeFacts> node_facts(const Graph& graph, const Plan& plan,
                                                std::span<const Interval> inputs);

}  // namespace noisec
