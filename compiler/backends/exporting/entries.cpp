#include "compiler/backends/exporting/entries.hpp"

#include "compiler/backends/exporting/entry.hpp"
#include "compiler/backends/exporting/traced_options.hpp"
#include "compiler/schedule/tracing/trace_schedule.hpp"
#include "runtime/backend/tile_extent.hpp"
#include "runtime/lanes/unrolled.hpp"

namespace noisec::exporting {
namespace {

using namespace loops;
using lanes::convert;
using Double = Traced<f64>;

/// The header's grid.
struct TracedGrid {
    Array<f64> fields;
    std::size_t dims;

    [[nodiscard]] Double field(std::size_t array, std::size_t axis) const {
        return fields[static_cast<i32>(array * dims + axis)];
    }
    [[nodiscard]] Double size(std::size_t axis) const {
        if (axis >= dims) {
            return 1;
        }
        return Wide(field(0, axis)).rounded();
    }
    [[nodiscard]] Double origin(std::size_t axis) const { return field(1, axis); }
    /// An initializer that leaves the steps out makes them all 0.
    [[nodiscard]] Double step(std::size_t axis) const {
        auto all_zero = field(2, 0) == 0.0;
        for (std::size_t other = 1; other < dims; ++other) {
            all_zero = all_zero & (field(2, other) == 0.0);
        }
        return select(all_zero, Double(1.0), field(2, axis));
    }

    /// Writes the positions of `count` samples from `first`, and pads them with the last.
    void lay_out(std::size_t axis, Int first, Int count, Array<f64> positions) const {
        const Wide start(field(3, axis));
        const Double at_zero = origin(axis);
        const Double each = step(axis);
        for_vectors(padded(count, max_lanes), [&](Int i) {
            const Double index = convert<f64>(first + min(i + lane_index(), count - 1));
            positions.set_vector(i, at_zero + (start.high + (start.low + index)) * each);
        });
    }
};

/// The functions that compute fields.
class FieldEntry {
public:
    explicit FieldEntry(Entry& entry) : entry_(entry), interface_(entry.interface) {}

    std::size_t fill() {
        const TracedGrid grid{{entry_.pointer("grid")}, interface_.dims()};
        take_buffers(Layout::grid);
        const auto wanted = lanes::array_of<3>([&](auto axis) { return grid.size(axis); });
        for (std::size_t axis = 0; axis < grid.dims; ++axis) {
            refuse_if(wanted.at(axis) < 0.0, status::size);
            refuse_if(!(is_finite(grid.origin(axis)) & is_finite(grid.step(axis))),
                      status::position);
        }
        const Double samples = wanted[0] * wanted[1] * wanted[2];
        refuse_if(samples >= 0x1p31, status::size);
        when(samples > 0.0, [&] {
            const auto extent = lanes::tile_extent(wanted);
            for (std::size_t axis = 0; axis < wanted.size(); ++axis) {
                size_.at(axis) = convert<i32>(wanted.at(axis));
                extent_.at(axis) = convert<i32>(extent.at(axis));
            }
            strides_ = {size_[0], size_[0] * size_[1]};
            if (interface_.plan(Layout::grid).needs_spans()) {
                const auto span = lanes::span_extent(wanted, extent);
                for_spans(grid,
                          lanes::array_of<3>([&](auto axis) { return convert<i32>(span[axis]); }),
                          grid.dims - 1);
            } else {
                tile_.span.size = size_;
                for_tiles(grid, grid.dims - 1);
            }
        });
        return entry_.finish("fill_grid");
    }

    std::size_t sample_points() {
        const Pointer points = entry_.pointer("points");
        const Int count = Int::from_raw(entry_.number(Type::i32, "count"));
        take_buffers(Layout::points);
        refuse_if(count < 0, status::size);
        when(count > 0, [&] {
            for_pieces(count, max_tile_points, [&](Int first, Int size) {
                first_[0] = first;
                tile_.view.extent.size[0] = size;
                transpose(points.plus(first_[0], interface_.dims() * sizeof(f64)));
                run_tile(Layout::points);
            });
        });
        return entry_.finish("sample_points");
    }

    std::size_t sample() {
        std::vector<Double> point;
        point.reserve(interface_.dims());
        for (std::size_t axis = 0; axis < interface_.dims(); ++axis) {
            point.push_back(
                Double::from_raw(entry_.number(Type::f64, std::string(axis_name(axis)))));
        }
        take_buffers(Layout::single);
        const Array<f64> coordinates{on_stack(3 * sizeof(f64))};
        for (std::size_t axis = 0; axis < point.size(); ++axis) {
            refuse_if(!is_finite(point[axis]), status::position);
            coordinates.set(static_cast<i32>(axis), point[axis]);
            tile_.coordinates.at(axis) = coordinates.from(static_cast<i32>(axis)).start;
        }
        run_tile(Layout::single);
        return entry_.finish("sample_one");
    }

private:
    void take_buffers(Layout layout) {
        for (std::size_t i = 0; i < interface_.data().outputs.size(); ++i) {
            buffers_.push_back(entry_.pointer("out_" + std::to_string(i)));
        }
        tile_ = entry_.start(layout);
    }

    /// Runs `body(first, size)`. It is as `for_range` from 0, which would overflow near 2^31.
    static void for_pieces(Int whole, Int piece, const std::function<void(Int, Int)>& body) {
        auto next = uniform_variable(Int(0));
        repeat([&] {
            const Int first = next.get();
            body(first, min(piece, whole - first));
            next.set(first + piece);
            return piece < whole - first;
        });
    }

    void for_spans(const TracedGrid& grid, const Indices& extent, std::size_t axis) {
        for_pieces(size_.at(axis), extent.at(axis), [&](Int first, Int size) {
            span_first_.at(axis) = first;
            tile_.span.size.at(axis) = size;
            tile_.span.positions.at(axis) = {
                entry_.scratch(entry_.places.span + axis * EntryScratch::list_bytes)};
            grid.lay_out(axis, first, size, tile_.span.positions.at(axis));
            axis == 0 ? for_tiles(grid, grid.dims - 1) : for_spans(grid, extent, axis - 1);
        });
    }

    /// Without spans, the whole grid stands in for one.
    void for_tiles(const TracedGrid& grid, std::size_t axis) {
        drivers::Span<TracedMachine>& span = tile_.span;
        for_pieces(span.size.at(axis), extent_.at(axis), [&](Int first, Int size) {
            span.first.at(axis) = first;
            span.extent.at(axis) = tile_.view.extent.size.at(axis) = size;
            first_.at(axis) = span_first_.at(axis) + first;
            grid.lay_out(axis, first_.at(axis), size, {tile_.coordinates.at(axis)});
            if (axis > 0) {
                for_tiles(grid, axis - 1);
                return;
            }
            span.is_new = (span.first[0] | span.first[1] | span.first[2]) == 0;
            run_tile(Layout::grid);
        });
    }

    /// From a tile's points to a column for each axis, padded with the last.
    void transpose(Pointer points) {
        const Int count = tile_.view.extent.size[0];
        const auto copy = [&](Int from, Int to) {
            const Array<f64> point{points.plus(from, interface_.dims() * sizeof(f64))};
            for (std::size_t axis = 0; axis < interface_.dims(); ++axis) {
                Array<f64>{tile_.coordinates.at(axis)}.set(to, point[static_cast<i32>(axis)]);
            }
        };
        for_range(0, count, 1, [&](Int i) { copy(i, i); });
        for_range(count - 1, padded(count, max_lanes), 1, [&](Int i) { copy(count - 1, i); });
        // Only what is not finite makes this NaN.
        lanes::Variable<Tracer, f64> zeros;
        for_vectors(count, [&](Int i) {
            Double sum = zeros.get();
            for (std::size_t axis = 0; axis < interface_.dims(); ++axis) {
                sum = sum + Array<f64>{tile_.coordinates.at(axis)}.vector(i) * 0.0;
            }
            zeros.set(sum);
        });
        refuse_if(any(lanes::is_nan(zeros.get())), status::position);
    }

    void run_tile(Layout layout) {
        const bool is_direct = entry_.places.staged_bytes == 0;
        const Indices& size = tile_.view.extent.size;
        TracedTile tile = tile_;
        tile.view.output_strides = is_direct ? strides_ : Strides{size[0], size[0] * size[1]};
        for (std::size_t i = 0; i < interface_.channels().size(); ++i) {
            if (is_direct) {
                tile.outputs.push_back(buffers_[i].plus(strides_.of(first_), sizeof(f32)));
            } else {
                tile.outputs.push_back(
                    layout == Layout::single
                        ? on_stack(sizeof(f64))
                        : entry_.scratch(entry_.places.staging + i * entry_.places.staged_bytes));
            }
        }
        entry_.run(layout, tile);
        for (std::size_t i = 0; !is_direct && i < tile.outputs.size(); ++i) {
            deliver(interface_.channels()[i], tile.outputs[i], tile.view.output_strides);
        }
    }

    /// As the runtime's `deliver`, to a buffer of the channel's own type.
    void deliver(const Channel& channel, Pointer staged, const Strides& dense) const {
        const std::size_t bytes = size_of(channel.type);
        const std::size_t sample_bytes = bytes * static_cast<std::size_t>(channel.components);
        const Pointer start = buffers_[channel.buffer]
                                  .plus(strides_.of(first_), sample_bytes)
                                  .plus_bytes(bytes * static_cast<std::size_t>(channel.component));
        const Indices& size = tile_.view.extent.size;
        for_range(0, size[2], 1, [&](Int k) {
            for_range(0, size[1], 1, [&](Int j) {
                const Pointer from = staged.plus(dense.of({0, j, k}), channel.kernel_bytes());
                const Pointer row = start.plus(strides_.of({0, j, k}), sample_bytes);
                for_range(0, size[0], 1, [&](Int i) {
                    const Pointer to = row.plus(i, sample_bytes);
                    if (channel.type == ValueType::f64) {
                        const Double value = Array<f64>{from}[i];
                        Array<f64>{to}.set(
                            0, select(lanes::is_nan(value),
                                      Double(std::numeric_limits<f64>::quiet_NaN()), value));
                    } else {
                        Tracer::recorder().add({Code::store,
                                                Type::i32,
                                                Shape::none,
                                                bytes < sizeof(u32) ? bytes : 0,
                                                {to.id, Array<u32>{from}[i].raw}});
                    }
                });
            });
        });
    }

    Entry& entry_;
    const Interface& interface_;
    std::vector<Pointer> buffers_;
    TracedTile tile_{{}, {{{1, 1, 1}}, {0, 0}}, {}, {}, {}};
    /// Of the caller's buffers, in samples.
    Strides strides_{0, 0};
    Indices size_{1, 1, 1};
    Indices extent_{1, 1, 1};
    Indices span_first_{0, 0, 0};
    Indices first_{0, 0, 0};
};

}  // namespace

Entries trace_entries(const Interface& interface, const Target& target) {
    Entries entries{{target}};
    Recorder::Shared shared;
    std::size_t buffer_bytes = 0;
    const auto add = [&](std::string_view name, const std::function<std::size_t(Entry&)>& trace) {
        Entry entry(interface, entries.module, shared);
        entries.functions.push_back({name, trace(entry)});
        buffer_bytes = std::max(buffer_bytes, entry.buffer_bytes);
    };
    if (interface.is_scatter()) {
        add("scatter", trace_scatter);
    } else {
        add("fill", [](Entry& entry) { return FieldEntry(entry).fill(); });
        add("sample_points", [](Entry& entry) { return FieldEntry(entry).sample_points(); });
        add("sample", [](Entry& entry) { return FieldEntry(entry).sample(); });
    }
    entries.module.scratch_bytes = EntryScratch::alignment + EntryScratch(interface).tile +
                                   buffer_bytes + entries.module.local_bytes;
    return entries;
}

}  // namespace noisec::exporting
