#pragma once

#include <functional>
#include <optional>

#include "compiler/frontend/sema/lowering.hpp"

namespace noisec::sema {

/// The mean of `shape(n)` over the values n of a source, which stands in for a dropped octave.
///
/// It decides bits, so the quadrature is fixed: the source is sampled at 4,096 fixed points, and
/// the sorted values are averaged in 32 equal groups. Jitter is interpolated between 0, 0.5 and 1.
[[nodiscard]] Term octave_mean(Lowering& lowering, const BareSource& source,
                               const std::function<Term(Term)>& shape);

/// The same for a field that is arithmetic on a few sources, and on numbers that are the same at
/// every position and in every round of a loop of this level. For any other field it is unknown.
[[nodiscard]] std::optional<Term> field_mean(Lowering& lowering, Term field, unsigned level,
                                             const std::function<Term(Term)>& shape);

}  // namespace noisec::sema
