#pragma once

#include <array>

#include "runtime/lanes/value.hpp"
#include "runtime/math/constants.hpp"
#include "runtime/math/float_parts.hpp"
#include "runtime/math/polynomial.hpp"

namespace noisec::lanes {
namespace elementary {

/// atan(t) - t, for t in [0, 1].
template <class L, Float T>
Value<L, T> atan_tail(Value<L, T> t) {
    const Value<L, T> square = t * t;
    if constexpr (is_f32<T>) {
        // Good to 2^-28.
        constexpr std::array fit{-0x1.55553ep-2F, 0x1.9991e4p-3F,  -0x1.242086p-3F,
                                 0x1.c08c46p-4F,  -0x1.5808d4p-4F, 0x1.da2824p-5F,
                                 -0x1.fd77dep-6F, 0x1.641b1ap-7F,  -0x1.d3427ep-10F};
        return t * (square * polynomial(square, fit));
    } else {
        // Good to 2^-57.
        constexpr std::array fit{
            -0x1.5555555555526p-2,  0x1.99999999955b4p-3,  -0x1.249249237f591p-3,
            0x1.c71c717fcff79p-4,   -0x1.745d11ae7fcb3p-4, 0x1.3b13669ab3ddap-4,
            -0x1.110e512b574a6p-4,  0x1.e1bba69ca6618p-5,  -0x1.ae5e7383258fap-5,
            0x1.82dad9d7b84e2p-5,   -0x1.59a404071a57cp-5, 0x1.2c2e64acc35e1p-5,
            -0x1.e9fa203a89638p-6,  0x1.683cd8dc88c56p-6,  -0x1.c78fdcf620ed2p-7,
            0x1.d7b92c66c8a1ep-8,   -0x1.7a398f15ce2cbp-9, 0x1.b3faa5e049402p-11,
            -0x1.3f361bad210a4p-13, 0x1.bbed37c51efbcp-17};
        return t * (square * polynomial(square, fit));
    }
}

}  // namespace elementary

template <class L, Float T>
Value<L, T> atan2(Value<L, T> y, Value<L, T> x) {
    using V = Value<L, T>;
    using C = elementary::Constants<T>;

    const V run = abs(x);
    const V rise = abs(y);
    const Mask<L> is_steep = rise > run;
    const Mask<L> is_leftward = elementary::has_minus_sign(x);
    const V slope = select(is_steep, run, rise) / select(is_steep, rise, run);

    // atan(slope) = lead + tail. Equal sizes take a constant instead: pairs of zeros and of
    // infinities do not divide, and the diagonals should come out correctly rounded.
    const Mask<L> is_tie = rise == run;
    const V lead = select(is_tie, select(run == T{0}, V(T{0}), C::half_pi_high / 2), slope);
    const V tail = select(is_tie, V(T{0}), elementary::atan_tail(slope));

    // The angle is that of the nearest axis, plus or minus atan(slope). Negating the axis instead
    // gives the same size, and the sign comes from y.
    const V quarter_turns = elementary::negate_if(
        is_steep ^ is_leftward, select(is_steep, V(T{1}), select(is_leftward, V(T{2}), T{0})));
    const V small_terms = tail + quarter_turns * C::half_pi_low;
    const V size = abs(quarter_turns * C::half_pi_high + (lead + small_terms));
    return elementary::negate_if(elementary::has_minus_sign(y), size);
}

}  // namespace noisec::lanes
