#pragma once

#include "tests/support/any_dims.hpp"

namespace noisec::test {

/// A script with a little of everything that the API deals in.
inline constexpr const char* terrain_script = R"(
    param ruggedness = 0.4 in [0, 1]
    param octaves: i32 = 3 in [1, 8]
    param has_caves: bool = true
    param wavelength_of_the_hills = 90

    let hills = fbm(simplex(frequency: 1 / wavelength_of_the_hills), octaves: octaves)
    output height = 40 * flat(hills) * ruggedness
    output density = height - y + (if has_caves then 9 * perlin(frequency: 0.07) else 0)
    output depth = value() - z
)";

inline const Program& terrain() {
    static const Program program = compile(terrain_script, {.name = "terrain.noise"});
    return program;
}

/// No field of these tests takes this value, so it marks what a call left alone.
inline constexpr float untouched = -12345.678F;

}  // namespace noisec::test
