#include <cmath>

#include "compiler/frontend/builtins/field_region.hpp"
#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/sema/typing.hpp"
#include "runtime/graph/loop_builder.hpp"

namespace noisec::sema {
namespace {

/// For a count of heights that the ranges of parameters do not bound.
constexpr f64 usual_heights = 1024;

/// The 3D place at `height` above the caller's, which is a map's.
Place above(const Call& call, Term height, std::uint8_t level) {
    Place place = call.place().unzoomed();
    place.base[2] = place.base.at(place.dims - 1);
    place.period[2] = place.period.at(place.dims - 1);
    place.base[1] = height;
    place.period[1].reset();
    place.dims = 3;
    place.loop_depth = level + 1U;
    return place;
}

Term is_solid(const Call& call, const Operand& field) {
    if (field.value.checked().is_bool()) {
        return field.value.term;
    }
    // The maximum changes no answer, but lets a tile skip noise that cannot lift the sum above 0.
    return max(expect_number(call.reporter(), call.describe("f"), field).term, 0) > 0;
}

/// How many heights there are from the top to the bottom, both included, as an i32 with a known
/// bound.
Term count_heights(const Call& call, Term top, Term bottom, Term step) {
    const Span span = call["top"].span;
    const Term depth = top - bottom;
    call.require({depth.id(), 0, argument::largest, false, "'top' less 'bottom' of surface"}, span);
    const Term count = 1 - floor(-depth / step);
    f64 most = greatest_value(call, count);
    if (!(most <= max_descent)) {
        most = count.constant() ? max_descent : usual_heights;
        const std::string unless = count.constant() ? "" : "unless parameters' ranges bound it, ";
        call.require(
            {count.id(), 1, most, false, unless + "the number of heights that surface reads"},
            span);
    }
    return clamp(count.to(Type::i32), 0, std::max(most, 0.0));
}

Task<Value> surface(Call& call) {
    GraphBuilder& builder = call.lowering().builder;
    const Term top = call.number("top", Type::f64);
    const Term bottom = call.number("bottom", Type::f64);
    const Term step = call.number("step", Type::f64);
    const Term bisections = clamp(call.number("refine", Type::i32), 0, max_octaves);
    const Term count = count_heights(call, top, bottom, step);
    const FieldRegion region{region_level(call, Op::descend)};

    // The last step may be a short one. Where it is not, the plain height keeps the body simpler.
    const Term overshoots = top - step * (count - 1).to(Type::f64) < bottom;
    const auto held = [&](Term height) {
        return overshoots.constant() == 0.0 ? height : max(height, bottom);
    };
    const Place going_down =
        above(call, held(region_argument(call, Op::position, region.level, 0)), region.level);
    const Operand field = co_await call.field(going_down);
    const NodeId descent =
        builder.add({Op::descend,
                     Type::i32,
                     region.pack(),
                     {count.id(), top.id(), step.id(), is_solid(call, field).id()}});
    const Term found(builder, builder.add({Op::result, Type::i32, 0, {descent}}));
    call.note_detail(Detail::Kind::surface, found, count, count);

    Term height = held(top - step * found.to(Type::f64));
    if (bisections.constant() != 0.0) {
        LoopBuilder loop(builder, region.level);
        const Term solid = loop.carry(height);
        // At the top there is no height above, so both ends are the top.
        const Term empty = loop.carry(top - step * max(found - 1, 0).to(Type::f64));
        const Term middle = (solid + empty) * 0.5;
        const Place between = above(call, middle, region.level);
        const Operand there = co_await call.field(between);
        const Term is_below = is_solid(call, there);

        loop.hand_on(solid, select(is_below, middle, solid));
        loop.hand_on(empty, select(is_below, empty, middle));
        height = loop.last(solid, bisections);
    }
    co_return Value::scalar(select(found < count, clamp(height, bottom, top), bottom));
}

}  // namespace

BuiltinGroup surface_builtins() {
    using namespace argument;
    const auto height = [](std::string_view name, std::string_view summary) {
        BuiltinArgument own = named(optional(name, Kind::number, std::nullopt, finite, summary));
        own.required = true;
        return own;
    };
    return {
        {{"surface",
          "Domain",
          "A map of the ground's height, as an f64: the first y, going down, at which a 3D field "
          "is above 0 or is true.",
          {field("The density."), height("top", "The first height that is read."),
           height("bottom", "The last height that is read, and the result where nothing is found."),
           named(optional("step", Kind::number, 1, positive,
                          "The distance from one height to the next.")),
           named(optional("refine", Kind::integer, 0, Range{0, max_octaves},
                          "How often the step above the height found is then halved, to come "
                          "closer to the surface."))}},
         surface},
    };
}

}  // namespace noisec::sema
