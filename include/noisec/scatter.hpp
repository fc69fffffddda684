#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "noisec/grid.hpp"

namespace noisec {

/// The part of space in which to list a `scatter`. It is half open: a point at `min` is inside and
/// one at `max` is not, so boxes that share a face share no point.
template <std::size_t Dims>
struct ScatterBox {
    Point<Dims> min{};
    Point<Dims> max{};
    /// A box that meets more of the scatter's cells is refused. A cell has at most one point.
    std::int64_t most_cells = std::int64_t{1} << 26;
};

using ScatterBox2 = ScatterBox<2>;
using ScatterBox3 = ScatterBox<3>;

/// The points of a `scatter`, in the order of their cells: x fastest, then y, then z.
template <std::size_t Dims>
struct ScatterPoints {
    /// Pass them to Generator::sample, to read other fields there.
    std::vector<Point<Dims>> positions;
    /// What `cell_id` gives at each.
    std::vector<std::uint32_t> ids;
};

}  // namespace noisec
