#pragma once

#include <span>

#include "runtime/plan/plan.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// A plan with the same bits as `make_plan`'s, in which a side of a `min`, `max`, `select` or
/// `lerp` is skipped in any tile where it cannot matter. `inputs` bounds what a fill may pass. It
/// needs an IeeeFloatMode.
[[nodiscard]] Plan make_skipping_plan(const Graph& graph, std::span<const NodeId> roots, int dims,
                                      std::span<const Interval> inputs);

}  // namespace noisec
