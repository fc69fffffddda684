#pragma once

#include <span>

#include "runtime/plan/plan.hpp"
#include "runtime/ranges/interval.hpp"

// Two passes that let a tile skip a side of a `min`, `max`, `select`, `lerp`, `and` or `or` where
// that side cannot matter. They change no bit. Each takes the fields and a plan of them, and needs
// an IeeeFloatMode.

namespace noisec {

/// Puts each costly side behind a test of whether any sample of the tile needs it. Where none does,
/// a constant that cannot change the result stands in for it. `inputs` bounds what a fill may pass.
///
///     before:  if y < 0 then caves else 1
///     after:   if y < 0 then (if any(y < 0) then caves else 0) else 1
///
/// The new condition is the same for all samples, so the plan makes it a guard of `caves`.
[[nodiscard]] Fields add_skip_tests(const Fields& fields, const Plan& plan,
                                    std::span<const Interval> inputs);

/// Takes out the tests that guard too little work to pay for themselves, as when something else
/// needs the side anyway.
[[nodiscard]] Fields prune_skip_tests(const Fields& fields, const Plan& plan);

}  // namespace noisec
