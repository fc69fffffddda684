#pragma once

#include <span>

#include "compiler/schedule/tracing/trace_schedule.hpp"

namespace noisec::loops {

/// Comes first in each tile, for each Nest.
void trace_start_of_tile(const Schedule& schedule, const Nest& nest, const TracedTile& tile);

/// Records a Nest's driver, with its body within it. `operands` has a uniform value or a pointer
/// for each operand that the driver reads, and `tile` must have its `locals`.
void trace_nest(const Schedule& schedule, const Nest& nest, const TracedTile& tile,
                std::span<const Id> operands, std::span<const Pointer> results);

}  // namespace noisec::loops
