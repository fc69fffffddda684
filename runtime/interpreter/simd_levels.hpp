#pragma once

#include "noisec/engine.hpp"
#include "runtime/interpreter/instruction.hpp"

namespace noisec {

/// Throws Error unless `simd_levels()` lists it.
void check_runs_here(SimdLevel level);

/// The code for a level that `simd_levels()` lists.
[[nodiscard]] const InstructionSet& instructions_for(SimdLevel level);

/// Runs every kernel and operation of `set` on awkward values, and compares the bits with scalar's.
/// It guards against a CPU or a compiler that no test has met.
[[nodiscard]] bool agrees_with_scalar(const InstructionSet& set);

}  // namespace noisec
