#pragma once

#include "runtime/plan/plan.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// Lets a tile compute only as much noise as a comparison or a clamp needs. It changes no bit of
/// any root.
///
/// In `height - y + 24 * fbm(…) > 0`, a tile whose `height - y` is over 24 throughout computes no
/// octave. In one that is nearer to the surface, the loop stops adding octaves once the rest cannot
/// change the sign for any sample.
///
/// Each such question gives its operands a Window, which is handed down through arithmetic. A value
/// that is known to lie outside its window is replaced by a *stand-in* on the same side. That lies
/// within the value's own range, so that the ranges of all other nodes still hold.
///
/// `plan` is a plan of the fields, and `inputs` bounds what a fill may pass. It needs an
/// IeeeFloatMode.
[[nodiscard]] Fields settle_early(const Fields& fields, const Plan& plan,
                                  std::span<const Interval> inputs);

/// If not, `settle_early` would change nothing.
[[nodiscard]] bool may_have_questions(const Graph& graph);

}  // namespace noisec
