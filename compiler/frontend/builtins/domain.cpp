#include <algorithm>
#include <cmath>
#include <string>

#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/builtins/sources.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

constexpr std::array axis_arguments{axis_name(0), axis_name(1), axis_name(2), axis_name(3)};
constexpr std::array<std::string_view, 3> rotation_axes{"z", "x", "y"};

/// The place whose axes are the given axes of `from`.
Place with_axes(const Place& from, std::span<const std::size_t> axes) {
    Place place = from;
    place.dims = axes.size();
    place.period = {};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        place.base.at(axis) = from.base.at(axes[axis]);
        place.period.at(axis) = from.period.at(axes[axis]);
    }
    return place;
}

std::vector<Operand> coordinates_of_at(const Call& call) {
    const Operand& first = call["u"];
    std::vector<Operand> given;
    if (first.value.kind == Value::Kind::vector && !call.has("v") && !call.has("w") &&
        !call.has("t")) {
        for (const Value& component : first.value.items()) {
            given.push_back({component, first.span});
        }
        return given;
    }
    if (!call.has("v")) {
        first.value.checked();
        call.reporter().fail(call.span(), "at needs two to four coordinates, or a vector",
                             "write at(f, u, v) or at(f, u, v, w)");
    }
    given = {first, call["v"]};
    if (call.has("w")) {
        given.push_back(call["w"]);
    }
    if (call.has("t")) {
        if (!call.has("w")) {
            call.reporter().fail(call["t"].span,
                                 "'t' is the fourth coordinate, but there is no third",
                                 "write at(f, u, v, w, t)");
        }
        given.push_back(call["t"]);
    }
    return given;
}

Place at(const Call& call) {
    const std::vector<Operand> given = coordinates_of_at(call);
    std::vector<std::size_t> axes(given.size());
    std::ranges::transform(given, axes.begin(), [](const Operand& operand) {
        return operand.value.bare_axis.value_or(0);
    });
    const bool all_bare = std::ranges::all_of(
        given, [](const Operand& operand) { return operand.value.bare_axis.has_value(); });

    Place place = with_axes(all_bare ? call.place() : call.place().unzoomed(), axes);
    for (std::size_t axis = 0; axis < given.size(); ++axis) {
        if (!given[axis].value.bare_axis) {
            place.base.at(axis) =
                expect_number(call.reporter(), "a coordinate", given[axis]).term.to(Type::f64);
            place.period.at(axis).reset();
        }
    }
    if (call.has("stretch")) {
        place.lod_limit = place.lod_limit * call.number("stretch", Type::f64);
    } else if (!all_bare) {
        place.lose_spacing(SpacingLoss::Cause::at, call.span());
    }
    return place;
}

Place flat(const Call& call) {
    constexpr std::array<std::size_t, 2> ground{0, 2};
    if (const Place& place = call.place();
        place.dims == 4 && place.base[1].varies() && !place.base[2].varies()) {
        call.reporter().warn(
            {call.span(),
             "this map is read along x and z, but only x and y change here, so it gives stripes",
             "put 'flat' outside the 'at' or the 'looped'"});
    }
    return call.place().dims == 2 ? call.place() : with_axes(call.place(), ground);
}

/// One number for each axis, from a vector.
std::vector<Term> per_axis(const Call& call, std::string_view argument) {
    const Operand& given = call[argument];
    const std::size_t dims = call.place().dims;
    if (given.value.checked().items().size() != dims) {
        call.reporter().defer(given.span, std::string(call.name()) + " needs a vec" +
                                              std::to_string(dims) + " in " + std::to_string(dims) +
                                              "D, but this is " + given.value.describe());
    }
    std::vector<Term> parts(dims);
    std::ranges::transform(given.value.items(), parts.begin(),
                           [](const Value& part) { return part.term.to(Type::f64); });
    return parts;
}

Place translate(const Call& call) {
    Place place = call.place().unzoomed();
    const bool by_vector = call["x"].value.kind == Value::Kind::vector && !call.has("y") &&
                           !call.has("z") && !call.has("w");
    const std::vector<Term> vector = by_vector ? per_axis(call, "x") : std::vector<Term>();
    for (std::size_t axis = 0; axis < place.dims; ++axis) {
        if (by_vector || call.has(axis_name(axis))) {
            place.base.at(axis) =
                place.base.at(axis) -
                (by_vector ? vector[axis] : call.number(axis_name(axis), Type::f64));
        }
    }
    return place;
}

Place scale(const Call& call) {
    Place place = call.place().unzoomed();
    const std::vector<Term> by = call["by"].value.kind == Value::Kind::vector
                                     ? per_axis(call, "by")
                                     : std::vector<Term>(place.dims, call.number("by", Type::f64));
    Term least;
    for (std::size_t axis = 0; axis < place.dims; ++axis) {
        const std::string_view name = axis_name(axis);
        const Term factor = by[axis] * call.number(name, Type::f64);
        const Span span = call[call.has(name) ? name : "by"].span;
        if (const auto known = factor.constant();
            known && (*known == 0 || !std::isfinite(*known))) {
            call.reporter().fail(span, "a scale must be finite and not 0");
        }
        place.base.at(axis) = place.base.at(axis) / factor;
        if (std::optional<Term>& period = place.period.at(axis)) {
            if (factor.varies()) {
                call.reporter().defer(span,
                                      "a scale that varies with position cannot repeat, so it "
                                      "cannot be used inside 'tile'");
            }
            period = *period / abs(factor);
        }
        least = axis == 0 ? abs(factor) : min(least, abs(factor));
    }
    if (least.varies()) {
        place.lose_spacing(SpacingLoss::Cause::varying_scale, call.span());
    } else {
        place.lod_limit = place.lod_limit / least;
    }
    return place;
}

Place rotate(const Call& call) {
    Place place = call.place().unzoomed();
    // The plane that turns, from its first axis toward its second.
    const std::size_t from = place.dims == 2 ? 0 : call.option("axis");
    const std::size_t toward = (from + 1) % 3;
    if (place.period.at(from) || place.period.at(toward)) {
        call.reporter().defer(
            call.span(),
            "a rotated field cannot repeat along an axis, so 'rotate' cannot be used inside 'tile'",
            "rotate the tiled field instead: rotate(tile(f, ...), angle)");
    }
    const Term angle = call.number("angle", Type::f64);
    const Term cosine = angle.apply(Op::cos);
    const Term sine = angle.apply(Op::sin);
    const Term u = place.base.at(from);
    const Term v = place.base.at(toward);
    place.base.at(from) = u * cosine + v * sine;
    place.base.at(toward) = v * cosine - u * sine;
    return place;
}

Place reseed(const Call& call) {
    return call.place().reseeded(salt_of(call, "seed"));
}

Place tile(const Call& call) {
    if (std::ranges::none_of(axis_arguments,
                             [&](std::string_view name) { return call.has(name); })) {
        call.reporter().fail(call.span(), "tile needs the length of at least one axis",
                             "write tile(f, x: 256, y: 256)");
    }
    Place place = call.place().unzoomed();
    for (std::size_t axis = 0; axis < place.dims; ++axis) {
        const std::string_view name = axis_name(axis);
        if (!call.has(name)) {
            continue;
        }
        const Term length = call.number(name, Type::f64);
        if (const std::optional<Term>& outer = place.period.at(axis);
            outer && !same(*outer, length) && outer->apply(Op::modulo, length).constant() != 0.0) {
            call.reporter().defer(
                call[name].span,
                quoted(name) + " is already tiled, and this tile does not divide that one",
                "the outer length must be a constant multiple of the inner");
        }
        place.base.at(axis) = place.base.at(axis).apply(Op::modulo, length);
        place.period.at(axis) = length;
    }
    return place;
}

}  // namespace

BuiltinGroup domain_builtins() {
    using namespace argument;
    constexpr auto none = std::nullopt;
    const auto shift = [&](std::string_view axis, std::string_view summary) {
        return optional(axis, Kind::value, 0, none, summary);
    };
    const auto factor = [&](std::string_view axis) {
        return named(optional(axis, Kind::value, 1, none, "A further factor along this axis."));
    };
    const auto length = [&](std::string_view axis) {
        return named(optional(axis, Kind::number, none, positive,
                              "The length of the repeat along this axis."));
    };
    BuiltinArgument salt = seed();
    salt.required = true;
    salt.default_value.reset();
    return {
        {{"at",
          "Domain",
          "Reads a field at other coordinates: in 2D if there are two, in 3D if there are three, "
          "and in 4D if there are four.",
          {field(),
           required("u", "The x at which `f` is read, or a vector of all the coordinates."),
           optional("v", Kind::value, none, none, "The y at which `f` is read."),
           optional("w", Kind::value, none, none, "The z at which `f` is read."),
           optional("t", Kind::value, none, none, "The w at which `f` is read."),
           named(optional("stretch", Kind::number, none, not_negative,
                          "How many times faster these coordinates change than the position does. "
                          "Level of detail needs it to act inside `f`, unless the coordinates are "
                          "plain `x`, `y` and `z`."))}},
         read_at(at),
         false,
         1},
        {{"flat",
          "Domain",
          "Makes a field a map of the ground, which does not change with height. It is `f` in 2D, "
          "and `at(f, x, z)` in 3D.",
          {field()}},
         read_at(flat)},
        {{"translate",
          "Domain",
          "Moves a field's features.",
          {field(), shift("x", "How far along x, or a vector for all axes."),
           shift("y", "How far along y."), shift("z", "How far along z; ignored in 2D."),
           shift("w", "How far along w; only in 4D.")}},
         read_at(translate),
         false,
         1},
        {{"scale",
          "Domain",
          "Enlarges a field's features, about the origin.",
          {field(),
           optional("by", Kind::value, 1, none, "The factor for all axes, or a vector of factors."),
           factor("x"), factor("y"), factor("z"), factor("w")}},
         read_at(scale),
         false,
         1},
        {{"rotate",
          "Domain",
          "Turns a field's features about the origin, from x toward y.",
          {field(), required("angle", "In radians."),
           option("axis", rotation_axes,
                  "In 3D, the axis to turn about, by the right-hand rule.")}},
         read_at(rotate)},
        {{"reseed",
          "Domain",
          "Gives every source in a field another seed. `reseed(f, 0)` is `f`.",
          {field(), salt}},
         read_at(reseed)},
        {{"tile",
          "Domain",
          "Makes a field repeat, without a seam, along the axes named.",
          {field(), length("x"), length("y"), length("z"), length("w")}},
         read_at(tile),
         false,
         1},
    };
}

}  // namespace noisec::sema
