#include "c_api/pixels.hpp"

#include "c_api/value_type.hpp"

namespace noisec::c_api {

Pixels to_pixels(const noisec_pixels& given) {
    check_reserved(given.reserved, "noisec_pixels");
    if (given.dims != 2 && given.dims != 3) {
        throw Error("'noisec_pixels.dims' must be 2 or 3, not " + std::to_string(given.dims));
    }
    Pixels pixels;
    pixels.type = to_value_type(given.type, "noisec_pixels.type");
    pixels.values = given.values;
    pixels.length = checked_length(given.values, given.length, pixels.type, "noisec_pixels.values");
    pixels.dims = given.dims;
    pixels.offset = given.offset;
    pixels.size.fill(1);
    std::copy_n(given.size, given.dims, pixels.size.begin());
    std::copy_n(given.origin, given.dims, pixels.origin.begin());
    const auto is_set = [](std::int64_t stride) { return stride != 0; };
    if (given.has_strides != 0 || std::any_of(given.strides, given.strides + given.dims, is_set)) {
        std::copy_n(given.strides, given.dims, pixels.strides.emplace().begin());
    }
    return pixels;
}

noisec_pixels from_pixels(const char* name, const Pixels& known) {
    noisec_pixels pixels{};
    pixels.name = name;
    pixels.values = known.values;
    pixels.length = known.length;
    pixels.type = constant(known.type);
    pixels.dims = known.dims;
    pixels.offset = known.offset;
    std::ranges::copy(known.size, pixels.size);
    std::ranges::copy(known.origin, pixels.origin);
    if (known.strides) {
        pixels.has_strides = 1;
        std::ranges::copy(*known.strides, pixels.strides);
    }
    return pixels;
}

}  // namespace noisec::c_api
