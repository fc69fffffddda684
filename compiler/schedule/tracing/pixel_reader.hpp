#pragma once

#include "compiler/loop_ir/traced_machine.hpp"
#include "runtime/backend/pixel_layout.hpp"

namespace noisec::loops {

/// Records the `pixel` steps of one image or volume. It loads what it needs when it is made, so
/// make it outside of loops.
class PixelReader {
public:
    PixelReader(Pointer inputs, Bits first_slot)
        : slots_{inputs.plus_bytes(first_slot * sizeof(Bits))},
          layout_([this](std::size_t slot) { return slots_[static_cast<i32>(slot)]; }),
          bytes_(lanes::convert<i32>(slots_[i32{input_slot::data::value_bytes}])),
          values_(slots_.from(i32{input_slot::data::values}).start.follow()) {}

    /// The host chooses the type with each fill, so there is code for all three.
    [[nodiscard]] Id read(std::span<const Id> operands) const {
        const Int index = layout_.index_of(
            lanes::array_of<3>([&](auto axis) { return Int::from_raw(operands[axis]); }));
        auto value =
            is_uniform(index.raw) ? uniform_variable(Real(0)) : lanes::Variable<Tracer, f32>();
        const auto as = [&](std::size_t bytes) {
            return [&, bytes] { value.set(lanes::pixel_value(bits_at(index, bytes), bytes)); };
        };
        when(bytes_ == 4, as(4), [&] { when(bytes_ == 2, as(2), as(1)); });
        return value.get().raw;
    }

private:
    [[nodiscard]] Word load(Int index, std::size_t bytes, Shape shape) const {
        return Word::from_raw(Tracer::recorder().add({Code::load,
                                                      Type::u32,
                                                      shape,
                                                      bytes < sizeof(u32) ? bytes : 0,
                                                      {values_.plus(index, bytes).id}}));
    }

    /// A piece reads too little of each row for a CPU to see what the next piece will read.
    void prefetch_beyond(Int index, std::size_t bytes) const {
        const Int ahead = static_cast<i32>(max_tile_extent * bytes);
        Tracer::recorder().add({Code::prefetch,
                                Type::i32,
                                Shape::none,
                                0,
                                {values_.plus(index, bytes).id, ahead.raw}});
    }

    [[nodiscard]] Word bits_at(Int index, std::size_t bytes) const {
        if (is_uniform(index.raw)) {
            return load(index, bytes, Shape::uniform);
        }
        // Nothing but the pixels themselves may be read, so only a whole row of them is one load.
        const Int first = least(index);
        prefetch_beyond(first, bytes);
        lanes::Variable<Tracer, u32> bits;
        when(
            any(index != first + lane_index()),
            [&] { bits.set(gather_each<u32>(values_, index, bytes)); },
            [&] { bits.set(load(first, bytes, Shape::varying)); });
        return bits.get();
    }

    Array<f64> slots_;
    lanes::PixelLayout<Tracer> layout_;
    Int bytes_;
    Pointer values_;
};

}  // namespace noisec::loops
