#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/lanes/type.hpp"

namespace noisec {

/// What a node of the graph computes. operations.hpp defines each pointwise one, to the bit.
enum class Op : std::uint8_t {
    constant,    // immediate: its bits
    coordinate,  // immediate: the axis
    input,       // immediate: a slot of `input_slot`
    index,       // immediate: the level of the loop that it counts
    carried,     // (initial value); immediate: level and slot
    loop,        // (count, carried, next, carried, next, ...); immediate: its level
    source,      // see `source_operand`; immediate: a packed SourceSpec
    result,      // (loop or source); immediate: which of its values
    lookup,      // (index, which is clamped); immediate: the table
    any,         // (bool): whether it is true for any sample that is computed along with this one

    // Pointwise from here on.
    add,
    subtract,
    multiply,
    divide,
    floor_divide,
    modulo,
    negate,
    abs,
    min,
    max,
    floor,
    round,
    sqrt,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    less,
    less_equal,
    equal,
    select,
    convert,
    bitcast,
    canonical,
    lattice,
    lerp,
    ease,
    exp,
    log,
    pow,
    sin,
    cos,
    atan2,
    stir,
    geometric_sum,
    kept_octaves,
};

inline constexpr std::array op_names = std::to_array<std::string_view>({
    "constant", "coordinate", "input",        "index",         "carried",      "loop",
    "source",   "result",     "lookup",       "any",           "add",          "subtract",
    "multiply", "divide",     "floor_divide", "modulo",        "negate",       "abs",
    "min",      "max",        "floor",        "round",         "sqrt",         "and",
    "or",       "xor",        "shift_left",   "shift_right",   "less",         "less_equal",
    "equal",    "select",     "convert",      "bitcast",       "canonical",    "lattice",
    "lerp",     "ease",       "exp",          "log",           "pow",          "sin",
    "cos",      "atan2",      "stir",         "geometric_sum", "kept_octaves",
});
static_assert(op_names.size() == static_cast<std::size_t>(Op::kept_octaves) + 1);

constexpr std::string_view to_string(Op op) {
    return op_names[static_cast<std::size_t>(op)];
}

constexpr bool is_pointwise(Op op) {
    return op >= Op::add;
}

/// The values that come with each fill.
namespace input_slot {
inline constexpr std::size_t seed_low = 0;
inline constexpr std::size_t seed_high = 1;
inline constexpr std::size_t lod_limit = 2;  // the shortest wavelength kept; 0 if off
inline constexpr std::size_t lod_fade = 3;
inline constexpr std::size_t lod_cull = 4;
inline constexpr std::size_t first_parameter = 5;

constexpr Type type_of(std::size_t slot) {
    if (slot <= seed_high) {
        return Type::u32;
    }
    return slot == lod_fade || slot == lod_cull ? Type::boolean : Type::f64;
}
}  // namespace input_slot

inline constexpr int max_octaves = 32;

}  // namespace noisec
