#pragma once

#include "compiler/frontend/sema/lowering.hpp"

namespace noisec::sema {

/// The type that follows an output's name. A wrong one is reported, and counts as f32.
[[nodiscard]] ValueType output_type(Reporter& reporter, Span written);

/// The nodes that the host gets for a number, a bool, a vector or a scatter. `type` is the declared
/// one, if there is any.
[[nodiscard]] Root output_root(Lowering& lowering, const Operand& given,
                               std::optional<ValueType> type);

}  // namespace noisec::sema
