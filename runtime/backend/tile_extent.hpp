#pragma once

#include <array>

#include "runtime/backend/backend.hpp"
#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// The size of a grid's tiles: as near a square or a cube as the grid allows, since that meets the
/// fewest lattice cells. All are whole numbers, in f64 because the primitives divide only floats.
template <class L>
std::array<F64<L>, 3> tile_extent(const std::array<F64<L>, 3>& size) {
    const F64<L> longest = f64{max_tile_extent};
    const auto pieces = [](F64<L> whole, F64<L> piece) { return -floor(-whole / piece); };
    // Of the extents up to `limit`, the least that needs no more tiles, so that none is a sliver.
    const auto even = [&](F64<L> length, F64<L> limit) {
        return pieces(length, pieces(length, min(limit, longest)));
    };
    const F64<L> cross = min(size[1], longest) * min(size[2], longest);
    const F64<L> vectors = max(floor(f64{max_tile_samples} / max_lanes / cross), F64<L>(1));
    const F64<L> width = pieces(even(size[0], vectors * max_lanes), max_lanes) * max_lanes;
    const F64<L> rows = floor(max_tile_samples / width);
    // A block of samples is 4 rows by 2 planes, so where there are several tiles, all but the last
    // get whole blocks.
    const auto in_blocks = [&](F64<L> length, F64<L> limit, F64<L> block) {
        return min(pieces(even(length, limit), block) * block, min(min(limit, longest), length));
    };
    const F64<L> height = in_blocks(size[1], floor(rows / min(size[2], F64<L>(16))), 4);
    return {width, height, in_blocks(size[2], floor(rows / height), 2)};
}

/// The size of a grid's spans, in whole tiles of `tile`. A span is tall, as the columns of a block
/// world are, and small enough that its lattices usually fit in their memory.
template <class L>
std::array<F64<L>, 3> span_extent(const std::array<F64<L>, 3>& size,
                                  const std::array<F64<L>, 3>& tile) {
    const auto within = [&](std::size_t axis, F64<L> limit) {
        const F64<L> all = -floor(-size[axis] / tile[axis]);
        return max(min(floor(limit / tile[axis]), all), F64<L>(1)) * tile[axis];
    };
    const Mask<L> is_flat = size[2] == 1.0;
    const F64<L> width = within(0, select(is_flat, F64<L>(256), 64));
    const F64<L> depth = within(2, 64);
    const F64<L> samples = select(is_flat, F64<L>(0x1p15), 0x1p19);
    return {width, within(1, min(samples / (width * depth), F64<L>(max_span_extent))), depth};
}

}  // namespace noisec::lanes
