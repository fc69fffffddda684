#include "compiler/backends/wasm/primitives.hpp"

#include <algorithm>
#include <array>

#include "runtime/support/internal_error.hpp"

namespace noisec::wasm {
namespace {

using loops::Id;
using enum Primitive;

/// The opcodes of a primitive for i32, u32, f32 and f64, with 0 where there is none.
struct Row {
    Primitive primitive;
    std::array<std::uint8_t, 4> uniform;
    /// These follow the prefix of vector instructions.
    std::array<std::uint8_t, 4> varying;
};

// clang-format off
constexpr std::array rows{
    Row{add,         {0x6a, 0x6a, 0x92, 0xa0}, {0xae, 0xae, 0xe4, 0xf0}},
    Row{subtract,    {0x6b, 0x6b, 0x93, 0xa1}, {0xb1, 0xb1, 0xe5, 0xf1}},
    Row{multiply,    {0x6c, 0x6c, 0x94, 0xa2}, {0xb5, 0xb5, 0xe6, 0xf2}},
    Row{divide,      {0,    0,    0x95, 0xa3}, {0,    0,    0xe7, 0xf3}},
    Row{negate,      {0,    0,    0x8c, 0x9a}, {0xa1, 0xa1, 0xe1, 0xed}},
    Row{abs,         {0,    0,    0x8b, 0x99}, {0,    0,    0xe0, 0xec}},
    Row{min,         {0,    0,    0,    0},    {0xb6, 0xb7, 0xea, 0xf6}},
    Row{max,         {0,    0,    0,    0},    {0xb8, 0xb9, 0xeb, 0xf7}},
    Row{floor,       {0,    0,    0x8e, 0x9c}, {0,    0,    0x68, 0x75}},
    Row{sqrt,        {0,    0,    0x91, 0x9f}, {0,    0,    0xe3, 0xef}},
    Row{bit_and,     {0x71, 0x71, 0,    0},    {0x4e, 0x4e, 0,    0}},
    Row{bit_or,      {0x72, 0x72, 0,    0},    {0x50, 0x50, 0,    0}},
    Row{bit_xor,     {0x73, 0x73, 0,    0},    {0x51, 0x51, 0,    0}},
    Row{shift_left,  {0x74, 0x74, 0,    0},    {0xab, 0xab, 0,    0}},
    Row{shift_right, {0x75, 0x76, 0,    0},    {0xac, 0xad, 0,    0}},
    Row{less,        {0x48, 0x49, 0x5d, 0x63}, {0x39, 0x3a, 0x43, 0x49}},
    Row{less_equal,  {0x4c, 0x4d, 0x5f, 0x65}, {0x3d, 0x3e, 0x45, 0x4b}},
    Row{equal,       {0x46, 0x46, 0x5b, 0x61}, {0x37, 0x37, 0x41, 0x47}},
};
// clang-format on

Opcode opcode_of(Primitive primitive, Type type, bool varies) {
    const std::size_t column = static_cast<std::size_t>(std::max(type, Type::i32)) - 1;
    for (const Row& row : rows) {
        const std::uint8_t code = (varies ? row.varying : row.uniform).at(column);
        if (row.primitive == primitive && code != 0) {
            return static_cast<Opcode>(varies ? 0xfd00 + code : code);
        }
    }
    throw InternalError("WebAssembly has no instruction for a primitive");
}

class PrimitiveWriter {
public:
    PrimitiveWriter(const loops::Instruction& instruction, const Locals& locals, Bytes& code)
        : instruction_(instruction),
          primitive_(static_cast<Primitive>(instruction.immediate)),
          in_(instruction.operands),
          from_(locals[in_[0]].type),
          to_(instruction.type),
          locals_(locals),
          code_(code) {}

    void uniform() const {
        switch (primitive_) {
            case min:
            case max: choose_extreme(); break;
            case select: ordered({in_[1], in_[2], in_[0]}, Opcode::select); break;
            case convert: ordered(in_, uniform_conversion()); break;
            case bitcast: reinterpret(); break;
            case high_word:
            case low_word: take_word(); break;
            case from_words: join_words(); break;
            default: plain_uniform();
        }
    }

    void varying(std::size_t part) const {
        switch (primitive_) {
            // The instruction gives its first operand when the comparison fails.
            case min:
            case max: ordered({in_[1], in_[0]}, opcode_of(primitive_, from_, true), part); break;
            case shift_left:
            case shift_right: shift(); break;
            case select: blend(part); break;
            case convert: convert_lanes(part); break;
            case bitcast: locals_.get(in_[0]); break;
            case high_word:
            case low_word:
                locals_.get(in_[0], 0);
                locals_.get(in_[0], 1);
                code_.shuffle(primitive_ == high_word ? Words{1, 3, 5, 7} : even_words);
                break;
            case from_words: interleave(in_[1], in_[0], part); break;
            default: plain_varying(part);
        }
    }

private:
    static constexpr Words even_words{0, 2, 4, 6};

    void ordered(const std::vector<Id>& operands, Opcode opcode, std::size_t part = 0) const {
        for (const Id operand : operands) {
            locals_.get(operand, part);
        }
        code_.op(opcode);
    }

    void plain_uniform() const {
        const bool is_subtraction = primitive_ == negate && !is_float(from_);
        if (is_subtraction) {
            code_.integer(0);
        }
        ordered(in_, opcode_of(is_subtraction ? subtract : primitive_, from_, false));
    }

    void plain_varying(std::size_t part) const {
        const Opcode opcode = opcode_of(primitive_, from_, true);
        ordered(in_, opcode, part);
        if (from_ == Type::f64 && to_ == Type::boolean) {
            ordered(in_, opcode, 1);
            code_.shuffle(even_words);
        }
    }

    /// WebAssembly's own `min` and `max` treat NaNs and zeros differently.
    void choose_extreme() const {
        locals_.get(in_[0]);
        locals_.get(in_[1]);
        ordered(primitive_ == min ? in_ : std::vector{in_[1], in_[0]},
                opcode_of(less, from_, false));
        code_.op(Opcode::select);
    }

    [[nodiscard]] Opcode uniform_conversion() const {
        if (to_ == Type::f32) {
            return from_ == Type::f64 ? Opcode::f32_demote_f64 : Opcode::f32_convert_i32_s;
        }
        if (to_ == Type::f64) {
            return from_ == Type::f32 ? Opcode::f64_promote_f32 : Opcode::f64_convert_i32_s;
        }
        return from_ == Type::f32 ? Opcode::i32_trunc_sat_f32_s : Opcode::i32_trunc_sat_f64_s;
    }

    void reinterpret() const {
        locals_.get(in_[0]);
        if (is_float(from_) != is_float(to_)) {
            code_.op(is_float(to_) ? Opcode::f32_reinterpret_i32 : Opcode::i32_reinterpret_f32);
        }
    }

    void take_word() const {
        ordered(in_, Opcode::i64_reinterpret_f64);
        if (primitive_ == high_word) {
            code_.op(Opcode::i64_const, 32);
            code_.op(Opcode::i64_shr_u);
        }
        code_.op(Opcode::i32_wrap_i64);
    }

    void join_words() const {
        ordered({in_[0]}, Opcode::i64_extend_i32_u);
        code_.op(Opcode::i64_const, 32);
        code_.op(Opcode::i64_shl);
        ordered({in_[1]}, Opcode::i64_extend_i32_u);
        code_.op(Opcode::i64_or);
        code_.op(Opcode::f64_reinterpret_i64);
    }

    void shift() const {
        if (locals_.is_even_shift(instruction_)) {
            ordered({in_[0], locals_[in_[1]].operands[0]}, opcode_of(primitive_, from_, true));
            return;
        }
        locals_.get(in_[0]);
        for (std::uint8_t lane = 0; lane < lanes; ++lane) {
            for (const Id operand : in_) {
                locals_.get(operand);
                code_.op(Opcode::i32x4_extract_lane, lane);
            }
            code_.op(opcode_of(primitive_, from_, false));
            code_.op(Opcode::i32x4_replace_lane, lane);
        }
    }

    /// The lower or the upper two lanes of both, in turns.
    void interleave(Id even, Id odd, std::size_t half) const {
        locals_.get(even);
        locals_.get(odd);
        code_.shuffle(half == 0 ? Words{0, 4, 1, 5} : Words{2, 6, 3, 7});
    }

    void blend(std::size_t part) const {
        locals_.get(in_[1], part);
        locals_.get(in_[2], part);
        if (to_ == Type::f64) {
            interleave(in_[0], in_[0], part);
        } else {
            locals_.get(in_[0]);
        }
        code_.op(Opcode::v128_bitselect);
    }

    void convert_lanes(std::size_t part) const {
        if (from_ == Type::f64) {
            const Opcode narrow = to_ == Type::f32 ? Opcode::f32x4_demote_f64x2_zero
                                                   : Opcode::i32x4_trunc_sat_f64x2_s_zero;
            ordered(in_, narrow, 0);
            ordered(in_, narrow, 1);
            code_.shuffle({0, 1, 4, 5});
            return;
        }
        if (to_ != Type::f64) {
            ordered(in_, to_ == Type::f32 ? Opcode::f32x4_convert_i32x4_s
                                          : Opcode::i32x4_trunc_sat_f32x4_s);
            return;
        }
        locals_.get(in_[0]);
        if (part == 1) {
            locals_.get(in_[0]);
            code_.shuffle({2, 3, 2, 3});
        }
        code_.op(from_ == Type::f32 ? Opcode::f64x2_promote_low_f32x4
                                    : Opcode::f64x2_convert_low_i32x4_s);
    }

    const loops::Instruction& instruction_;
    Primitive primitive_;
    const std::vector<Id>& in_;
    Type from_;
    Type to_;
    const Locals& locals_;
    Bytes& code_;
};

}  // namespace

void write_primitive(const loops::Instruction& instruction, std::size_t part, const Locals& locals,
                     Bytes& code) {
    const PrimitiveWriter writer(instruction, locals, code);
    instruction.shape == loops::Shape::varying ? writer.varying(part) : writer.uniform();
}

}  // namespace noisec::wasm
