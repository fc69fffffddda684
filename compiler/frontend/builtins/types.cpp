#include <string>

#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/sema/elements.hpp"

namespace noisec::sema {
namespace {

BuiltinEntry conversion(Type type, std::string_view summary) {
    return {{to_string(type), "Types", summary, {argument::required("v")}},
            [type](const Call& call) {
                if (call["v"].value.is_bool()) {
                    return Value::scalar(call["v"].value.term.to(type));
                }
                return componentwise(
                    call.reporter(), call.name(), call.operands(),
                    [&](const Scalars& in) { return Value::scalar(convert(in.values[0], type)); });
            }};
}

Value make_vector(const Call& call) {
    const std::vector<Operand> operands = call.operands();
    Value vector = vector_of(call.reporter(), operands);
    for (std::size_t axis = 0; axis < operands.size(); ++axis) {
        call.lowering().pitfalls.note_mixture(operands[axis], vector.items()[axis]);
    }
    return vector;
}

Value lattice(const Call& call) {
    return componentwise(call.reporter(), call.name(), call.operands(), [](const Scalars& in) {
        return Value::scalar(is_integer(in.common.type) ? in[0].to(Type::u32)
                                                        : in[0].to(Type::f64).apply(Op::lattice));
    });
}

Value bitcast(const Call& call) {
    return componentwise(call.reporter(), call.name(), call.operands(), [&](const Scalars& in) {
        if (in.common.type == Type::f64 && in.common.literal == Literal::none) {
            call.reporter().fail(call["v"].span, "bitcast works on 32 bits, but this is an f64",
                                 "convert it first, with f32(v)");
        }
        return Value::scalar(
            convert(in.values[0], in.common.is_whole() ? Type::u32 : Type::f32).apply(Op::bitcast));
    });
}

Value len(const Call& call) {
    const auto& [value, span] = call["a"];
    if (value.items().empty()) {
        call.reporter().fail(
            span, "len needs an array or a vector, but this is " + value.checked().describe());
    }
    return Value::scalar(call.lowering().number(Type::f64, static_cast<f64>(value.items().size())),
                         Literal::whole);
}

}  // namespace

BuiltinGroup type_builtins() {
    using argument::required;
    return {
        conversion(Type::f32, "The nearest f32; 0 or 1 for a bool."),
        conversion(Type::f64, "The same number as an f64; 0 or 1 for a bool."),
        conversion(Type::i32,
                   "Converts to a signed integer. A u32 wraps around. A float is rounded toward 0 "
                   "and clamped to the range of an i32, and NaN gives 0."),
        conversion(Type::u32, "Converts to an unsigned integer, by the same rules as `i32`."),
        {{"vec2", "Types", "A vector of two numbers.", {required("x"), required("y")}},
         make_vector},
        {{"vec3",
          "Types",
          "A vector of three numbers.",
          {required("x"), required("y"), required("z")}},
         make_vector},
        {{"vec4",
          "Types",
          "A vector of four numbers.",
          {required("x"), required("y"), required("z"), required("w")}},
         make_vector},
        {{"lattice",
          "Types",
          "The number of the cell that `q` lies in, for hashing: `floor(q)` wrapped to a u32, or 0 "
          "if `q` is not finite.",
          {required("q")}},
         lattice},
        {{"bitcast",
          "Types",
          "The bits of an f32 as a u32, or those of an integer as an f32.",
          {required("v")}},
         bitcast},
        {{"len", "Types", "The number of elements of an array or a vector.", {required("a")}}, len},
    };
}

}  // namespace noisec::sema
