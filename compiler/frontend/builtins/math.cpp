#include <string>

#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/sema/operators.hpp"

namespace noisec::sema {
namespace {

using Formula = std::function<Value(const Scalars&)>;

BuiltinEntry each(std::string_view name, std::string_view summary,
                  std::initializer_list<std::string_view> names, Formula formula) {
    Builtin row{name, "Math", summary, {}};
    for (const std::string_view argument_name : names) {
        row.arguments.push_back(argument::required(argument_name));
    }
    return {std::move(row), [compute = std::move(formula)](const Call& call) {
                return componentwise(call.reporter(), call.name(), call.operands(), compute);
            }};
}

/// With more than two numbers, it applies `op` from the left.
Formula on_numbers(Op op) {
    return [op](const Scalars& in) {
        Term result = in.values.size() == 1 ? in[0].apply(op) : in[0];
        for (std::size_t i = 1; i < in.values.size(); ++i) {
            result = result.apply(op, in[i]);
        }
        return in.result(result);
    };
}

BuiltinEntry of_any_number(BuiltinEntry entry) {
    entry.takes_more = true;
    return entry;
}

Formula on_float(Term (*function)(Term)) {
    return [function](const Scalars& in) {
        const Scalars floats = in.as_floats();
        return floats.result(function(floats[0]));
    };
}

Term tangent(Term angle) {
    const Term sine = angle.apply(Op::sin);
    return sine / angle.apply(Op::cos);
}

/// The third side of a right triangle whose hypotenuse is 1. Near ±1, `1 - v * v` would lose
/// digits.
Term other_leg(Term v) {
    const Term below = 1 - v;
    return (below * (v + 1)).apply(Op::sqrt);
}

Formula on_floats(Op op) {
    return [op](const Scalars& in) { return on_numbers(op)(in.as_floats()); };
}

Value whole_result(const Scalars& in, Term term) {
    return Value::scalar(term, in.common.literal == Literal::none ? Literal::none : Literal::whole);
}

/// Integers are whole already.
Formula to_whole(Term (*rounded)(Term)) {
    return [rounded](const Scalars& in) {
        return whole_result(in, is_integer(in.common.type) ? in[0] : rounded(in[0]));
    };
}

Value divide_down(const Scalars& in) {
    const Term quotient = in[0].apply(Op::floor_divide, in[1]);
    const bool as_integers = in.common.literal == Literal::whole;
    return whole_result(
        in, as_integers ? select(in[1].apply(Op::equal, 0), quotient.like(0), quotient) : quotient);
}

Value sign(const Scalars& in) {
    const Term v = in[0];
    return whole_result(in, select(v > 0, v.like(1), select(v < 0, v.like(-1), v.like(0))));
}

Value dot(const Call& call, const Operand& a, const Operand& b) {
    Value products =
        componentwise(call.reporter(), call.name(), std::array{a, b}, on_numbers(Op::multiply));
    if (products.kind == Value::Kind::scalar) {
        return products;
    }
    Value sum = products.items()[0];
    for (const Value& product : products.items().subspan(1)) {
        sum = apply_binary(call.reporter(), "+", {sum, a.span}, {product, b.span});
    }
    return sum;
}

Value length(const Call& call) {
    const Operand& given = call["v"];
    const Operand floats{
        componentwise(call.reporter(), call.name(), {&given, 1},
                      [](const Scalars& in) { return in.as_floats().result(in.as_floats()[0]); }),
        given.span};
    const Value square = dot(call, floats, floats);
    return Value::scalar(square.term.apply(Op::sqrt), square.literal);
}

Value normalize(const Call& call) {
    Value size = length(call);
    size.term = select(size.term.apply(Op::equal, 0), size.term.like(1), size.term);
    return apply_binary(call.reporter(), "/", call["v"], {size, call.span()});
}

Value cross(const Call& call) {
    const Operand& a = call["a"];
    const Operand& b = call["b"];
    for (const Operand* side : {&a, &b}) {
        const Value& value = side->value.checked();
        const std::string problem = "cross needs two vec3s, but this is " + value.describe();
        if (value.kind != Value::Kind::vector) {
            call.reporter().fail(side->span, problem);
        }
        if (value.items().size() != 3) {
            call.reporter().defer(side->span, problem, "'p' is a vec2 in 2D and a vec3 in 3D");
        }
    }
    const auto product = [&](std::size_t i, std::size_t j) {
        return Operand{apply_binary(call.reporter(), "*", {a.value.items()[i], a.span},
                                    {b.value.items()[j], b.span}),
                       call.span()};
    };
    const auto area = [&](std::size_t i, std::size_t j) {
        const Operand forward = product(i, j);
        return apply_binary(call.reporter(), "-", forward, product(j, i));
    };
    return Value::of(Value::Kind::vector, {area(1, 2), area(2, 0), area(0, 1)});
}

BuiltinEntry as_operator(std::string_view name, std::string_view op, std::string_view summary) {
    return {
        {name, "Math", summary, {argument::required("a"), argument::required("b")}},
        [op](const Call& call) { return apply_binary(call.reporter(), op, call["a"], call["b"]); }};
}

}  // namespace

BuiltinGroup math_builtins() {
    using argument::required;
    return {
        each("abs", "The size of `v`, without its sign.", {"v"}, on_numbers(Op::abs)),
        of_any_number(each(
            "min",
            "The smaller: `if a < b then a else b`. More values may follow, as in `min(a, b, c)`.",
            {"a", "b"}, on_numbers(Op::min))),
        of_any_number(each(
            "max",
            "The larger: `if a > b then a else b`. More values may follow, as in `max(a, b, c)`.",
            {"a", "b"}, on_numbers(Op::max))),
        each("floor", "The greatest whole number that is not above `v`.", {"v"},
             to_whole([](Term v) { return floor(v); })),
        each("ceil", "The least whole number that is not below `v`.", {"v"},
             to_whole([](Term v) { return floor(v.apply(Op::negate)).apply(Op::negate); })),
        each("round", "The nearest whole number; halves go away from 0.", {"v"},
             to_whole([](Term v) { return v.apply(Op::round); })),
        each("fract", "The fractional part, `mod(v, 1)`, which lies in [0, 1).", {"v"},
             [](const Scalars& in) { return in.result(in[0].apply(Op::modulo, 1)); }),
        each("div", "`floor(a / b)`, in the type of `a` and `b`. For integers, `b == 0` gives 0.",
             {"a", "b"}, divide_down),
        as_operator("mod", "%",
                    "The same as `a % b`: the remainder `a - div(a, b) * b`, which has the sign of "
                    "`b` and a smaller size. For integers, `b == 0` gives 0."),
        each("sign", "-1 for a negative number, 1 for a positive one, and 0 for 0 or NaN.", {"v"},
             sign),
        each("sqrt", "The square root, correctly rounded.", {"v"}, on_floats(Op::sqrt)),
        each("pow", "`a` to the power `b`.", {"a", "b"}, on_floats(Op::pow)),
        each("exp", "e to the power `v`.", {"v"}, on_floats(Op::exp)),
        each("exp2", "2 to the power `v`, which is exact for whole numbers.", {"v"},
             on_float([](Term v) { return v.like(2).apply(Op::pow, v); })),
        each("log", "The natural logarithm.", {"v"}, on_floats(Op::log)),
        each("log2", "The logarithm to base 2, which is exact for powers of 2.", {"v"},
             on_floats(Op::log2)),
        each("sin", "The sine of `v` radians.", {"v"}, on_floats(Op::sin)),
        each("cos", "The cosine of `v` radians.", {"v"}, on_floats(Op::cos)),
        each("tan", "The tangent of `v` radians: `sin(v) / cos(v)`.", {"v"}, on_float(tangent)),
        each("asin",
             "The angle in [-pi / 2, pi / 2] whose sine is `v`; NaN if `v` is outside [-1, 1].",
             {"v"}, on_float([](Term v) { return v.apply(Op::atan2, other_leg(v)); })),
        each("acos", "The angle in [0, pi] whose cosine is `v`; NaN if `v` is outside [-1, 1].",
             {"v"}, on_float([](Term v) { return other_leg(v).apply(Op::atan2, v); })),
        each("atan2", "The angle from the x axis to (x, y), in [-pi, pi].", {"y", "x"},
             on_floats(Op::atan2)),
        each("tanh", "The hyperbolic tangent, which squeezes any number smoothly into [-1, 1].",
             {"v"}, on_floats(Op::tanh)),
        {{"length", "Math", "The length of a vector: `sqrt(dot(v, v))`.", {required("v")}}, length},
        {{"normalize",
          "Math",
          "The vector of length 1 that points along `v`: `v / length(v)`, or `v` itself if that "
          "length is 0.",
          {required("v")}},
         normalize},
        {{"dot",
          "Math",
          "The sum of the products of two vectors' components, added in the order x, y, z, w.",
          {required("a"), required("b")}},
         [](const Call& call) { return dot(call, call["a"], call["b"]); }},
        {{"cross",
          "Math",
          "The cross product of two vec3s, which is at right angles to both.",
          {required("a"), required("b")}},
         cross},
        as_operator("xor", "xor", "Exclusive or, of two integers or two bools."),
    };
}

}  // namespace noisec::sema
