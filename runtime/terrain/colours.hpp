#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace noisec::terrain {

/// Each channel is from 0 to 255.
struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;

    friend constexpr Colour operator*(const Colour& a, const Colour& b) {
        return {a.red * b.red, a.green * b.green, a.blue * b.blue};
    }
};

constexpr Colour grey(float value) {
    return {value, value, value};
}

constexpr Colour mix(const Colour& from, const Colour& to, float share) {
    return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
            from.blue + (to.blue - from.blue) * share};
}

/// Writes an opaque pixel.
inline void put(const Colour& colour, std::uint8_t* rgba) {
    const auto byte = [](float channel) {
        return static_cast<std::uint8_t>(std::min(static_cast<int>(channel), 255));
    };
    rgba[0] = byte(colour.red);
    rgba[1] = byte(colour.green);
    rgba[2] = byte(colour.blue);
    rgba[3] = 255;
}

/// A table of colours for the shares from 0 to 1.
class Gradient {
public:
    struct Stop {
        double share;
        Colour colour;
    };

    /// The stops rise from 0 to 1.
    template <std::size_t Count>
    constexpr explicit Gradient(const Stop (&stops)[Count]) {
        std::size_t next = 1;
        for (std::size_t i = 0; i <= last; ++i) {
            const double share = static_cast<double>(i) / last;
            while (stops[next].share < share) {
                ++next;
            }
            const Stop& from = stops[next - 1];
            const Stop& to = stops[next];
            colours_[i] = mix(from.colour, to.colour,
                              static_cast<float>((share - from.share) / (to.share - from.share)));
        }
    }

    [[nodiscard]] const Colour& operator()(double share) const {
        return colours_[static_cast<std::size_t>(static_cast<int>(share * last))];
    }

private:
    static constexpr std::size_t last = 1023;
    std::array<Colour, last + 1> colours_{};
};

/// From the shore to the bottom of the range.
extern const Gradient water_colours;
/// From the shore, or the bottom of the range, to its top.
extern const Gradient biome_colours;
extern const Gradient elevation_colours;

/// What multiplies a colour that gets this much sun: 0 in shadow, 1 on level ground, and more on a
/// slope that faces it. Shadows are lit by a blue sky, and the sun is warm.
inline Colour daylight(float sun) {
    return mix({0.40F, 0.44F, 0.56F}, grey(1), sun);
}

}  // namespace noisec::terrain
