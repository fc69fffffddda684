#include "compiler/backends/printer/sample_dialect.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "compiler/backends/printer/literals.hpp"
#include "compiler/backends/printer/printer.hpp"
#include "compiler/backends/printer/text_template.hpp"
#include "runtime/support/internal_error.hpp"

namespace noisec::source {
namespace {

using loops::Code;
using loops::Instruction;
using loops::Shape;
using Binding = Expression::Binding;
using Operands = std::span<const Operand>;

Expression negation(const Operand& truth) {
    std::string text = truth.expression.text;
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
        if (depth == 0 && text.compare(i, 2, "==") == 0) {
            text[i] = '!';
            return {std::move(text), Binding::loose};
        }
    }
    return {spelled("!@0", {truth.expression.bound(Binding::atom)}), Binding::product};
}

/// Compilers disagree on literals near the least and the greatest f32, so those are written as
/// bits.
bool has_literal(f64 value) {
    return value == 0 || (std::abs(value) > 1e-37 && std::abs(value) < 1e38);
}

/// A table with a float that has no literal holds words instead.
Type held_type(const Table& table) {
    const auto is_plain = [](Bits bits) { return has_literal(from_bits<f32>(bits)); };
    return table.type == Type::f32 && !std::ranges::all_of(table.values, is_plain) ? Type::u32
                                                                                   : table.type;
}

}  // namespace

SampleDialect::SampleDialect(const loops::Module& module, const Language& language,
                             std::string prefix)
    : module_(module), language_(language), prefix_(std::move(prefix)) {}

std::string SampleDialect::name_of(const loops::Routine& routine) const {
    return prefix_ + "_" + routine.name;
}

std::string SampleDialect::table_name(std::size_t table) const {
    return prefix_ + "_table_" + std::to_string(table);
}

std::string SampleDialect::type_name(Type type) const {
    return std::string(language_.types.at(static_cast<std::size_t>(type)));
}

Expression SampleDialect::opaque(Type type, Bits bits) const {
    const std::string word = word_literal(static_cast<u32>(bits));
    return bitcast(Type::u32, type,
                   {language_.checks_constants ? prefix_ + "_opaque(" + word + ")" : word});
}

Expression SampleDialect::constant(Type type, Bits bits) const {
    const f64 value = to_f64(type, bits);
    switch (type) {
        case Type::boolean: return {bits != 0 ? "true" : "false"};
        case Type::u32: return {word_literal(static_cast<u32>(bits))};
        case Type::i32:
            return std::abs(value) < 0x1p31
                       ? signed_literal(
                             spelled(language_.i32_literal, {characters(from_bits<i32>(bits))}))
                       : bitcast(Type::u32, type, constant(Type::u32, bits));
        case Type::f32:
            return has_literal(value)
                       ? signed_literal(
                             with_point(from_bits<f32>(bits)).append(language_.f32_suffix))
                       : opaque(type, bits);
        case Type::f64: break;
    }
    if (language_.has_f64 && std::isfinite(value)) {
        return signed_literal(with_point(value));
    }
    // Not all drivers take NAN and INFINITY for constants.
    if (language_.has_f64) {
        return {std::isnan(value) ? "(0.0 / 0.0)" : value < 0 ? "(-1.0 / 0.0)" : "(1.0 / 0.0)"};
    }
    const std::string words =
        spelled(language_.from_words,
                {word_literal(static_cast<u32>(bits >> 32)), word_literal(static_cast<u32>(bits))});
    return {words + " /*" + characters(value) + "*/"};
}

std::string SampleDialect::definitions() const {
    std::string text;
    for (std::size_t i = 0; i < module_.tables.size(); ++i) {
        const Table& table = module_.tables[i];
        const Type type = held_type(table);
        std::string elements;
        for (const Bits bits : table.values) {
            elements.append(elements.empty() ? "" : ", ").append(constant(type, bits).text);
        }
        text.append("\n") +=
            wrapped(spelled(language_.table, {type_name(type), table_name(i),
                                              characters(table.values.size()), elements}));
    }
    for (const loops::Routine& routine : module_.routines) {
        text.append("\n").append(print(routine, *this));
    }
    return text;
}

std::vector<std::string> SampleDialect::defined_names() const {
    std::vector<std::string> names;
    names.reserve(module_.tables.size() + module_.routines.size());
    for (std::size_t i = 0; i < module_.tables.size(); ++i) {
        names.push_back(table_name(i));
    }
    for (const loops::Routine& routine : module_.routines) {
        names.push_back(name_of(routine));
    }
    return names;
}

std::string SampleDialect::signature(const loops::Routine& routine,
                                     std::span<const std::string> arguments) const {
    std::string list;
    for (const std::string& argument : arguments) {
        list.append(list.empty() ? "" : ", ").append(argument);
    }
    return spelled(routine.has_result ? language_.function : language_.procedure,
                   {type_name(routine.result_type), name_of(routine), list});
}

std::string SampleDialect::declaration(const Instruction& instruction,
                                       const std::string& name) const {
    const std::string type = type_name(instruction.type);
    switch (instruction.code) {
        case Code::argument:
            return spelled(
                instruction.shape == Shape::pointer ? language_.reference : language_.argument,
                {type, name});
        case Code::stack:
            return spelled(language_.variable, {type, name}) + " = " +
                   constant(instruction.type, 0).text;
        case Code::variable: return spelled(language_.variable, {type, name});
        default: return spelled(language_.value, {type, name});
    }
}

Expression SampleDialect::bitcast(Type from, Type to, const Expression& value) const {
    if (from == to) {
        return value;
    }
    if (from == Type::f32) {
        return {spelled(language_.to_float_bits,
                        {type_name(to), value.text, to == Type::i32 ? "Int" : "Uint"})};
    }
    if (to == Type::f32) {
        return {spelled(language_.from_float_bits, {type_name(to), value.text, type_name(from)})};
    }
    return {spelled(language_.between_signs, {type_name(to), value.text})};
}

Expression SampleDialect::operand_as(Type to, const Operand& operand) const {
    const Type from = operand.instruction->type;
    if (from == to) {
        return operand.expression;
    }
    return operand.constant != nullptr ? constant(to, operand.constant->immediate)
                                       : bitcast(from, to, operand.expression);
}

Expression SampleDialect::wrapping(std::string_view sign, Binding binding, Operands in) const {
    const Type type = in[0].instruction->type;
    const Type held = type == Type::i32 && !language_.i32_wraps ? Type::u32 : type;
    const Expression first = in.size() == 1 ? constant(held, 0) : operand_as(held, in[0]);
    return bitcast(held, type, infix(first, sign, operand_as(held, in.back()), binding));
}

Expression SampleDialect::shift(std::string_view sign, Operands in) const {
    const Type type = in[0].instruction->type;
    const Type held = sign == "<<" && !language_.i32_wraps ? Type::u32 : type;
    const Expression count = operand_as(language_.shifts_by_u32 ? Type::u32 : held, in[1]);
    return bitcast(held, type, infix(operand_as(held, in[0]), sign, count, Binding::loose));
}

Expression SampleDialect::primitive(Primitive which, Type result, Operands in) const {
    using enum Primitive;
    const Type type = in[0].instruction->type;
    const Expression& a = in[0].expression;
    const Expression& b = in.back().expression;
    const bool is_truth = type == Type::boolean;
    const auto compare = [&](const char* sign) {
        return Expression{a.bound(Binding::sum) + sign + b.bound(Binding::sum), Binding::loose};
    };
    const auto logic = [&](std::string_view pattern) {
        return Expression{spelled(pattern, {a.bound(Binding::atom), b.bound(Binding::atom)})};
    };
    std::string name(loops::name_of(which));
    switch (which) {
        case add: return wrapping("+", Binding::sum, in);
        case subtract: return wrapping("-", Binding::sum, in);
        case multiply: return wrapping("*", Binding::product, in);
        case divide: return infix(a, "/", b, Binding::product);
        case negate:
            return is_float(type)
                       ? Expression{spelled("-@0", {a.bound(Binding::atom)}), Binding::sum}
                       : wrapping("-", Binding::sum, in);
        case abs: return {spelled(language_.float_abs, {a.text})};
        case min:
        case max:
            if (is_float(type) && !language_.own_extremes.empty()) {
                name = spelled("@0@1_@2", {language_.own_extremes, name, to_string(type)});
            }
            return call(name, in);
        case floor:
        case sqrt: return call(name, in);
        case bit_and: return is_truth ? logic(language_.both) : infix(a, "&", b, Binding::loose);
        case bit_or: return is_truth ? logic(language_.either) : infix(a, "|", b, Binding::loose);
        case bit_xor:
            return is_truth && b.text == "true"
                       ? negation(in[0])
                       : infix(a, is_truth ? "!=" : "^", b, Binding::loose);
        case shift_left: return shift("<<", in);
        case shift_right: return shift(">>", in);
        case less: return compare(" < ");
        case less_equal: return compare(" <= ");
        case equal: return compare(" == ");
        case select:
            return {spelled(
                is_integer(result) && !language_.select_integer.empty() ? language_.select_integer
                                                                        : language_.select,
                {a.text, in[1].expression.text, b.text, to_string(result).substr(0, 1)})};
        case convert: return {spelled(language_.convert, {type_name(result), a.text})};
        case bitcast: return this->bitcast(type, result, a);
        case high_word: return {spelled(language_.high_word, {a.bound(Binding::atom)})};
        case low_word: return {spelled(language_.low_word, {a.bound(Binding::atom)})};
        case from_words: break;
    }
    return {spelled(language_.from_words, {a.text, b.text})};
}

Expression SampleDialect::expression(const Instruction& instruction, Operands operands) const {
    std::vector<Operand> in(operands.begin(), operands.end());
    const auto place = [&] {
        const std::string& name = in[0].expression.text;
        return in[0].instruction->code == Code::stack ? name : spelled(language_.follow, {name});
    };
    switch (instruction.code) {
        case Code::constant: return constant(instruction.type, instruction.immediate);
        case Code::primitive: {
            const auto is_constant = [](const Operand& own) { return own.constant != nullptr; };
            // Hiding one constant operand makes the whole expression a run-time one, which may
            // overflow.
            if (Operand& last = in.back();
                language_.checks_constants && std::ranges::all_of(in, is_constant)) {
                last = {hidden(*last.constant), last.instruction};
            }
            return primitive(static_cast<Primitive>(instruction.immediate), instruction.type, in);
        }
        case Code::lookup: {
            const Table& table = module_.tables[instruction.immediate];
            return bitcast(held_type(table), table.type,
                           {table_name(instruction.immediate) + "[" + in[0].expression.text + "]"});
        }
        case Code::external:
            return {spelled(module_.externals[instruction.immediate],
                            {in[0].expression.text, in[1].expression.text, in[2].expression.text})};
        case Code::load: return {place()};
        case Code::store: return {place() + " = " + in[1].expression.text};
        case Code::call:
            for (Operand& operand : in) {
                if (operand.instruction->code == Code::stack) {
                    operand.expression.text = spelled(language_.refer, {operand.expression.text});
                }
            }
            return call(name_of(module_.routines[instruction.immediate]), in);
        default: throw InternalError("the code of one sample has lanes or memory");
    }
}

Expression SampleDialect::hidden(const Instruction& value) const {
    const Bits bits = value.immediate;
    if (value.type == Type::f64) {
        return {spelled(language_.from_words,
                        {opaque(Type::u32, bits >> 32).text, opaque(Type::u32, bits).text})};
    }
    return value.type == Type::boolean ? constant(value.type, bits) : opaque(value.type, bits);
}

std::string SampleDialect::unused(const std::string& /*argument*/) const {
    return {};
}

}  // namespace noisec::source
