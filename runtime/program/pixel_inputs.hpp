#pragma once

#include <span>

#include "noisec/options.hpp"
#include "noisec/program.hpp"
#include "runtime/lanes/type.hpp"

namespace noisec {

/// The greatest origin of an image or a volume, so that an f64 holds each pixel's position.
inline constexpr std::int64_t max_pixel_origin = std::int64_t{1} << 52;

/// Checks the data of a fill, and sets the block of inputs of each image and volume. `blocks`
/// starts after the parameters' own slots. Throws Error for data that does not fit its parameter.
void bind_pixels(std::span<const Parameter> parameters, const ParameterData& data,
                 std::span<Bits> blocks);

}  // namespace noisec
