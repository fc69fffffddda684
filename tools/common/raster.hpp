#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "noisec/pixels.hpp"

namespace noisec::inline tools {

/// Not cleared, so that a short file which claims to be huge costs nothing.
using RawBytes = std::unique_ptr<std::byte[]>;

[[nodiscard]] RawBytes allocate_bytes(std::size_t count);

struct StoredNumber {
    enum class Kind { boolean, unsigned_integer, signed_integer, floating };

    Kind kind = Kind::unsigned_integer;
    std::size_t bytes = 1;

    /// Whether it is an integer of 1, 2, 4 or 8 bytes, a float of 2, 4 or 8, or a bool of 1.
    [[nodiscard]] bool is_known() const;

    friend bool operator==(const StoredNumber&, const StoredNumber&) = default;
};

/// The pixels of a file, decoded to this machine's byte order.
struct Raster {
    struct Shape {
        int dims = 2;
        Pixels::Indices size{1, 1, 1};
        StoredNumber number{};
        std::size_t channels = 1;  ///< Grey, or 3 for red, green and blue, interleaved.
        bool is_x_fastest = true;  ///< Otherwise the last axis is, as in Fortran.

        /// Throws Error if there is no pixel, or more than a fill takes.
        [[nodiscard]] std::size_t pixels() const;
        [[nodiscard]] std::size_t pixel_bytes() const { return channels * number.bytes; }

        friend bool operator==(const Shape&, const Shape&) = default;
    };

    explicit Raster(const Shape& its_shape);

    Shape shape;
    RawBytes bytes;
};

/// The same pixels as one channel of u8, u16 or f32, which a fill takes.
[[nodiscard]] Raster to_grey(Raster raster);

// Each throws an exception that says what is wrong with the file, but not its name.
[[nodiscard]] Raster read_png(const std::string& path);
[[nodiscard]] Raster read_tiff(const std::string& path);
[[nodiscard]] Raster read_exr(const std::string& path);
[[nodiscard]] Raster read_npy(const std::string& path);

}  // namespace noisec::inline tools
