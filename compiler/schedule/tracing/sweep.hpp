#pragma once

#include <span>

#include "compiler/loop_ir/memory.hpp"
#include "compiler/schedule/schedule.hpp"
#include "compiler/schedule/traversals/extent.hpp"

namespace noisec::loops {

/// What a sweep needs to know of its tile.
struct TileView {
    Extent extent;
    Strides output_strides;
};

/// An output as it is stored: a bool as a u32, and an f32 with only the canonical NaN.
[[nodiscard]] Id as_output(Id value);

/// Records the sweep as a routine, and a call of it. `tile_inputs` are those of the fill. `inputs`
/// has a uniform value or a pointer for each of the sweep's inputs, and `targets` a pointer for
/// each of its stores.
void trace_sweep(const Schedule& schedule, const Sweep& sweep, const TileView& tile,
                 Pointer tile_inputs, std::span<const Id> inputs, std::span<const Pointer> targets);

}  // namespace noisec::loops
