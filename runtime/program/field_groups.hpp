#pragma once

#include <optional>

#include "runtime/plan/plan.hpp"

// Finds the noise that has far fewer distinct values than a tile has samples. Each group gets a
// plan of its own, which a driver runs only for those.

namespace noisec {

struct FieldGroup {
    /// Those of its nodes that the rest of the graph reads.
    std::vector<NodeId> values;
    /// One that holds each of them exactly.
    Type type = Type::f32;
    /// The `cell_center` source that they follow. A map has none.
    std::optional<NodeId> center{};
};

/// The fields of x and z alone, under some 3D fields. A map that shares no noise with another is in
/// a group of its own, so that a tile which does not need it can still skip it.
[[nodiscard]] std::vector<FieldGroup> find_maps(const Fields& fields);

/// The fields that follow the position only through one `cell_center`, and so are the same
/// throughout each of its cells.
[[nodiscard]] std::vector<FieldGroup> find_fields_of_cells(const Fields& fields,
                                                           const TileShape& shape);

}  // namespace noisec
