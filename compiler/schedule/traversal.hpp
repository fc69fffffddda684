#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/kernels/source_spec.hpp"

namespace noisec::loops {

/// The order in which a source visits its samples, and so the work that they share. Every
/// traversal gives the same bits.
enum class Traversal : std::uint8_t {
    single,  ///< The source has one position for the whole tile.

    // For separable positions: each coordinate follows one axis of the grid.
    vector_by_vector,  ///< Nothing is shared.
    sample_by_sample,  ///< Only the split of each coordinate into cell and fraction is shared.
    cell_runs,
    vertex_major,
    culled_points,

    // For samples that each have their own coordinates, as in a list or under a warp.
    scattered,  ///< Nothing is shared.
    warped_blocks,
};

[[nodiscard]] std::string_view to_string(Traversal traversal);

/// Whether a simplex kernel has that traversal, which keeps a block's results in registers.
constexpr bool has_warped_blocks(std::size_t dims, std::size_t results) {
    return dims <= max_grid_dims && results <= 1 + dims;
}

/// Whether it can pass over the samples that are not needed. The others cost too little to gain.
constexpr bool takes_mask(Traversal traversal) {
    return traversal == Traversal::vertex_major || traversal == Traversal::sample_by_sample ||
           traversal == Traversal::warped_blocks || traversal == Traversal::scattered;
}

/// Whether it reads one list of positions for each axis, and visits all their combinations.
[[nodiscard]] bool is_separable(Traversal traversal);

/// The separable traversal for a Worley source whose points cannot be culled.
[[nodiscard]] Traversal traversal_without_culling(const SourceSpec& spec);

/// The fastest traversal for a source whose position varies within the tile.
[[nodiscard]] Traversal choose_traversal(const SourceSpec& spec, bool has_separable_positions);

}  // namespace noisec::loops
