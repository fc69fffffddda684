#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "noisec/program.hpp"
#include "runtime/graph/graph.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/support/internal_error.hpp"

/// The numbers that stand for things in program files and fingerprints. Each is permanent, whatever
/// becomes of the enums: something new takes a new number, and docs/file-format.md lists it.
namespace noisec::file_numbers {

template <class Value, std::size_t Count>
struct Numbering {
    std::string_view noun;
    std::array<std::pair<std::uint8_t, Value>, Count> entries;

    [[nodiscard]] std::uint8_t number_of(Value value) const {
        const auto found =
            std::ranges::find(entries, value, &std::pair<std::uint8_t, Value>::second);
        if (found == entries.end()) {
            throw InternalError("program files have no number for this " + std::string(noun));
        }
        return found->first;
    }

    [[nodiscard]] Value value_of(Bits number) const {
        for (const auto& [own_number, value] : entries) {
            if (own_number == number) {
                return value;
            }
        }
        throw Error("there is no " + std::string(noun) + " of number " + std::to_string(number));
    }
};

inline constexpr Numbering<Type, 5> types{
    "type", {{{1, Type::boolean}, {2, Type::i32}, {3, Type::u32}, {4, Type::f32}, {5, Type::f64}}}};

/// The numbers in the rows of a list of operations or kernels, but for the rows that have none.
template <const auto& Rows, class Value, class Row>
constexpr auto numbers_in(std::string_view noun, Value Row::* value) {
    constexpr auto unnumbered = std::ranges::count(Rows, 0, &Row::file_number);
    Numbering<Value, Rows.size() - unnumbered> numbering{noun, {}};
    std::size_t next = 0;
    for (const Row& row : Rows) {
        if (row.file_number != 0) {
            numbering.entries.at(next++) = {row.file_number, row.*value};
        }
    }
    std::ranges::sort(numbering.entries);
    return numbering;
}

inline constexpr auto operations = numbers_in<op_rows>("operation", &OpRow::op);
inline constexpr auto kernels = numbers_in<kernel_rows>("kernel", &KernelRow::kernel);

inline constexpr Numbering<Distance, 5> distances{"distance",
                                                  {{{0, Distance::euclidean},
                                                    {1, Distance::euclidean_squared},
                                                    {2, Distance::manhattan},
                                                    {3, Distance::hybrid},
                                                    {4, Distance::chebyshev}}}};

inline constexpr Numbering<Returns, 10> returns{"cellular result",
                                                {{{0, Returns::f1},
                                                  {1, Returns::f2},
                                                  {2, Returns::f3},
                                                  {3, Returns::f4},
                                                  {4, Returns::f2_add_f1},
                                                  {5, Returns::f2_sub_f1},
                                                  {6, Returns::f2_mul_f1},
                                                  {7, Returns::f1_div_f2},
                                                  {8, Returns::cell_value},
                                                  {9, Returns::edge}}}};

inline constexpr Numbering<Bits, 6> inputs{"input",
                                           {{{0, input_slot::seed_low},
                                             {1, input_slot::seed_high},
                                             {2, input_slot::lod_limit},
                                             {3, input_slot::lod_fade},
                                             {4, input_slot::lod_cull},
                                             {5, input_slot::lod_spacing}}}};

inline constexpr Numbering<Parameter::Kind, 5> parameter_kinds{"kind of parameter",
                                                               {{{0, Parameter::Kind::number},
                                                                 {1, Parameter::Kind::integer},
                                                                 {2, Parameter::Kind::boolean},
                                                                 {3, Parameter::Kind::image},
                                                                 {4, Parameter::Kind::volume}}}};

inline constexpr Numbering<Detail::Kind, 7> detail_kinds{"kind of detail",
                                                         {{{0, Detail::Kind::fractal},
                                                           {1, Detail::Kind::warp},
                                                           {2, Detail::Kind::layer},
                                                           {3, Detail::Kind::interpolate},
                                                           {4, Detail::Kind::over_cells},
                                                           {5, Detail::Kind::surface},
                                                           {6, Detail::Kind::detail}}}};

inline constexpr Numbering<ValueType, 6> output_types{"type of output",
                                                      {{{2, ValueType::i32},
                                                        {3, ValueType::u32},
                                                        {4, ValueType::f32},
                                                        {5, ValueType::f64},
                                                        {6, ValueType::u8},
                                                        {7, ValueType::u16}}}};

inline constexpr std::uint8_t last_operation_of_version_1 = 46;
inline constexpr std::uint8_t last_kernel_of_version_1 = 11;

/// The input of the first parameter.
inline constexpr Bits first_parameter = 256;

/// A node's immediate as a file holds it.
[[nodiscard]] Bits encode_immediate(Op op, Bits immediate);
/// Throws Error if `number` stands for nothing.
[[nodiscard]] Bits decode_immediate(Op op, Bits number);

}  // namespace noisec::file_numbers
