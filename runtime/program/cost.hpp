#pragma once

#include "noisec/limits.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec {

/// Throws Error if a program is past the limit of its size or of its cost, or has a loop that could
/// run more than `max_octaves` rounds. Each node must be sound by itself.
///
/// What passes now must always pass, so a later release may count less here, but never more.
void check_size_and_cost(const ProgramData& program, const Limits& limits);

}  // namespace noisec
