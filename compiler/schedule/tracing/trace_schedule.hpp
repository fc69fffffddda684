#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "compiler/loop_ir/traced_machine.hpp"
#include "compiler/schedule/schedule.hpp"
#include "compiler/schedule/tracing/sweep.hpp"
#include "compiler/schedule/traversals/path_counters.hpp"
#include "runtime/nested/driver.hpp"

/// Turns a schedule into loop IR, in the routine that is being recorded. Nothing is decided here.
namespace noisec::loops {

/// A Tile, as values of that routine.
struct TracedTile {
    std::array<Pointer, 3> coordinates;
    TileView view;
    std::vector<Pointer> outputs;
    Pointer inputs;
    /// The schedule's buffers, and after them the module's `local_bytes`.
    Pointer scratch;
    PathCounters counters{};
    /// For a plan that `needs_spans`.
    drivers::Span<TracedMachine> span{};

    // For the body of a region.
    /// By the index of a Capture, its value, or a pointer if it is a map.
    std::vector<Id> captures{};
    /// Where the routines' own memory is, if not after this schedule's buffers.
    std::optional<Pointer> locals{};
};

void trace_tile(const Schedule& schedule, const TracedTile& tile);

/// Follows the default schedule, and returns its `buffer_bytes`.
std::size_t trace_tile(const Plan& plan, Layout layout, const TracedTile& tile);

/// What one sample depends on, as values of that routine.
struct TracedSample {
    std::vector<Id> coordinates;
    std::vector<Id> inputs;  ///< By `input_slot`.
    /// Reads a pixel of the data whose inputs start at a slot. The indices have been clamped.
    std::function<Real(Bits first_slot, const Indices& pixel)> read_pixel{};
};

/// As `trace_tile` for Layout::single, for targets that lack pointers: its only memory is single
/// values on the stack. Returns the outputs, whose NaNs are not yet canonical.
std::vector<Id> trace_sample(const Plan& plan, const TracedSample& sample);

}  // namespace noisec::loops
