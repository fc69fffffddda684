#include "compiler/schedule/tracing/tile_kernel.hpp"

#include <cstddef>

#include "compiler/schedule/tracing/trace_schedule.hpp"

namespace noisec::loops {

namespace {

drivers::Span<TracedMachine> read_span(Pointer start, const Indices& tile_size) {
    const auto numbers = [&](std::size_t offset) { return Array<i32>{start.plus_bytes(offset)}; };
    drivers::Span<TracedMachine> span{.extent = tile_size};
    for (std::size_t axis = 0; axis < tile_size.size(); ++axis) {
        span.positions.at(axis) = {
            start.plus_bytes(offsetof(TileSpan, positions) + axis * sizeof(f64*)).follow()};
        span.size.at(axis) = numbers(offsetof(TileSpan, size))[static_cast<i32>(axis)];
        span.first.at(axis) = numbers(offsetof(TileSpan, first))[static_cast<i32>(axis)];
    }
    span.is_new = numbers(offsetof(TileSpan, is_new))[0] != 0;
    span.most_samples = Array<f32>{start.plus_bytes(offsetof(TileSpan, most_samples))}[0];
    return span;
}

}  // namespace

Module tile_kernel(const Schedule& schedule, const Target& target,
                   const std::function<void()>& poll, bool counts_paths) {
    Module module{target};
    Recorder::Shared shared{.poll = poll};
    Recorder recorder(module, shared);
    const Pointer start{recorder.argument(Type::i32, Shape::pointer, "tile")};
    const auto number = [&](std::size_t offset, i32 index = 0) {
        return Array<i32>{start.plus_bytes(offset)}[index];
    };
    const auto pointer = [&](std::size_t offset) { return start.plus_bytes(offset).follow(); };

    TracedTile tile;
    for (std::size_t axis = 0; axis < tile.coordinates.size(); ++axis) {
        tile.coordinates.at(axis) = pointer(offsetof(Tile, coordinates) + axis * sizeof(f64*));
        tile.view.extent.size.at(axis) = number(offsetof(Tile, size), static_cast<i32>(axis));
    }
    tile.view.output_strides = {number(offsetof(Tile, row_stride)),
                                number(offsetof(Tile, plane_stride))};
    const Pointer outputs = pointer(offsetof(Tile, outputs));
    for (std::size_t i = 0; i < schedule.plan->outputs.size(); ++i) {
        tile.outputs.push_back(outputs.plus_bytes(i * sizeof(void*)).follow());
    }
    tile.inputs = pointer(offsetof(Tile, inputs));
    tile.scratch = pointer(offsetof(Tile, scratch));
    if (schedule.plan->needs_spans()) {
        tile.span = read_span(pointer(offsetof(Tile, span)), tile.view.extent.size);
    }
    if (counts_paths) {
        tile.counters.memory = tile.scratch;
        tile.scratch = tile.scratch.plus_bytes(PathCounters::bytes);
    }

    trace_tile(schedule, tile);
    module.scratch_bytes =
        (counts_paths ? PathCounters::bytes : 0) + schedule.buffer_bytes + module.local_bytes;
    recorder.finish("fill_tile");
    return module;
}

}  // namespace noisec::loops
