#pragma once

#include "runtime/graph/graph.hpp"

namespace noisec {

/// Fields of x and z alone that need noise, and that share some of it.
struct MapGroup {
    /// Those of their nodes that the rest of the graph reads.
    std::vector<NodeId> values;
    /// One that holds each of them exactly.
    Type type = Type::f32;
};

/// The maps under some 3D fields. A map that shares no noise with another is in a group of its own,
/// so that a tile which does not need it can still skip it.
[[nodiscard]] std::vector<MapGroup> find_maps(const Fields& fields);

}  // namespace noisec
