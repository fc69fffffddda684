#include "tests/random/cases/pictures.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <sstream>

#include "tests/random/cases/samples.hpp"

namespace noisec::test {
namespace {

float random_float(Dice& dice, int extremes) {
    using Limits = std::numeric_limits<float>;
    if (!dice.percent(extremes)) {
        return static_cast<float>(dice.between(-1, 2));
    }
    return dice.pick({Limits::quiet_NaN(), -Limits::quiet_NaN(), Limits::infinity(),
                      -Limits::infinity(), Limits::max(), Limits::lowest(), Limits::denorm_min(),
                      0.0F, -0.0F});
}

std::vector<std::byte> random_values(Dice& dice, const Pixels& pixels, int extremes) {
    std::vector<std::byte> bytes(pixels.length * size_of(pixels.type));
    if (pixels.type != ValueType::f32) {
        // Runs of the least and the greatest value make a cubic overshoot.
        const bool is_stark = dice.percent(25);
        std::ranges::generate(bytes, [&] {
            return static_cast<std::byte>(is_stark ? dice.pick({0, 255}) : dice.from(0, 255));
        });
        return bytes;
    }
    const int strays = dice.pick({0, 3, extremes});
    for (std::size_t i = 0; i < pixels.length; ++i) {
        const float value = random_float(dice, strays);
        std::memcpy(&bytes[i * sizeof(float)], &value, sizeof(float));
    }
    return bytes;
}

/// Sets the strides, and the offset and the length that they need.
void lay_out(Dice& dice, Pixels& pixels) {
    const auto [width, height, depth] = pixels.size;
    if (dice.percent(50)) {
        pixels.length = static_cast<std::size_t>(width * height * depth);
        return;
    }
    Pixels::Indices strides = random_strides(dice, pixels.size);
    std::int64_t last = pixels.offset = dice.pick({0, 0, 3});
    // An exported kernel takes strides that are all 0 for dense, so at most one is.
    const std::size_t repeated_axis = dice.below(10);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const int sign = axis == repeated_axis ? 0 : dice.pick({1, 1, -1});
        const std::int64_t span = (pixels.size.at(axis) - 1) * strides.at(axis);
        strides.at(axis) *= sign;
        pixels.offset += sign < 0 ? span : 0;
        last += sign != 0 ? span : 0;
    }
    pixels.strides = strides;
    pixels.length = static_cast<std::size_t>(last + 1);
}

}  // namespace

Picture random_picture(Dice& dice, int dims, int extremes) {
    Pixels pixels{
        .type = dice.pick({ValueType::f32, ValueType::f32, ValueType::u8, ValueType::u16}),
        .dims = dims,
        .size = {1, 1, 1}};
    const int most = dims == 2 ? dice.pick({3, 12, 12, 80}) : dice.pick({3, 8, 20});
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(dims); ++axis) {
        pixels.size.at(axis) = dice.from(1, most);
        pixels.origin.at(axis) = dice.percent(extremes / 4)
                                     ? dice.pick<std::int64_t>({100'000'000, -(1LL << 31) - 2,
                                                                (1LL << 32) - 2, 1'000'000'000'000})
                                     : dice.pick({0, 0, dice.from(-12, 8)});
    }
    lay_out(dice, pixels);
    const auto memory =
        std::make_shared<const std::vector<std::byte>>(random_values(dice, pixels, extremes));
    pixels.values = memory->data();
    return {pixels, memory};
}

std::string describe(const Pixels& pixels) {
    std::ostringstream text;
    text << pixels.length << " values of " << to_string(pixels.type) << ", offset "
         << pixels.offset;
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(pixels.dims); ++axis) {
        text << "; " << pixels.size.at(axis) << " from " << pixels.origin.at(axis);
        if (pixels.strides) {
            text << ", stride " << pixels.strides->at(axis);
        }
    }
    return text.str();
}

}  // namespace noisec::test
