#pragma once

#include "compiler/loops/ir.hpp"
#include "noisec/generator.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec::loops {

/// Turns a plan into the loops that fill one tile. Each source runs over the whole tile, by the
/// traversal that suits it, and the arithmetic between two sources is fused into one sweep.
[[nodiscard]] Module schedule(const Plan& plan, Layout layout, const Target& target);

}  // namespace noisec::loops
