#include "compiler/backends/shader/shader_dialect.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/backends/shader/peepholes.hpp"
#include "compiler/backends/shader/soft_f64.hpp"
#include "compiler/loop_ir/control.hpp"

namespace noisec::shaders {
namespace {

using namespace loops;
using source::Expression;
using source::Operand;
using U64Pair = lanes::U64Pair<Tracer>;
namespace soft = lanes::soft;

U64Pair words(Id value) {
    return lanes::to_words(Traced<f64>::from_raw(value));
}

Id joined(U64Pair value) {
    return lanes::from_words(value.high, value.low).raw;
}

Id converted(Type to, Id value) {
    switch (Tracer::recorder()[value].type) {
        case Type::i32: return joined(soft::from_i32(Int::from_raw(value)));
        case Type::f32: return joined(soft::from_f32(Real::from_raw(value)));
        default:
            return to == Type::f32 ? soft::to_f32(words(value)).raw
                                   : soft::to_i32(words(value)).raw;
    }
}

Id emulated(Primitive primitive, std::span<const Id> operands) {
    using enum Primitive;
    const U64Pair a = words(operands.front());
    const U64Pair b = words(operands.back());
    switch (primitive) {
        case add: return joined(soft::add(a, b));
        case multiply: return joined(soft::multiply(a, b));
        case divide: return joined(soft::divide(a, b));
        case negate: return joined(soft::negate(a));
        case abs: return joined(soft::absolute(a));
        case min: return joined(soft::choose(soft::is_less(a, b), a, b));
        case max: return joined(soft::choose(soft::is_less(b, a), a, b));
        case floor: return joined(soft::round_down(a));
        case sqrt: return joined(soft::square_root(a));
        case less: return soft::is_less(a, b).raw;
        case less_equal: return (soft::is_less(a, b) | soft::is_equal(a, b)).raw;
        default: return soft::is_equal(a, b).raw;
    }
}

}  // namespace

ShaderDialect::ShaderDialect(const Module& module, const source::Language& language,
                             const std::string& prefix)
    : SampleDialect(module, language, prefix),
      module_(module),
      f64_module_{module.target},
      f64_dialect_(f64_module_, language, prefix) {}

void ShaderDialect::group_arguments(std::span<const std::size_t> routines, std::string declared) {
    for (const std::size_t routine : routines) {
        grouped_routines_.insert(module_.routines[routine].name);
    }
    grouped_arguments_ = std::move(declared);
}

std::string ShaderDialect::signature(const Routine& routine,
                                     std::span<const std::string> arguments) const {
    if (!grouped_routines_.contains(routine.name)) {
        return SampleDialect::signature(routine, arguments);
    }
    std::vector<std::string> declared{grouped_arguments_};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (routine.instructions[routine.arguments[i]].shape == Shape::pointer) {
            declared.push_back(arguments[i]);
        }
    }
    return SampleDialect::signature(routine, declared);
}

std::vector<std::string> ShaderDialect::defined_names() const {
    std::vector<std::string> names = SampleDialect::defined_names();
    std::ranges::copy(f64_dialect_.defined_names(), std::back_inserter(names));
    return names;
}

std::size_t ShaderDialect::f64_routine(const std::string& name, std::span<const Operand> operands,
                                       const Body& body) const {
    if (!f64_routines_.routines_by_key.contains(name)) {
        Recorder recorder(f64_module_, f64_routines_);
        recorder.lanes_vary = false;
        std::vector<Id> arguments;
        for (const Operand& operand : operands) {
            arguments.push_back(recorder.argument(operand.instruction->type, Shape::uniform,
                                                  arguments.empty() ? "a" : "b"));
        }
        give_value(body(arguments));
        const std::size_t place = f64_routines_.routines_by_key[name] = recorder.finish(name);
        f64_module_.routines[place].name = "f64_" + name;
    }
    return f64_routines_.routines_by_key[name];
}

Expression ShaderDialect::call_f64(const std::string& name, std::span<const Operand> operands,
                                   const Body& body) const {
    const std::size_t place = f64_routine(name, operands, body);
    return source::call(f64_dialect_.name_of(f64_module_.routines[place]), operands);
}

Expression ShaderDialect::expression(const Instruction& instruction,
                                     std::span<const Operand> operands) const {
    using enum Primitive;
    const auto which = static_cast<Primitive>(instruction.immediate);
    if (instruction.code != Code::primitive || which == select || which >= high_word ||
        (instruction.type != Type::f64 && operands[0].instruction->type != Type::f64)) {
        return SampleDialect::expression(instruction, operands);
    }
    if (which == convert) {
        const Type from = operands[0].instruction->type;
        return call_f64(from == Type::f64 ? std::string("to_").append(to_string(instruction.type))
                                          : std::string("from_").append(to_string(from)),
                        operands,
                        [&](std::span<const Id> in) { return converted(instruction.type, in[0]); });
    }
    if (which == shift_left) {
        return call_f64("fixed_point", operands, [](std::span<const Id> in) {
            return joined(soft::fixed_point(words(in[0]), Int::from_raw(in[1])));
        });
    }
    if (which == subtract) {
        const std::size_t sum =
            f64_routine("add", operands, [](std::span<const Id> in) { return emulated(add, in); });
        return call_f64("subtract", operands, [&](std::span<const Id> in) {
            const Id opposite = emulated(negate, in.last(1));
            return Tracer::recorder().add(
                {Code::call, Type::f64, Shape::uniform, sum, {in[0], opposite}});
        });
    }
    for (std::size_t own = 0; own < 2 && which == multiply; ++own) {
        if (const std::optional<i32> count = doublings(*operands[1 - own].instruction)) {
            const Instruction integer{Code::constant, Type::i32};
            const Operand by{constant(Type::i32, to_bits(*count)), &integer};
            return call_f64("scale", std::array{operands[own], by}, [](std::span<const Id> in) {
                return joined(soft::scale(words(in[0]), Int::from_raw(in[1])));
            });
        }
    }
    return call_f64(std::string(loops::name_of(which)), operands,
                    [&](std::span<const Id> in) { return emulated(which, in); });
}

}  // namespace noisec::shaders
