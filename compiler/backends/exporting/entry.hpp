#pragma once

#include <string>
#include <vector>

#include "compiler/backends/exporting/interface.hpp"
#include "compiler/schedule/tracing/trace_schedule.hpp"

namespace noisec::exporting {

/// The start of an exported kernel's scratch memory, which the tile's own follows.
struct EntryScratch {
    static constexpr i32 alignment = 64;
    /// The coordinates of a tile or of a span, along one axis.
    static constexpr std::size_t list_bytes = (max_tile_points + max_lanes) * sizeof(f64);

    explicit EntryScratch(const Interface& interface);

    /// After the tile's three lists. A scatter keeps its ids and chances there instead.
    std::size_t span = 3 * list_bytes;
    std::size_t staging = span + 3 * list_bytes;
    /// For each channel, or 0 if kernels write straight to the caller's buffers.
    std::size_t staged_bytes = 0;
    std::size_t tile = 0;
};

/// Records one entry routine. Its arguments must be asked for in the order of the header.
class Entry {
public:
    Entry(const Interface& own, loops::Module& module, loops::Recorder::Shared& shared);

    /// An argument that may not be null, unless `is_optional`.
    loops::Pointer pointer(std::string name, bool is_optional = false);
    loops::Id number(Type type, std::string name);

    /// After the last argument but `scratch`, which a single sample lacks. It checks the pointers
    /// and the options, and gives a tile that has all but its size and its outputs.
    loops::TracedTile start(Layout layout);

    [[nodiscard]] loops::Pointer scratch(std::size_t offset) const {
        return scratch_.plus_bytes(offset);
    }

    /// Follows the schedule for `layout`.
    void run(Layout layout, const loops::TracedTile& tile);

    /// Returns the routine.
    std::size_t finish(const std::string& name);

    const Interface& interface;
    const EntryScratch places;
    /// What `run` has needed of the tile's scratch.
    std::size_t buffer_bytes = 0;

private:
    loops::Recorder recorder_;
    std::vector<loops::Pointer> required_;
    loops::Pointer options_;
    loops::Pointer scratch_;
};

/// Records the function that lists a scatter, and returns its routine.
std::size_t trace_scatter(Entry& entry);

}  // namespace noisec::exporting
