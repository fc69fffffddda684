#include "compiler/schedule/buffers.hpp"

#include <bit>

#include "compiler/loop_ir/linear_scan.hpp"
#include "noisec/error.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/nested/drivers.hpp"
#include "runtime/plan/slots.hpp"

namespace noisec::loops {
namespace {

constexpr std::size_t max_buffer_bytes = std::size_t{32} << 20;

void note_uses(const Schedule& schedule, const Stages& stages, LinearScan& scan) {
    for (const Stage& stage : stages) {
        scan.next_step();
        for (const auto& buffers : {schedule.reads(stage), schedule.writes(stage)}) {
            for (const BufferId buffer : buffers) {
                scan.use(buffer);
            }
        }
        if (const auto* const loop = std::get_if<Loop>(&stage.work)) {
            scan.loop([&] { note_uses(schedule, loop->body, scan); });
        }
    }
}

std::size_t bytes_of(const Buffer& buffer, Layout layout) {
    if (layout == Layout::single) {
        return sizeof(f64);
    }
    std::size_t count = std::has_single_bit(buffer.axes) ? max_tile_extent : max_tile_samples;
    count = layout == Layout::points ? max_tile_points : count;
    // An odd number of spare cache lines keeps buffers from falling on the same cache sets. They
    // also hold the one vector of a buffer that has no axes.
    return (buffer.axes == 0 ? 0 : count) * size_of(buffer.type) + 5 * Slots::alignment;
}

/// A lattice or a map lasts from tile to tile. Other drivers, and all bodies, share one area.
void place_drivers(Schedule& schedule) {
    std::vector<Nest*> nests;
    drivers::WorkLayout lasting(schedule.buffer_bytes);
    const auto nested_of = [&](const Nest* nest) -> const Nested& {
        return schedule.plan->nested_at(nest->step);
    };
    for_each_stage(schedule.stages, [&](Stage& stage) {
        if (auto* const nest = std::get_if<Nest>(&stage.work)) {
            nests.push_back(nest);
            nest->work =
                nested_of(nest).lasts() ? lasting.take(drivers::work_bytes(nested_of(nest)), 1) : 0;
        }
    });
    for (Nest* const nest : nests) {
        const Nested& nested = nested_of(nest);
        drivers::WorkLayout passing = lasting;
        nest->uniforms = passing.take(nested.first_capture, sizeof(Bits));
        nest->work = nested.lasts() ? nest->work : passing.take(drivers::work_bytes(nested), 1);
        nest->body_scratch = passing.take(nest->body->buffer_bytes, 1);
        schedule.buffer_bytes = std::max(schedule.buffer_bytes, passing.bytes());
    }
}

}  // namespace

void place_buffers(Schedule& schedule) {
    LinearScan scan(schedule.buffers.size());
    note_uses(schedule, schedule.stages, scan);
    const LinearScan::Placement placement =
        scan.place([&](std::size_t id) { return bytes_of(schedule.buffers[id], schedule.layout); });
    for (std::size_t id = 0; id < schedule.buffers.size(); ++id) {
        schedule.buffers[id].offset = placement.offsets[id];
    }

    schedule.buffer_bytes = round_up(placement.bytes, Slots::alignment);
    place_drivers(schedule);
    if (schedule.buffer_bytes > max_buffer_bytes) {
        throw Error("the program keeps too many values at once to be compiled: a tile would need " +
                    std::to_string(schedule.buffer_bytes >> 20) + " MiB, and may have " +
                    std::to_string(max_buffer_bytes >> 20) + "; the interpreter can run it");
    }
}

}  // namespace noisec::loops
