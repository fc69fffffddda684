#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/derivatives/differentiator.hpp"
#include "compiler/frontend/sema/typing.hpp"

namespace noisec::sema {
namespace {

/// The same place, with coordinates that nothing else shares. Without that, x and y would be one
/// node in `at(gradient(f), x, x)`, and folded away in `at(gradient(f), 3, 4)`.
Place with_variables(GraphBuilder& builder, Place place) {
    for (std::size_t axis = 0; axis < place.dims; ++axis) {
        const Bits name = place.gradient_depth * max_source_dims + axis;
        Term& base = place.base.at(axis);
        base = Term(builder, builder.add({Op::variable, Type::f64, name, {base.id()}}));
    }
    ++place.gradient_depth;
    return place;
}

Value slopes_of(const Call& call, const Place& inside, const Operand& field) {
    Lowering& lowering = call.lowering();
    if (field.value.checked().kind == Value::Kind::vector) {
        call.reporter().fail(field.span,
                             "gradient needs one number, but this is " + field.value.describe(),
                             "take the gradient of each component, as in gradient(v.x)");
    }
    const Value& number = expect_number(call.reporter(), call.describe("f"), field);
    const Term value = convert(number, Common::of(number).as_float().type);

    std::vector<derivatives::Seed> seeds(inside.dims);
    for (std::size_t axis = 0; axis < inside.dims; ++axis) {
        seeds[axis].node = inside.base.at(axis).id();
        seeds[axis].slopes.at(axis) = derivatives::Slope(1 / inside.zoom);
    }
    derivatives::Slopes slopes;
    try {
        derivatives::Differentiator all(lowering.builder,
                                        [&](std::size_t work) { lowering.spend(3 * work); });
        slopes = all.slopes(std::array{value.id()}, seeds)[0];
        for (const auto [slope, from] : all.derived()) {
            lowering.derived.emplace_back(slope, from);
        }
    } catch (const derivatives::Refused& refused) {
        call.reporter().fail(call.span(), refused.what());
    }
    if (value.varies() && derivatives::are_zero(slopes)) {
        call.reporter().warn(
            {field.span, "this changes only in steps, so its gradient is 0 everywhere",
             "take the gradient of a smooth field; for a surface, of its density"});
    }

    std::vector<Term> components(inside.dims);
    for (std::size_t axis = 0; axis < inside.dims; ++axis) {
        components[axis] = slopes.at(axis).term(value);
    }
    return Value::vector(components);
}

Task<Value> gradient(Call& call) {
    const Place inside = with_variables(call.lowering().builder, call.place());
    const Operand field = co_await call.field(inside);
    co_return slopes_of(call, inside, field);
}

}  // namespace

BuiltinGroup gradient_builtins() {
    return {{{"gradient",
              "Derivatives",
              "The vector of a field's derivatives along each axis, which points uphill. It is "
              "exact, and needs no step.",
              {argument::field("The field, which is one number.")}},
             gradient}};
}

}  // namespace noisec::sema
