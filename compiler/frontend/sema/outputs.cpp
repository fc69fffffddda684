#include "compiler/frontend/sema/outputs.hpp"

#include "compiler/frontend/sema/typing.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// Unlike the language's conversions, it never wraps.
Term saturated(Term value, ValueType type) {
    const Type to = node_type_of(type);
    const Type from = value.type();
    if (is_float(to) || from == Type::boolean) {
        return value.to(to);
    }
    if (type == ValueType::u8 || type == ValueType::u16) {
        const Term held = clamp(value, 0, type == ValueType::u8 ? 0xff : 0xffff);
        // A float converts to an i32 the fastest.
        return (is_float(from) ? held.to(Type::i32) : held).to(to);
    }
    if (is_float(from) || from == to) {
        return value.to(to);
    }
    return (from == Type::i32 ? max(value, 0) : min(value, 0x7fffffff)).to(to);
}

}  // namespace

ValueType output_type(Reporter& reporter, Span written) {
    std::vector<std::string_view> names;
    for (const ValueType type : {ValueType::u8, ValueType::u16, ValueType::i32, ValueType::u32,
                                 ValueType::f32, ValueType::f64}) {
        if (written.text() == to_string(type)) {
            return type;
        }
        names.push_back(to_string(type));
    }
    const bool is_vector = written.text().starts_with("vec");
    reporter.error(
        {written, "an output cannot have the type " + quoted(written.text()),
         (is_vector ? "a vector needs no type, but that of its components may be " : "it may be ") +
             listed(names, "or")});
    return ValueType::f32;
}

Root output_root(Lowering& lowering, const Operand& given, std::optional<ValueType> type) {
    const Value& value = given.value;
    std::vector<NodeId> nodes;
    if (value.handle && !value.handle->parameter) {
        if (type) {
            lowering.reporter.fail(given.span,
                                   "a scatter is a set of points, so its output has no type");
        }
        nodes = value.handle->scatter;
    } else {
        if (value.checked().kind == Value::Kind::array) {
            lowering.reporter.fail(
                given.span,
                "an output must be a number or a vector, but this is " + value.describe(),
                "pick one element, as in a[0]");
        }
        if (value.items().size() > max_grid_dims) {
            lowering.reporter.fail(
                given.span,
                "an output has at most three components, but this is " + value.describe(),
                "make two outputs, as of v.xyz and v.w");
        }
        for (const Value& part :
             value.kind == Value::Kind::vector ? value.items() : std::span(&value, 1)) {
            if (!type) {
                lowering.pitfalls.note_output(part, given.span);
            }
            nodes.push_back(saturated(part.term, type.value_or(ValueType::f32)).id());
        }
    }
    return {nodes[0], {}, {nodes.begin() + 1, nodes.end()}};
}

}  // namespace noisec::sema
