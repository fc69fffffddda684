#pragma once

#include <array>
#include <span>

#include "runtime/kernels/source_spec.hpp"
#include "runtime/ranges/interval.hpp"

namespace noisec {

/// Bounds of each of a source's values. They are tighter than its whole range if its seed is known
/// and its positions lie close together.
[[nodiscard]] std::array<Interval, 3> bound_source(const SourceSpec& spec,
                                                   std::span<const Interval> operands);

/// The most that a smooth kernel's second derivative along an axis can be, per lattice period
/// squared, or 0 if the kernel is not smooth. tests/ranges/curvature_test.cpp derives these.
[[nodiscard]] f64 curvature_bound(Kernel kernel);

}  // namespace noisec
