#pragma once

#include <algorithm>

#include "runtime/nested/knots.hpp"
#include "runtime/nested/machine.hpp"

namespace noisec::drivers {

/// The offsets in the memory of an `interpolate`.
struct LatticeWork {
    /// A blend may read one value before a lattice's first.
    static constexpr int margin = max_lanes;

    /// The lattice of one tile always fits. That of a span nearly always does, where its tiles
    /// would
    /// share the knots on their borders.
    static int knots_per_sample(const FieldRegion& region) {
        return region.corners() == 1 ? 1 : std::max(region.corners(), 9);
    }

    explicit LatticeWork(const Nested& nested)
        : capacity(max_tile_samples * knots_per_sample(nested.region)),
          lattice_bytes(WorkLayout::room(
              static_cast<std::size_t>(capacity) + std::size_t{2} * margin, size_of(nested.type))) {
        // It starts with the driver's state.
        WorkLayout layout(64);
        for (std::size_t axis = 0; axis < nested.region.dims; ++axis) {
            knots.at(axis) = layout.take(Knots<EagerMachine>::bytes(nested.region.taps(axis)), 1);
            coordinates.at(axis) = layout.take(max_tile_extent, sizeof(f64));
            places.at(axis) = layout.take(max_tile_extent, sizeof(i32));
            fractions.at(axis) = layout.take(max_tile_extent, sizeof(f32));
        }
        lines = layout.take(std::size_t{16} * max_lanes, sizeof(f64));
        lattices = layout.take(nested.values * lattice_bytes, 1);
        bytes = layout.bytes();
    }

    int capacity;
    std::size_t lattice_bytes;

    std::array<std::size_t, 3> knots{};
    /// Of a piece.
    std::array<std::size_t, 3> coordinates{};
    /// Those of Knots, for the tile alone, and for each lane along an axis that runs along them.
    std::array<std::size_t, 3> places{};
    std::array<std::size_t, 3> fractions{};
    std::size_t lines = 0;
    /// One for each result. The first axis is the fastest, then the third, then the second.
    std::size_t lattices = 0;
    std::size_t bytes = 0;
};

}  // namespace noisec::drivers
