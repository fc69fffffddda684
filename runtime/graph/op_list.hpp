#pragma once

// Every operation of the graph, one to a row. The `Op` enum, `op_rows`, the cases of
// `with_operation` and those of `bound_operation` are all made from these two lists, and the order
// of the rows means nothing. op.hpp defines the words that the columns use.

// Operations that give the graph its shape. Each back end has a case for each. The columns are:
//
//   name     Its enumerator, and its name in dumps.
//   number   Stands for it in program files and fingerprints, so it is permanent.
//   form     How it fits into the graph.
//   cost     Roughly the additions that take as long. A released cost may never rise. A source adds
//            its kernel's cost, a lookup its table's, and a region its body's.
//
// The comments give the operands in brackets, and then the immediate.

// clang-format off
#define NOISEC_STRUCTURAL_OPS(ROW)                                                                \
    /* Its bits. */                                                                               \
    ROW(constant, 1, one_value, 0)                                                                \
    /* The axis. */                                                                               \
    ROW(coordinate, 2, one_value, 1)                                                              \
    /* A slot of `input_slot`. */                                                                 \
    ROW(input, 3, one_value, 1)                                                                   \
    /* The level of the loop that it counts. */                                                   \
    ROW(index, 4, region_argument, 1)                                                             \
    /* (initial value) A packed RegionSlot. */                                                    \
    ROW(carried, 5, region_argument, 1)                                                           \
    /* (see LoopOperands) Its level. */                                                           \
    ROW(loop, 6, region, 1)                                                                       \
    /* (see SourceOperands) A packed SourceSpec. */                                               \
    ROW(source, 7, several_values, 0)                                                             \
    /* (a region or a source) Which of its values. */                                             \
    ROW(result, 8, one_value, 0)                                                                  \
    /* (an index, which is clamped) The table. */                                                 \
    ROW(lookup, 9, one_value, 1)                                                                  \
    /* A packed RegionSlot, whose slot is an axis of the place where the body is read. */         \
    ROW(position, 49, region_argument, 1)                                                         \
    /* A packed RegionSlot: an axis of the point in cells, or `site_id_slot`. */                  \
    ROW(site, 50, region_argument, 1)                                                             \
    /* (see FieldOperands) A packed FieldRegion, as for the next two. */                          \
    ROW(interpolate, 51, region, 10)                                                              \
    ROW(over_cells, 52, region, 100)                                                              \
    ROW(descend, 53, region, 4)                                                                   \
    /* (three i32 indices, which are clamped) The first input slot of an image or a volume. */    \
    ROW(pixel, 54, one_value, 8)                                                                  \
    /* (see Nested) A packed NestedCall. */                                                       \
    ROW(nested, only_in_plans, several_values, 0)                                                 \
    /* A packed Capture: a value that the plan around this one hands in. */                       \
    ROW(captured, only_in_plans, one_value, 1)                                                    \
    /* (a bool) Whether it is true for any sample that is computed along with this one. */        \
    ROW(any, only_in_plans, one_value, 1)                                                         \
    /* (a float) Its least value among those samples, but for any NaN. */                         \
    ROW(least, only_in_plans, one_value, 1)                                                       \
    /* (a float) Its greatest value among them, or infinity if any is NaN. */                     \
    ROW(greatest, only_in_plans, one_value, 1)                                                    \
    /* No node, but the kind of a `nested` whose body is a map under a volume. */                 \
    ROW(map, only_in_plans, one_value, 0)                                                         \
    /* Likewise, for a body that is a field of a cell's centre. */                                \
    ROW(per_cell, only_in_plans, one_value, 0)                                                    \
    /* (a coordinate) It, as a variable of a `gradient`. Which one, and how deeply nested. */     \
    ROW(variable, only_in_the_front_end, one_value, 0)                                            \
    /* (a value, and another way to compute it) The first, with the derivatives of the second. */ \
    ROW(twin, only_in_the_front_end, one_value, 0)
// clang-format on

// Operations whose value at a sample follows from their operands' at that sample. The columns are:
//
//   name         Its enumerator.
//   text         Its name in dumps and messages.
//   number       As above.
//   takes        The types that T may be in its definition.
//   gives        The type of its result.
//   cost         As above. With `each_round`, its last operand counts rounds of that cost.
//   bounds       The member of `Rules`, in ranges/interval.cpp, that bounds its result.
//   definition   Its bits, on every back end, over the lane family L. V is `Value<L, T>`.

// clang-format off
#define NOISEC_POINTWISE_OPS(ROW)                                                                 \
    ROW(add, "add", 10, numbers, same_type, once(1), sum,                                         \
        [](V a, V b) { return a + b; })                                                           \
    ROW(subtract, "subtract", 11, numbers, same_type, once(1), difference,                        \
        [](V a, V b) { return a - b; })                                                           \
    ROW(multiply, "multiply", 12, numbers, same_type, once(1), product,                           \
        [](V a, V b) { return a * b; })                                                           \
    ROW(divide, "divide", 13, floats, same_type, once(1), quotient,                               \
        [](V a, V b) { return a / b; })                                                           \
    ROW(floor_divide, "floor_divide", 14, numbers, same_type, once(1), quotient,                  \
        [](V a, V b) { return floor_divide(a, b); })                                              \
    ROW(modulo, "modulo", 15, numbers, same_type, once(1), remainder,                             \
        [](V a, V b) { return modulo(a, b); })                                                    \
    ROW(negate, "negate", 16, numbers, same_type, once(1), negated,                               \
        [](V a) { return -a; })                                                                   \
    ROW(abs, "abs", 17, numbers, same_type, once(1), size,                                        \
        [](V a) { return magnitude(a); })                                                         \
    ROW(min, "min", 18, numbers, same_type, once(1), least,                                       \
        [](V a, V b) { return min(a, b); })                                                       \
    ROW(max, "max", 19, numbers, same_type, once(1), greatest,                                    \
        [](V a, V b) { return max(a, b); })                                                       \
    ROW(floor, "floor", 20, floats, same_type, once(1), monotonic,                                \
        [](V a) { return floor(a); })                                                             \
    ROW(round, "round", 21, floats, same_type, once(1), monotonic,                                \
        [](V a) { return round(a); })                                                             \
    ROW(sqrt, "sqrt", 22, floats, same_type, once(1), rising_from_zero,                           \
        [](V a) { return sqrt(a); })                                                              \
    ROW(bit_and, "and", 23, integers_and_bools, same_type, once(1), bitwise,                      \
        [](V a, V b) { return a & b; })                                                           \
    ROW(bit_or, "or", 24, integers_and_bools, same_type, once(1), bitwise,                        \
        [](V a, V b) { return a | b; })                                                           \
    ROW(bit_xor, "xor", 25, integers_and_bools, same_type, once(1), bitwise,                      \
        [](V a, V b) { return a ^ b; })                                                           \
    ROW(shift_left, "shift_left", 26, integers, same_type, once(1), shifted_left,                 \
        [](V a, V count) { return a << (count & T{31}); })                                        \
    ROW(shift_right, "shift_right", 27, integers, same_type, once(1), shifted_right,              \
        [](V a, V count) { return a >> (count & T{31}); })                                        \
    ROW(less, "less", 28, numbers, a_bool, once(1), below,                                        \
        [](V a, V b) { return a < b; })                                                           \
    ROW(less_equal, "less_equal", 29, numbers, a_bool, once(1), at_most,                          \
        [](V a, V b) { return a <= b; })                                                          \
    ROW(equal, "equal", 30, numbers, a_bool, once(1), equality,                                   \
        [](V a, V b) { return a == b; })                                                          \
    ROW(select, "select", 31, type_of_result, type_of_last, once(1), chosen,                      \
        [](Mask<L> condition, V a, V b) { return select(condition, a, b); })                      \
    ROW(convert, "convert", 32, any_type, stated_type, once(1), converted,                        \
        [](V a) { return cast<Stated>(a); })                                                      \
    ROW(bitcast, "bitcast", 33, f32_or_u32, the_other_type, once(1), anything,                    \
        [](V a) { return reinterpreted(a); })                                                     \
    ROW(canonical, "canonical", 34, fixed_types, same_type, once(1), monotonic,                   \
        [](F32<L> a) { return canonical(a); })                                                    \
    ROW(lattice, "lattice", 35, fixed_types, a_u32, once(1), cell,                                \
        [](F64<L> a) { return lattice_cell(a); })                                                 \
    ROW(lerp, "lerp", 36, floats, same_type, once(1), blend,                                      \
        [](V a, V b, V t) { return lerp(a, b, t); })                                              \
    ROW(ease, "ease", 37, floats, same_type, once(1), eased,                                      \
        [](V t) { return t * t * (T{3} - t * T{2}); })                                            \
    ROW(exp, "exp", 38, floats, same_type, once(25), exponential,                                 \
        [](V a) { return exp(a); })                                                               \
    ROW(log, "log", 39, floats, same_type, once(25), logarithm,                                   \
        [](V a) { return log(a); })                                                               \
    ROW(pow, "pow", 40, floats, same_type, once(25), power,                                       \
        [](V a, V b) { return pow(a, b); })                                                       \
    ROW(sin, "sin", 41, floats, same_type, once(25), sine,                                        \
        [](V a) { return sin(a); })                                                               \
    ROW(cos, "cos", 42, floats, same_type, once(25), cosine,                                      \
        [](V a) { return cos(a); })                                                               \
    ROW(atan2, "atan2", 43, floats, same_type, once(25), angle,                                   \
        [](V y, V x) { return atan2(y, x); })                                                     \
    ROW(log2, "log2", 47, floats, same_type, once(25), logarithm,                                 \
        [](V a) { return log2(a); })                                                              \
    ROW(tanh, "tanh", 48, floats, same_type, once(25), squeezed,                                  \
        [](V a) { return tanh(a); })                                                              \
    ROW(stir, "stir", 44, fixed_types, same_type, once(1), anything,                              \
        [](U32<L> a, U32<L> b, U32<L> c) { return stir(a, b, c); })                               \
    ROW(geometric_sum, "geometric_sum", 45, fixed_types, same_type, each_round(1), series,        \
        [](F32<L> ratio, I32<L> count) { return geometric_sum(ratio, count); })                   \
    ROW(kept_octaves, "kept_octaves", 46, fixed_types, type_of_last, each_round(1), octave_count, \
        [](F64<L> fineness, F64<L> lacunarity, I32<L> count) {                                    \
            return kept_octaves(fineness, lacunarity, count);                                     \
        })
// clang-format on
