#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "runtime/lanes/value.hpp"
#include "runtime/math/constants.hpp"
#include "runtime/math/extended.hpp"
#include "runtime/math/float_parts.hpp"
#include "runtime/math/polynomial.hpp"

namespace noisec::lanes {
namespace elementary {

enum class Wave : std::uint8_t { sine, cosine };

/// The largest angle whose whole turns are taken off with no loss, about 7e13.
template <Float T>
constexpr T accurate_angle_limit = T{0x1p46};

/// In f64, one polynomial covers half a turn. In f32, the same accuracy would take two and a
/// choice between them, so once the angle has been reduced in f64 it stays there.
template <Wave W, class L>
F32<L> wave(F32<L> angle) {
    // The first two parts have 29 bits, so their products with an f32 are exact.
    constexpr std::array inverse_pi{0x1.45f306dp-2, 0x1.9391054p-31, 0x1.4fe13abe8fa9ap-60};
    // sin(pi r) = r fit(r^2), for |r| <= 0.505, to 2^-27.
    constexpr std::array fit{0x1.921fb51c810e7p1, -0x1.4abbc04ba83bbp2, 0x1.46687db7670fep1,
                             -0x1.32474c9678bf7p-1, 0x1.3d4f9da9be06p-4};

    // A product, unlike a plain choice of zero, turns an infinity into NaN.
    const F64<L> x =
        convert<f64>(angle * select(abs(angle) <= accurate_angle_limit<f32>, F32<L>(1.0F), 0.0F));
    const F64<L> high = x * inverse_pi[0];
    const F64<L> low = x * inverse_pi[1];
    // A cosine is a sine that starts a quarter of a turn sooner.
    const Whole<L, f64> half_turns = nearest_whole(W == Wave::sine ? high + low : high + low + 0.5);
    const F64<L> nearest_root = W == Wave::sine ? half_turns.value : half_turns.value - 0.5;
    const F64<L> r = ((high - nearest_root) + low) + x * inverse_pi[2];

    const F32<L> sine = convert<f32>(r * polynomial(r * r, fit));
    return bitcast<f32>(bitcast<u32>(sine) ^ (bitcast<u32>(half_turns.wrapped) << 31));
}

/// Brings an angle past the limit within one turn, about as well as its own last bit is known.
template <class L>
F64<L> fold_huge_angle(F64<L> angle) {
    const F64<L> turns = angle * (std::numbers::inv_pi / 2);
    const F64<L> folded = (turns - floor(turns)) * (2 * std::numbers::pi);
    return select(angle <= accurate_angle_limit<f64>, angle, folded);
}

/// angle - count * pi/2. Some 60 bits can cancel, so pi/2 is taken to 160.
template <class L>
Extended<L> minus_quarter_turns(F64<L> angle, F64<L> count) {
    using C = Constants<f64>;
    const Extended<L> high = exact_product(count, F64<L>(C::half_pi_high));
    const Extended<L> low = exact_product(count, F64<L>(C::half_pi_low));
    // The first operand is a multiple of 2^-53 below 1, or the angle itself, so it is exact.
    const Extended<L> rest = exact_difference((angle - high.high) - high.low, low.high);
    return exact_ordered_sum(rest.high, (rest.low - low.low) - count * C::half_pi_lowest);
}

/// For |r| <= 0.8.
template <class L>
F64<L> small_sine(Extended<L> r) {
    // Good to 2^-57.
    constexpr std::array fit{-0x1.5555555555545p-3, 0x1.111111110f26dp-7,   -0x1.a01a019b4e192p-13,
                             0x1.71de34ccf0b5dp-19, -0x1.ae5ddfc6b1d47p-26, 0x1.5d6bdd859b93p-33};
    const F64<L> square = r.high * r.high;
    const F64<L> slope = 1.0 - square * 0.5;
    return r.high + (r.high * square * polynomial(square, fit) + r.low * slope);
}

/// For |r| <= 0.8.
template <class L>
F64<L> small_cosine(Extended<L> r) {
    // Good to 2^-63.
    constexpr std::array fit{0x1.5555555555548p-5,  -0x1.6c16c16c149a5p-10,
                             0x1.a01a019bef041p-16, -0x1.27e4f77e2c3b6p-22,
                             0x1.1ee98d7c28b16p-29, -0x1.8f7e01afdddbfp-37};
    const F64<L> square = r.high * r.high;
    const Extended<L> parabola = exact_ordered_sum(F64<L>(1.0), square * -0.5);
    return parabola.high +
           (square * square * polynomial(square, fit) + (parabola.low - r.high * r.low));
}

template <Wave W, class L>
F64<L> wave(F64<L> angle) {
    const F64<L> size = fold_huge_angle(abs(angle));
    const Whole<L, f64> quarter_turns = nearest_whole(size * (2 * std::numbers::inv_pi));
    const Extended<L> r = minus_quarter_turns(size, quarter_turns.value);

    const I32<L> quadrant = W == Wave::sine ? quarter_turns.wrapped : quarter_turns.wrapped + 1;
    const F64<L> value = select((quadrant & 1) == 0, small_sine(r), small_cosine(r));
    const Mask<L> is_below = (quadrant & 2) == 2;
    return negate_if(W == Wave::sine ? is_below ^ has_minus_sign(angle) : is_below, value);
}

}  // namespace elementary

template <class L, Float T>
Value<L, T> sin(Value<L, T> angle) {
    return elementary::wave<elementary::Wave::sine>(angle);
}

template <class L, Float T>
Value<L, T> cos(Value<L, T> angle) {
    return elementary::wave<elementary::Wave::cosine>(angle);
}

}  // namespace noisec::lanes
