#pragma once

#include <optional>
#include <span>

#include "compiler/loops/ir.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec::loops {

/// `exp`, `log`, `pow`, `sin`, `cos` and `atan2` to the precision of an f32, in forms that are
/// cheap without f64 and that survive reordering. It gives nothing for other steps, and for those
/// that should keep all their bits: those in f64 that do not vary, of which frequencies and angles
/// of rotation are made.
[[nodiscard]] std::optional<Id> trace_shader_math(const Step& step, std::span<const Id> operands);

}  // namespace noisec::loops
