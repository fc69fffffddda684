#pragma once

#include <cstdint>

namespace noisec {

/// What every lane family implements, to the bit. `Scalar` is the definition. Only the sign and
/// payload of a NaN may differ between families, so nothing built on these may look at them.
enum class Primitive : std::uint8_t {
    add,       // integers wrap
    subtract,  // integers wrap
    multiply,  // integers wrap
    divide,    // floats
    negate,
    abs,    // floats
    min,    // a < b ? a : b
    max,    // a > b ? a : b
    floor,  // floats; keeps the sign of a zero
    sqrt,
    bit_and,  // integers and bools
    bit_or,
    bit_xor,
    shift_left,   // by 0 to 31
    shift_right,  // by 0 to 31; an i32 keeps its sign
    less,
    less_equal,
    equal,
    select,
    convert,     // among i32, f32 and f64; a float is truncated, and must then fit an i32
    bitcast,     // among i32, u32 and f32
    high_word,   // of an f64's bits
    low_word,    // of an f64's bits
    from_words,  // (high, low)
};

}  // namespace noisec
