#include "compiler/backends/c/c_dialect.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "compiler/backends/printer/literals.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/support/internal_error.hpp"

namespace noisec::exporting {
namespace {

using loops::Code;
using loops::Instruction;
using loops::Shape;
using source::call;
using source::characters;
using source::Expression;
using source::Operand;
using source::with_point;
using source::word_literal;
using Binding = Expression::Binding;
using Operands = std::span<const Operand>;

/// As "vi32" or "f64".
std::string suffix(Type type, Shape shape) {
    const std::string lanes = shape == Shape::varying ? "v" : "";
    return lanes + std::string(type == Type::boolean ? "mask" : to_string(type));
}

/// The C type that holds a value. Signed integers are held as unsigned ones.
std::string c_type(Type type, Shape shape) {
    if (shape == Shape::pointer) {
        return "char*";
    }
    return type == Type::boolean && shape == Shape::uniform
               ? "int"
               : suffix(type == Type::i32 ? Type::u32 : type, shape);
}

std::string c_type(const Instruction& value) {
    return c_type(value.type, value.shape);
}

/// As "vu8" for u32s that take one byte each.
std::string in_memory(const Instruction& value, Bits bytes) {
    if (bytes == 1 || bytes == 2) {
        return std::string(value.shape == Shape::varying ? "v" : "")
            .append(bytes == 1 ? "u8" : "u16");
    }
    return value.shape == Shape::pointer ? "pointer" : c_type(value);
}

/// A finite value, as a constant expression that may stand in a static table.
std::string literal(Type type, Bits bits) {
    const f64 value = to_f64(type, bits);
    if (!is_float(type)) {
        const bool is_small_negative = value < 0 && value > -1e6;
        return type == Type::boolean ? characters(bits)
               : is_small_negative   ? "(u32)" + characters(static_cast<i32>(value))
                                     : word_literal(static_cast<u32>(bits));
    }
    return type == Type::f32 ? with_point(from_bits<f32>(bits)) + "f" : with_point(value);
}

/// Not every compiler takes an infinity or a NaN for a constant, so such a table is written as
/// bits.
bool is_written_as_bits(const Table& table) {
    return !std::ranges::all_of(table.values,
                                [&](Bits bits) { return std::isfinite(to_f64(table.type, bits)); });
}

Expression constant(Type type, Bits bits) {
    // C does not say which NaN it means, and INFINITY is a float.
    if (type == Type::f32 && !std::isfinite(from_bits<f32>(bits))) {
        return {"f32_from_bits(" + word_literal(static_cast<u32>(bits)) + ")"};
    }
    if (type == Type::f64 && !std::isfinite(from_bits<f64>(bits))) {
        return {"from_words_f64(" + word_literal(static_cast<u32>(bits >> 32)) + ", " +
                word_literal(static_cast<u32>(bits)) + ")"};
    }
    return source::signed_literal(literal(type, bits));
}

/// C spreads a constant over the lanes of the other operand by itself.
Expression infix(std::string_view sign, Binding binding, Operands in) {
    const auto side = [&](std::size_t own) {
        const Instruction* const known = in[own].constant;
        const bool is_bare =
            known != nullptr && known->type != Type::boolean && in[1 - own].constant == nullptr;
        return is_bare ? constant(known->type, known->immediate) : in[own].expression;
    };
    return source::infix(side(0), sign, side(1), binding);
}

Expression comparison(std::string_view sign, Operands in) {
    const bool minds_sign = in[0].instruction->type == Type::i32 && sign != "==";
    const auto side = [&](const Operand& operand) {
        if (minds_sign && operand.constant != nullptr &&
            from_bits<i32>(operand.constant->immediate) >= 0) {
            return characters(operand.constant->immediate);
        }
        return minds_sign ? "(i32)" + operand.expression.bound(Binding::atom)
                          : operand.expression.bound(Binding::sum);
    };
    return {side(in[0]).append(" ").append(sign).append(" ").append(side(in[1])), Binding::loose};
}

Expression negation(const Operand& operand) {
    const std::string& text = operand.expression.text;
    const Instruction& test = *operand.instruction;
    const std::size_t sign = text.find(" == ");
    if (test.code == Code::primitive && test.immediate == static_cast<Bits>(Primitive::equal) &&
        sign != std::string::npos && sign == text.rfind(" == ")) {
        std::string opposite = text;
        opposite[sign + 1] = '!';
        return {opposite, Binding::loose};
    }
    return {std::string("!").append(operand.expression.bound(Binding::atom)), Binding::product};
}

/// The primitives that C has an operator for, at their types.
std::optional<Expression> as_operator(Primitive primitive, const Instruction& first, Operands in) {
    using enum Primitive;
    const bool varies = first.shape == Shape::varying;
    if (varies && first.type == Type::f64) {
        return std::nullopt;
    }
    const auto if_uniform = [&](Expression text) {
        return varies ? std::nullopt : std::optional(std::move(text));
    };
    const bool is_truth = !varies && first.type == Type::boolean;
    const std::string atom = in[0].expression.bound(Binding::atom);
    switch (primitive) {
        case add: return infix("+", Binding::sum, in);
        case subtract: return infix("-", Binding::sum, in);
        case multiply: return infix("*", Binding::product, in);
        case divide: return infix("/", Binding::product, in);
        case negate: return Expression{(is_float(first.type) ? "-" : "0u - ") + atom, Binding::sum};
        case bit_and: return infix(is_truth ? "&&" : "&", Binding::loose, in);
        case bit_or: return infix(is_truth ? "||" : "|", Binding::loose, in);
        case bit_xor:
            if (first.type == Type::boolean && in[1].constant != nullptr &&
                in[1].constant->immediate != 0) {
                return varies ? call("not_vmask", in.first(1)) : negation(in[0]);
            }
            return infix(is_truth ? "!=" : "^", Binding::loose, in);
        case shift_left: return infix("<<", Binding::loose, in);
        case shift_right:
            return first.type == Type::i32 ? std::nullopt
                                           : std::optional(infix(">>", Binding::loose, in));
        case less: return if_uniform(comparison("<", in));
        case less_equal: return if_uniform(comparison("<=", in));
        case equal: return if_uniform(comparison("==", in));
        case select:
            return if_uniform({atom + " ? " + in[1].expression.bound(Binding::sum) + " : " +
                                   in[2].expression.bound(Binding::sum),
                               Binding::loose});
        default: return std::nullopt;
    }
}

Expression primitive(const Instruction& instruction, Operands in) {
    using enum Primitive;
    const auto which = static_cast<Primitive>(instruction.immediate);
    const Instruction& first = *in[0].instruction;
    if (std::optional<Expression> text = as_operator(which, first, in)) {
        return std::move(*text);
    }
    const std::string name = std::string(loops::name_of(which)) + "_";
    switch (which) {
        case convert:
            return call(suffix(instruction.type, instruction.shape) + "_from_" +
                            suffix(first.type, first.shape),
                        in);
        case bitcast:
            if (is_float(instruction.type)) {
                return call(c_type(instruction) + "_from_bits", in);
            }
            return is_float(first.type) ? call("bits_of_" + c_type(first), in) : in[0].expression;
        case select:
        case from_words: return call(name + c_type(instruction), in);
        case equal: return call(name + c_type(first), in);
        default: return call(name + suffix(first.type, first.shape), in);
    }
}

Expression offset(Bits bytes_each, Operands in) {
    if (in[1].constant != nullptr) {
        return {in[0].expression.bound(Binding::sum) + " + " +
                    characters(bytes_each * in[1].constant->immediate),
                Binding::sum};
    }
    return {"at(" + in[0].expression.text + ", " + characters(bytes_each) + ", " +
            in[1].expression.text + ")"};
}

}  // namespace

CDialect::CDialect(const loops::Module& module, std::string prefix)
    : module_(module), prefix_(std::move(prefix)) {}

std::string CDialect::name_of(const loops::Routine& routine) const {
    return prefix_ + "_" + routine.name;
}

std::string CDialect::table_name(std::size_t table) const {
    return prefix_ + "_table_" + std::to_string(table);
}

std::string CDialect::tables() const {
    std::string text;
    for (std::size_t i = 0; i < module_.tables.size(); ++i) {
        const Table& table = module_.tables[i];
        // A short one is loaded as a whole vector.
        const std::string size = characters(std::max<std::size_t>(table.values.size(), max_lanes));
        const std::string_view type = is_float(table.type) ? to_string(table.type) : "u32";
        const bool as_bits = is_written_as_bits(table);
        text.append("static const ");
        if (as_bits) {
            text.append(table.type == Type::f32 ? "union { u32" : "union { uint64_t");
            text.append(" bits[").append(size).append("]; ");
            text.append(type).append(" values[").append(size).append("]; } ").append(table_name(i));
        } else {
            text.append(type).append(" ").append(table_name(i)).append("[").append(size) += ']';
        }
        text.append(as_bits ? " MAYBE_UNUSED = {{" : " MAYBE_UNUSED = {");
        for (const Bits& bits : table.values) {
            text.append(&bits == table.values.data() ? "" : ", ")
                .append(as_bits ? std::string("0x").append(characters(bits, 16)).append("u")
                                : literal(table.type, bits));
        }
        text += as_bits ? "}};\n" : "};\n";
    }
    return text;
}

std::string CDialect::signature(const loops::Routine& routine,
                                std::span<const std::string> arguments) const {
    std::string text =
        std::string("ROUTINE ") + (routine.has_result ? "u32 " : "void ") + name_of(routine) + "(";
    for (const std::string& argument : arguments) {
        text.append(&argument == arguments.data() ? "" : ", ").append(argument);
    }
    return text + ")";
}

std::string CDialect::declaration(const Instruction& instruction, const std::string& name) const {
    if (instruction.code == Code::stack) {
        return "char " + name + "[" + std::to_string(instruction.immediate) + "] = {0}";
    }
    return c_type(instruction) + " " + name;
}

Expression CDialect::lookup(const Instruction& instruction, const Operand& index) const {
    const std::string table =
        table_name(instruction.immediate) +
        (is_written_as_bits(module_.tables[instruction.immediate]) ? ".values" : "");
    if (instruction.shape == Shape::uniform) {
        const std::string element = table + "[" + index.expression.text + "]";
        return instruction.type == Type::boolean ? Expression{element + " != 0u", Binding::loose}
                                                 : Expression{element};
    }
    const std::size_t size = module_.tables[instruction.immediate].values.size();
    return {"lookup_" + c_type(instruction) + "(" + table + ", " + std::to_string(size) + ", " +
            index.expression.text + ")"};
}

Expression CDialect::expression(const Instruction& instruction, Operands operands) const {
    switch (instruction.code) {
        case Code::constant: return constant(instruction.type, instruction.immediate);
        case Code::primitive: return primitive(instruction, operands);
        case Code::splat: return call("splat_" + c_type(instruction), operands);
        case Code::lane_index: return {"lane_index()"};
        case Code::lane_count: return {"LANES"};
        case Code::lookup: return lookup(instruction, operands[0]);
        case Code::lane_bits: return call("lane_bits", operands);
        case Code::lowest_bit: return call("lowest_bit", operands);
        case Code::least: return call("least_vi32", operands);
        case Code::offset: return offset(instruction.immediate, operands);
        case Code::is_null: return {operands[0].expression.text + " == NULL", Binding::loose};
        case Code::address: return call("(u32)(uintptr_t)", operands);
        case Code::permute: return call("permute_vu32", operands);
        case Code::load:
            return call("load_" + in_memory(instruction, instruction.immediate), operands);
        case Code::gather:
            return call("gather_" + in_memory(instruction, instruction.immediate), operands);
        case Code::store:
            return call("store_" + in_memory(*operands[1].instruction, instruction.immediate),
                        operands);
        case Code::store_first:
            return call("store_first_" + c_type(*operands[1].instruction), operands);
        case Code::prefetch: return call("prefetch", operands);
        case Code::call: return call(name_of(module_.routines[instruction.immediate]), operands);
        default: throw InternalError("control flow was taken for an expression");
    }
}

std::string CDialect::unused(const std::string& argument) const {
    return "(void)" + argument + ";";
}

}  // namespace noisec::exporting
