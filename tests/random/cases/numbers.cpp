#include "tests/random/cases/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace noisec::test {
namespace {

template <class Float>
double edge_of(Dice& dice) {
    using Limits = std::numeric_limits<Float>;
    constexpr Float epsilon = Limits::epsilon();
    return dice.pick<Float>({Limits::denorm_min(), Limits::min() / 3, Limits::min(), Limits::max(),
                             Limits::max() / 2, epsilon, 1 + epsilon, 1 - epsilon / 2,
                             Float{0.5} - epsilon / 4, 1 / epsilon - Float{0.5}, 1 / epsilon + 1,
                             2 / epsilon});
}

double extreme_size(Dice& dice) {
    switch (dice.weighted({3, 4, 4, 4, 1, 1})) {
        case 0: return 0;
        case 1: return edge_of<float>(dice);
        case 2: return edge_of<double>(dice);
        case 3:
            return dice.pick({0x1p24 + 1, 0x1p31 - 1, 0x1p31 - 0.5, 0x1p31, 0x1p31 + 1, 0x1p32 - 1,
                              0x1p32, 0x1p51, 0x1p63, 0x1p64, 0x1p128, 88.8, 104.0, 709.8, 745.2});
        case 4: return dice.magnitude(-150, 128);
        default: return dice.magnitude(-1022, 1022);
    }
}

double integer_for(Dice& dice, const BuiltinArgument::Range& range, int extremes) {
    if (dice.percent(extremes / 2)) {
        return dice.pick({range.min, range.max, any_integer(dice, 100)});
    }
    return std::max(range.min, 0.0) + dice.from(0, 3);
}

}  // namespace

double extreme_number(Dice& dice) {
    const double size = extreme_size(dice);
    return dice.percent(35) ? -size : size;
}

double any_number(Dice& dice, int extremes) {
    if (dice.percent(extremes)) {
        return extreme_number(dice);
    }
    return dice.percent(70) ? dice.pick({0.0, 1.0, 1.0, -1.0, 0.5, -0.3, 0.1, 2.0, 2.5, -7.0, 40.0})
                            : dice.from(-3000, 3000) / 1000.0;
}

double any_integer(Dice& dice, int extremes) {
    if (dice.percent(2 * extremes)) {
        return dice.pick({-0x1p31, 1 - 0x1p31, -1.0, 0.0, 31.0, 32.0, 33.0, 65535.0, 0x1p24 + 1,
                          0x1p31 - 1, 0x1p31, 0x1p32 - 1, static_cast<double>(dice.bits() >> 32)});
    }
    return dice.from(-3, 9);
}

double number_for(Dice& dice, const BuiltinArgument& argument, int extremes) {
    const auto [least, most] = *argument.range;
    double value = 0;
    if (argument.kind == BuiltinArgument::Kind::integer) {
        value = integer_for(dice, *argument.range, extremes);
    } else if (dice.percent(extremes)) {
        const double extreme = extreme_number(dice);
        value = dice.pick({least, most, extreme, std::abs(extreme), std::abs(extreme)});
    } else if (most <= 1) {
        value = dice.pick({least, most, dice.from(1, 99) / 100.0});
    } else if (argument.default_value == 0.0) {
        value = any_number(dice, 0);
    } else {
        const double usual = argument.default_value.value_or(64);
        value = usual < 0.1 ? usual * dice.pick({0.2, 1.0, 1.0, 3.0, 6.25, 12.5, 40.0, 100.0})
                            : usual * dice.pick({0.25, 0.5, 0.87, 1.0, 1.0, 1.5, 2.0, 4.0});
        value = least < 0 && dice.percent(20) ? -value : value;
    }
    return std::clamp(value, least, most);
}

std::string exact_text(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace noisec::test
