#include "tools/common/raster.hpp"

#include <cstring>
#include <limits>
#include <new>
#include <type_traits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <half.h>

#include "noisec/error.hpp"

namespace noisec::inline tools {
namespace {

using Kind = StoredNumber::Kind;

template <class Number>
double load(const std::byte* bytes, std::size_t index) {
    Number number{};
    std::memcpy(static_cast<void*>(&number), bytes + index * sizeof number, sizeof number);
    return static_cast<double>(number);
}

template <class Number>
void convert(const Raster& from, Raster& to) {
    // The value that stands for 1.
    double full = 1;
    if constexpr (std::is_unsigned_v<Number> && sizeof(Number) <= 2) {
        full = from.shape.number.kind == Kind::boolean ? 1 : std::numeric_limits<Number>::max();
    }
    const std::size_t channels = from.shape.channels;
    const std::size_t pixels = from.shape.pixels();
    const std::byte* const stored = from.bytes.get();
    for (std::size_t i = 0; i < pixels; ++i) {
        double value = load<Number>(stored, i * channels);
        if (channels == 3) {
            const double green = load<Number>(stored, 3 * i + 1);
            const double blue = load<Number>(stored, 3 * i + 2);
            if (value != green || value != blue) {
                value = 0.2126 * value + 0.7152 * green + 0.0722 * blue;
            }
        }
        const auto grey = static_cast<float>(value / full);
        std::memcpy(&to.bytes[i * sizeof grey], &grey, sizeof grey);
    }
}

using Converter = void (*)(const Raster&, Raster&);

template <class... Numbers>
Converter of_size(std::size_t bytes) {
    Converter found = nullptr;
    ((found = sizeof(Numbers) == bytes ? convert<Numbers> : found), ...);
    return found;
}

Converter converter_for(const StoredNumber& number) {
    switch (number.kind) {
        case Kind::boolean: return of_size<std::uint8_t>(number.bytes);
        case Kind::unsigned_integer:
            return of_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(number.bytes);
        case Kind::signed_integer:
            return of_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(number.bytes);
        case Kind::floating: break;
    }
    return of_size<Imath::half, float, double>(number.bytes);
}

}  // namespace

RawBytes allocate_bytes(std::size_t count) {
    return std::make_unique_for_overwrite<std::byte[]>(count);
}

bool StoredNumber::is_known() const {
    return converter_for(*this) != nullptr;
}

std::size_t Raster::Shape::pixels() const {
    const double count =
        static_cast<double>(size[0]) * static_cast<double>(size[1]) * static_cast<double>(size[2]);
    if (count < 1) {
        throw Error("it has no pixels");
    }
    if (count >= 0x1p31) {
        throw Error(fmt::format("it has {} pixels, and a fill takes fewer than 2^31",
                                fmt::join(size.begin(), size.begin() + dims, "x")));
    }
    if (count * static_cast<double>(pixel_bytes()) >= static_cast<double>(PTRDIFF_MAX)) {
        throw std::bad_alloc();
    }
    return static_cast<std::size_t>(count);
}

Raster::Raster(const Shape& its_shape)
    : shape(its_shape), bytes(allocate_bytes(shape.pixels() * shape.pixel_bytes())) {}

Raster to_grey(Raster raster) {
    constexpr StoredNumber f32{Kind::floating, 4};
    const StoredNumber number = raster.shape.number;
    const bool is_share = number.kind == Kind::unsigned_integer && number.bytes <= 2;
    if (raster.shape.channels == 1 && (is_share || number == f32)) {
        return raster;
    }
    Raster::Shape shape = raster.shape;
    shape.number = f32;
    shape.channels = 1;
    Raster grey(shape);
    converter_for(number)(raster, grey);
    return grey;
}

}  // namespace noisec::inline tools
