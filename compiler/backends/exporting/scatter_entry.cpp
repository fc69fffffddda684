#include "compiler/backends/exporting/entry.hpp"
#include "compiler/backends/exporting/traced_options.hpp"
#include "runtime/nested/scatter.hpp"
#include "runtime/program/inputs.hpp"

namespace noisec::exporting {
namespace {

using namespace loops;
using Double = Traced<f64>;

template <std::size_t Dims>
class ScatterEntry {
public:
    explicit ScatterEntry(Entry& entry)
        : entry_(entry),
          box_{entry.pointer("box")},
          positions_(entry.pointer("positions", true)),
          ids_{entry.pointer("ids", true)},
          capacity_(Int::from_raw(entry.number(Type::i32, "capacity"))),
          count_{entry.pointer("count")},
          tile_(entry.start(Layout::points)),
          batch_ids_{entry.scratch(entry.places.span)},
          chances_{entry.scratch(entry.places.span + EntryScratch::list_bytes)} {}

    std::size_t trace() {
        refuse_if(capacity_ < 0, status::size);
        refuse_if((capacity_ > 0) & (positions_.is_null() | ids_.start.is_null()), status::null);
        const Scatter scatter = checked_scatter();
        const Double cells = scatter.cells();
        refuse_if(!(cells < 0x1p31), status::box);
        count_.set(0, 0);
        when(cells > 0.0, [&] {
            auto batched = uniform_variable(Int(0));
            auto cells_left = uniform_variable(lanes::convert<i32>(cells));
            const auto add = [&](const typename Scatter::Doubles& position, Word id) {
                for (std::size_t axis = 0; axis < Dims; ++axis) {
                    coordinates(axis).set(batched.get(), position[axis]);
                }
                batch_ids_.set(batched.get(), id);
                batched.set(batched.get() + 1);
            };
            scatter.for_each(add, [&] {
                cells_left.set(cells_left.get() - 1);
                const Int size = batched.get();
                when((size == max_tile_points) | ((cells_left.get() == 0) & (size > 0)), [&] {
                    thin_batch(size);
                    batched.set(0);
                });
            });
        });
        refuse_if(count_[0] > capacity_, status::capacity);
        return entry_.finish("list_scatter");
    }

private:
    using Scatter = drivers::Scatter<TracedMachine, Dims>;

    [[nodiscard]] Array<f64> coordinates(std::size_t axis) const {
        return {tile_.coordinates.at(axis)};
    }

    [[nodiscard]] Scatter checked_scatter() const {
        namespace setting = drivers::scatter_setting;
        const auto input = [&]<class T>(T, std::size_t slot) {
            return Array<T>{tile_.inputs.plus_bytes(slot * sizeof(Bits))}[0];
        };
        const std::size_t first = input_count(entry_.interface.data());
        const auto low =
            lanes::array_of<Dims>([&](auto axis) { return box_[static_cast<i32>(axis)]; });
        const auto high =
            lanes::array_of<Dims>([&](auto axis) { return box_[static_cast<i32>(Dims + axis)]; });
        const Scatter scatter(
            {input(f64{}, first + setting::frequency), input(u32{}, first + setting::salt),
             input(f32{}, first + setting::jitter), input(f64{}, first + setting::apart)},
            {input(u32{}, input_slot::seed_high), input(u32{}, input_slot::seed_low)}, low, high);
        refuse_if(!scatter.has_valid_settings(), status::scatter_settings);
        Bool is_sound = scatter.is_in_reach();
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            is_sound = is_sound & (low[axis] <= high[axis]);
        }
        refuse_if(!is_sound, status::box);
        return scatter;
    }

    /// Reads `keep` at the points of the batch, and hands out those that it keeps.
    void thin_batch(Int size) {
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            drivers::pad<TracedMachine, f64>(coordinates(axis), size);
        }
        TracedTile tile = tile_;
        tile.view.extent.size[0] = size;
        tile.outputs = {chances_.start};
        entry_.run(Layout::points, tile);
        for_range(0, size, 1, [&](Int i) {
            when(Scatter::is_kept(batch_ids_[i], chances_[i]), [&] {
                const Int place = count_[0];
                when(place < capacity_, [&] {
                    ids_.set(place, batch_ids_[i]);
                    for (std::size_t axis = 0; axis < Dims; ++axis) {
                        Array<f64>{positions_.plus(place, Dims * sizeof(f64))}.set(
                            static_cast<i32>(axis), coordinates(axis)[i]);
                    }
                });
                count_.set(0, place + 1);
            });
        });
    }

    Entry& entry_;
    Array<f64> box_;
    Pointer positions_;
    Array<u32> ids_;
    Int capacity_;
    Array<i32> count_;
    TracedTile tile_;
    Array<u32> batch_ids_;
    Array<f32> chances_;
};

}  // namespace

std::size_t trace_scatter(Entry& entry) {
    return entry.interface.dims() == 2 ? ScatterEntry<2>(entry).trace()
                                       : ScatterEntry<3>(entry).trace();
}

}  // namespace noisec::exporting
