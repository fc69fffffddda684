#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <type_traits>

#include "noisec/value_type.hpp"

namespace noisec {

/// The data of a script's `image` or `volume`. It only refers to the host's memory, which must not
/// change during a fill.
///
///     terrain.fill(grid, heights, {.data = {{"mask", noisec::Pixels::image(mask, {256, 256})}}});
struct Pixels {
    using Indices = std::array<std::int64_t, 3>;

    const void* values = nullptr;
    /// How many values lie there. Nothing outside them is read.
    std::size_t length = 0;
    /// It is f32, or else u8 or u16, which stand for 0 to 1.
    ValueType type = ValueType::f32;
    /// 2 for an image, which ignores the third entry of each array below, and 3 for a volume.
    int dims = 2;
    Indices size{};
    /// The position of the first pixel, so that a host can pass only the window around a chunk.
    Indices origin{};
    /// Values between neighbours along each axis. By default the data is dense, x fastest.
    std::optional<Indices> strides{};
    /// Where among the values the first pixel is. A negative stride needs it.
    std::int64_t offset = 0;

    /// Refers to a vector, an array or a span.
    template <class Range>
    [[nodiscard]] static Pixels image(const Range& values, const std::array<std::int64_t, 2>& size,
                                      const std::array<std::int64_t, 2>& origin = {}) {
        Pixels pixels = volume(values, {size[0], size[1], 1}, {origin[0], origin[1], 0});
        pixels.dims = 2;
        return pixels;
    }

    template <class Range>
    [[nodiscard]] static Pixels volume(const Range& values, const Indices& size,
                                       const Indices& origin = {}) {
        using Value = std::remove_cvref_t<decltype(*std::data(values))>;
        return {std::data(values), std::size(values), value_type_of<Value>, 3, size, origin};
    }
};

}  // namespace noisec
