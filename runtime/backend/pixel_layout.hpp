#pragma once

#include <array>

#include "runtime/graph/op.hpp"
#include "runtime/lanes/unrolled.hpp"
#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// Where the pixels of an image or a volume lie among its values.
template <class L>
class PixelLayout {
public:
    /// `slot(i)` gives the f64 in slot i of its block of inputs.
    template <class Slot>
    explicit PixelLayout(Slot slot)
        : last_(array_of<3>([&](auto axis) {
              return max(convert<i32>(slot(input_slot::data::size + axis)) - 1, I32<L>(0));
          })),
          strides_(array_of<3>(
              [&](auto axis) { return convert<i32>(slot(input_slot::data::strides + axis)); })),
          offset_(convert<i32>(slot(input_slot::data::offset))) {}

    /// The nearest pixel that there is, so that no graph can read outside the data.
    [[nodiscard]] std::array<I32<L>, 3> clamped(const std::array<I32<L>, 3>& pixel) const {
        return array_of<3>(
            [&](auto axis) { return min(max(pixel[axis], I32<L>(0)), last_[axis]); });
    }

    [[nodiscard]] I32<L> index_of(const std::array<I32<L>, 3>& pixel) const {
        const std::array<I32<L>, 3> held = clamped(pixel);
        return offset_ + held[2] * strides_[2] + held[1] * strides_[1] + held[0] * strides_[0];
    }

private:
    std::array<I32<L>, 3> last_;
    std::array<I32<L>, 3> strides_;
    I32<L> offset_;
};

/// The value of a pixel of 1, 2 or 4 bytes, from its bits.
template <class L>
F32<L> pixel_value(U32<L> bits, std::size_t bytes) {
    return bytes == sizeof(f32)
               ? bitcast<f32>(bits)
               : convert<f32>(bitcast<i32>(bits)) / (bytes == 1 ? 255.0F : 65535.0F);
}

}  // namespace noisec::lanes
