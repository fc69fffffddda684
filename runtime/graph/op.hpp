#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/graph/op_list.hpp"
#include "runtime/lanes/type.hpp"

namespace noisec {

/// What a node of the graph computes.
enum class Op : std::uint8_t {
#define NOISEC_ROW(name, ...) name,
    NOISEC_STRUCTURAL_OPS(NOISEC_ROW) NOISEC_POINTWISE_OPS(NOISEC_ROW)
#undef NOISEC_ROW
};

/// A row of op_list.hpp, which describes the columns.
struct OpRow {
    enum class Form : std::uint8_t {
        pointwise,
        one_value,
        several_values,   ///< Only `result` may read it.
        region,           ///< It runs a body, and has several values. See regions.hpp.
        region_argument,  ///< A value that a region gives to its body.
    };

    enum class Takes : std::uint8_t {
        numbers,
        floats,
        integers,
        integers_and_bools,
        f32_or_u32,
        any_type,
        type_of_result,  ///< Unlike the others, T is not the type of the first operand.
        fixed_types,     ///< The definition does not use T.
    };

    enum class Gives : std::uint8_t {
        same_type,  ///< As its first operand.
        type_of_last,
        a_bool,
        a_u32,
        the_other_type,  ///< Of f32 and u32.
        stated_type,     ///< The node's own, which the definition knows as `Stated`.
    };

    struct Cost {
        f64 additions;
        bool is_per_round;
    };

    Op op;
    std::string_view name;
    std::uint8_t file_number;
    Form form;
    Cost cost;
    // Only for pointwise operations.
    Takes takes = Takes::fixed_types;
    Gives gives = Gives::stated_type;

    /// The type of the result, from those of the first and last operands and the one asked for.
    [[nodiscard]] constexpr Type result_type(Type first, Type last, Type stated) const {
        switch (gives) {
            case Gives::same_type: return first;
            case Gives::type_of_last: return last;
            case Gives::a_bool: return Type::boolean;
            case Gives::a_u32: return Type::u32;
            case Gives::the_other_type: return first == Type::f32 ? Type::u32 : Type::f32;
            case Gives::stated_type: break;
        }
        return stated;
    }
};

/// The words that the rows are written in.
namespace op_words {

using enum OpRow::Form;
using enum OpRow::Takes;
using enum OpRow::Gives;

/// In place of the number of an operation that no program file holds.
inline constexpr std::uint8_t only_in_plans = 0;
inline constexpr std::uint8_t only_in_the_front_end = 0;

constexpr OpRow::Cost once(f64 additions) {
    return {additions, false};
}
constexpr OpRow::Cost each_round(f64 additions) {
    return {additions, true};
}

// These macros name every column, so a row that lacks one does not compile.
#define NOISEC_STRUCTURAL_ROW(name, number, form, cost) \
    OpRow{Op::name, #name, number, form, once(cost)},
#define NOISEC_POINTWISE_ROW(name, text, number, takes, gives, cost, bounds, definition) \
    OpRow{Op::name, text, number, pointwise, cost, takes, gives},
inline constexpr std::array op_rows{NOISEC_STRUCTURAL_OPS(NOISEC_STRUCTURAL_ROW)
                                        NOISEC_POINTWISE_OPS(NOISEC_POINTWISE_ROW)};
#undef NOISEC_STRUCTURAL_ROW
#undef NOISEC_POINTWISE_ROW

}  // namespace op_words

using op_words::op_rows;

constexpr const OpRow& row_of(Op op) {
    return op_rows[static_cast<std::size_t>(op)];
}

constexpr std::string_view to_string(Op op) {
    return row_of(op).name;
}

constexpr bool is_pointwise(Op op) {
    return row_of(op).form == OpRow::Form::pointwise;
}

constexpr bool is_region(Op op) {
    return row_of(op).form == OpRow::Form::region;
}

/// Whether it gives one value for all the samples that are computed together.
constexpr bool is_reduction(Op op) {
    return op == Op::any || op == Op::least || op == Op::greatest;
}

/// Whether its values are read through `result`.
constexpr bool has_results(Op op) {
    return is_region(op) || row_of(op).form == OpRow::Form::several_values;
}

inline constexpr std::size_t max_pointwise_operands = 3;

/// The values that come with each fill.
namespace input_slot {
inline constexpr std::size_t seed_low = 0;
inline constexpr std::size_t seed_high = 1;
inline constexpr std::size_t lod_limit = 2;  // the shortest wavelength kept; 0 if off
inline constexpr std::size_t lod_fade = 3;
inline constexpr std::size_t lod_cull = 4;
inline constexpr std::size_t lod_spacing = 5;  // 0 if off
inline constexpr std::size_t first_parameter = 6;

/// After the parameters, each image and volume has a block of slots. These are places within one.
namespace data {
inline constexpr std::size_t origin = 0;
inline constexpr std::size_t size = 3;  // 0 if there is no data
/// A graph may read the slots before this. The rest are for `pixel` alone.
inline constexpr std::size_t strides = 6;
inline constexpr std::size_t offset = 9;
inline constexpr std::size_t value_bytes = 10;
inline constexpr std::size_t values = 11;  // a pointer
inline constexpr std::size_t count = 16;
}  // namespace data

constexpr Type type_of(std::size_t slot) {
    if (slot <= seed_high) {
        return Type::u32;
    }
    return slot == lod_fade || slot == lod_cull ? Type::boolean : Type::f64;
}
}  // namespace input_slot

}  // namespace noisec
