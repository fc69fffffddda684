#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "runtime/plan/nested.hpp"
#include "runtime/program/field_groups.hpp"

namespace noisec {

/// Which regions of field_regions.hpp get a plan of their own. The rest are written out as loops.
enum class Nesting : std::uint8_t {
    none,      ///< For `scalar`, which follows the definitions, and for single samples.
    drivable,  ///< Those that a driver can run in the plan's tiles.
    all,       ///< For a plan that is only analysed.
};

struct NestedFields {
    Fields fields;
    std::vector<std::shared_ptr<const Nested>> nested;
};

/// Makes the plan of a region's body.
using PlanBody = std::function<Plan(const Fields&, const TileShape&)>;

/// Replaces each region of field_regions.hpp with a `nested` node or with loops, and each of
/// `groups` with a `nested` node. `lattice_bytes` is the memory that is left for the lattices of
/// the whole plan.
[[nodiscard]] NestedFields nest_regions(const Fields& fields, std::span<const FieldGroup> groups,
                                        const TileShape& shape, Nesting nesting,
                                        const PlanBody& plan_body, std::size_t& lattice_bytes);

}  // namespace noisec
