#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "compiler/loop_ir/memory.hpp"

namespace noisec::loops {

/// A choice that generated code makes as it runs. No choice changes a bit, so only counting them
/// shows that a fast path is taken.
enum class Path : std::uint8_t {
    vertex_major,      ///< Counted for each run of a source over a tile.
    warped_blocks,     ///< Likewise.
    scattered,         ///< Likewise.
    culled_points,     ///< Counted for each part of a tile.
    sample_by_sample,  ///< Counted for each tile, or part of one.
    kept_point,        ///< Counted for each point that `culled_points` goes on to measure.
    cell_run,          ///< Counted for each run of rows for which `cell_runs` hashes anew.
    direct_output,     ///< Counted for each tile whose output a source writes.
    unneeded,          ///< Counted for each block or vector that a source passes over.
    shared_corners,    ///< Counted for each vector of `scattered` that lies in one cell.
};

/// An i32 for each Path. Without their memory, as in all code but that of tests, nothing is
/// recorded.
struct PathCounters {
    static constexpr std::size_t bytes = 64;

    std::optional<Pointer> memory{};

    /// `Count` is an int or an Int.
    template <class Count = int>
    void add(Path path, Count count = 1) const {
        if (memory) {
            const Array<i32> counts{*memory};
            counts.set(static_cast<i32>(path), counts[static_cast<i32>(path)] + count);
        }
    }
};

}  // namespace noisec::loops
