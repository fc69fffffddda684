// The built-ins that blend values at the points of a lattice: a field's, or the host's pixels.

#include <cmath>
#include <limits>

#include "compiler/frontend/builtins/field_region.hpp"
#include "compiler/frontend/builtins/registry.hpp"
#include "runtime/graph/input_slots.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

enum class Edge : std::uint8_t { clamp, repeat, mirror, fallback };
constexpr std::array<std::string_view, 4> edge_names{"clamp", "repeat", "mirror", "default"};

Task<Value> interpolate(Call& call) {
    if (!call.has("step") && !call.has("x") && !call.has("y") && !call.has("z")) {
        call.reporter().fail(call.span(), "interpolate needs a step",
                             "write interpolate(f, 4), or interpolate(f, x: 4, y: 8, z: 4)");
    }
    const Place outer = call.place().unzoomed();
    FieldRegion region{region_level(call, Op::interpolate), static_cast<std::uint8_t>(outer.dims),
                       static_cast<std::uint8_t>(call.option("filter"))};
    const FieldOperands at(Op::interpolate, outer.dims);
    std::vector<NodeId> operands(at.values, outer.zoom.id());
    for (std::size_t axis = 0; axis < outer.dims; ++axis) {
        operands[at.position + axis] = outer.base.at(axis).id();
        const std::string_view argument = call.has(axis_name(axis)) ? axis_name(axis) : "step";
        if (!call.has(argument)) {
            continue;
        }
        const Term step = call.number(argument, Type::f64);
        region.axes |= static_cast<std::uint8_t>(1U << axis);
        operands[at.steps + axis] = step.id();
        if (const std::optional<Term>& period = outer.period.at(axis)) {
            const f64 steps = (*period / step).constant().value_or(1);
            if (std::abs(steps - std::round(steps)) > 1e-9 * steps) {
                call.reporter().defer(
                    call[argument].span,
                    "this step does not divide the tile's length, so the field would have a seam");
            }
        }
    }
    const Place inside = body_place(call, outer, region.level);
    const Operand field = co_await call.field(inside);
    co_return add_region(call, Op::interpolate, region, std::move(operands), field,
                         region.filter() == Filter::constant);
}

/// Reads one image or volume.
class PixelSource {
public:
    PixelSource(const Call& call, std::size_t index)
        : call_(call),
          parameter_(call.lowering().parameters[index]),
          index_(index),
          edge_(static_cast<Edge>(call.option("edge"))) {
        call.lowering().spend(call.lowering().parameters.size() / 16);
        const InputSlots slots(call.lowering().parameters);
        first_slot_ =
            std::ranges::find(slots.data(), index, &InputSlots::Data::parameter)->first_slot;
    }

    [[nodiscard]] std::size_t dims() const {
        return static_cast<std::size_t>(parameter_.data_dims());
    }

    /// NaN gives the lower end.
    [[nodiscard]] Term held(Term value) const {
        constexpr f64 largest = std::numeric_limits<f32>::max();
        return clamp(value, std::clamp(parameter_.min, -largest, largest),
                     std::clamp(parameter_.max, -largest, largest));
    }

    [[nodiscard]] Term fallback() const {
        return held(
            call_.lowering().input(Type::f64, input_slot::first_parameter + index_).to(Type::f32));
    }

    [[nodiscard]] Term has_data() const { return input(input_slot::data::size) > 0; }

    /// The pixel at a place whose coordinates are whole.
    [[nodiscard]] Term at(const Place& place) const {
        std::vector<NodeId> indices(max_grid_dims, call_.lowering().number(Type::i32, 0).id());
        Term is_inside = call_.lowering().number(Type::boolean, 1);
        for (std::size_t axis = 0; axis < dims(); ++axis) {
            const Term index = place.base.at(axis) - input(input_slot::data::origin + axis);
            const Term size = input(input_slot::data::size + axis);
            indices[axis] = wrapped(index, size).to(Type::i32).id();
            if (edge_ == Edge::fallback) {
                is_inside = is_inside & ((index > -1) & (index < size));
            }
        }
        GraphBuilder& builder = call_.lowering().builder;
        const Term pixel(builder,
                         builder.add({Op::pixel, Type::f32, first_slot_, std::move(indices)}));
        return select(is_inside & pixel.apply(Op::equal, pixel), held(pixel), fallback());
    }

private:
    [[nodiscard]] Term input(std::size_t slot) const {
        return call_.lowering().input(Type::f64, first_slot_ + slot);
    }

    /// The operation `pixel` does the clamping.
    [[nodiscard]] Term wrapped(Term index, Term size) const {
        if (edge_ == Edge::mirror) {
            const Term period = size * 2;
            const Term phase = index.apply(Op::modulo, period);
            return min(phase, (period - 1) - phase);
        }
        return edge_ == Edge::repeat ? index.apply(Op::modulo, size) : index;
    }

    const Call& call_;
    const Parameter& parameter_;
    std::size_t index_;
    Edge edge_;
    std::size_t first_slot_ = 0;
};

/// It is an `interpolate` with steps of 1, so that a grid reads each pixel once.
Value pixels(const Call& call) {
    const auto& [given, span] = call["data"];
    if (!given.handle || !given.handle->parameter) {
        call.reporter().fail(
            span, "pixels needs an image or a volume, but this is " + given.checked().describe(),
            "declare one, as in 'param mask: image = 0 in [0, 1]'");
    }
    const PixelSource source(call, *given.handle->parameter);
    Place outer = call.place().unzoomed();
    if (source.dims() > outer.dims) {
        call.reporter().defer(span, "a volume has no 2D samples",
                              "ask for 3D samples, or read a slice with at(f, x, y, 0)");
    }
    if (source.dims() < outer.dims) {
        outer.base[1] = outer.base[2];
        outer.period[1] = outer.period[2];
        outer.dims = 2;
    }
    if (std::ranges::any_of(std::span(outer.period).first(outer.dims),
                            [](const auto& period) { return period.has_value(); })) {
        call.reporter().defer(
            call.span(),
            "the host's data would have a seam, so 'pixels' cannot be used inside 'tile'",
            "use it outside 'tile', and repeat it with 'edge: repeat'");
    }
    const FieldRegion region{region_level(call, Op::interpolate),
                             static_cast<std::uint8_t>(outer.dims),
                             static_cast<std::uint8_t>(call.option("filter")),
                             static_cast<std::uint8_t>((1U << outer.dims) - 1)};
    std::vector<NodeId> operands(2 * outer.dims, outer.zoom.id());
    for (std::size_t axis = 0; axis < outer.dims; ++axis) {
        operands[axis] = outer.base.at(axis).id();
    }
    const Value pixel = Value::scalar(source.at(body_place(call, outer, region.level)));
    const Term blend =
        add_region(call, Op::interpolate, region, std::move(operands), {pixel, span}, false).term;
    return Value::scalar(select(source.has_data(), source.held(blend), source.fallback()));
}

}  // namespace

BuiltinGroup lattice_builtins() {
    using namespace argument;
    const auto step = [](std::string_view name, std::string_view summary) {
        return optional(name, Kind::number, std::nullopt, positive, summary);
    };
    const auto own_step = [&](std::string_view axis) {
        return named(step(axis, "The step along this axis, in place of `step`."));
    };
    const BuiltinArgument filter =
        option("filter", filter_names,
               "`linear` blends two points along each axis, `cubic` joins four by a Catmull-Rom "
               "spline, and `constant` takes the one at or below the position.");
    return {
        {{"interpolate",
          "Lattices",
          "Reads a field only at the multiples of a step, and blends the values. An axis with no "
          "step is not interpolated.",
          {field("The field: a number, a vector, or an array of up to 16 numbers."),
           step("step", "The step along every axis."), own_step("x"), own_step("y"), own_step("z"),
           named(filter)}},
         interpolate},
        {{"pixels",
          "Lattices",
          "Reads an image or a volume that the host gives, as an f32. Pixel (i, j) lies at the "
          "position (i, j).",
          {required("data", "A parameter of the type `image` or `volume`."), filter,
           option("edge", edge_names,
                  "What lies beyond the data: the nearest pixel, the data again, its mirror image, "
                  "or the parameter's default.")}},
         pixels},
    };
}

}  // namespace noisec::sema
