#pragma once

#include "compiler/frontend/builtins/call.hpp"
#include "runtime/graph/field_regions.hpp"

/// What the built-ins that make a region of field_regions.hpp have in common.
namespace noisec::sema {

/// The level for a region at `place`. It fails if they are nested too deeply.
[[nodiscard]] std::uint8_t region_level(const Call& call, Op op);

/// A `position` or a `site`.
[[nodiscard]] Term region_argument(const Call& call, Op op, std::uint8_t level, std::size_t slot);

/// The place of a closed region's body, whose `base` is what the region gives it.
[[nodiscard]] Place body_place(const Call& call, Place outer, std::uint8_t level);

/// Adds a region whose body has the numbers of `field`, and gives its results in the same shape.
/// With `only_copies` they keep their type, and otherwise they become floats.
[[nodiscard]] Value add_region(const Call& call, Op op, const FieldRegion& region,
                               std::vector<NodeId> operands, const Operand& field,
                               bool only_copies);

/// The most that a number can be, by the ranges of the parameters. It decides a cost and so part of
/// the fingerprint, which is why it has a few rules of its own that never change.
[[nodiscard]] f64 greatest_value(const Call& call, Term term);

}  // namespace noisec::sema
