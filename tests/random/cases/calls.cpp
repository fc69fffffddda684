#include <algorithm>
#include <utility>

#include "runtime/support/words.hpp"
#include "tests/random/cases/numbers.hpp"
#include "tests/random/cases/writer.hpp"

// The table of built-ins gives each call its arguments. Only what it does not say is listed here,
// so a new function of numbers needs nothing.
namespace noisec::test {
namespace {

using Kind = BuiltinArgument::Kind;

/// See worlds.cpp and derivatives.cpp.
bool has_own_writer(const Builtin& builtin) {
    return is_among(builtin.name,
                    {"interpolate", "over_cells", "surface", "pixels", "scatter", "gradient"});
}

bool is_source(const Builtin& builtin) {
    return is_among(builtin.group, {"Sources", "Worley", "Warps"});
}

bool works_in(const Builtin& builtin, int dims) {
    return dims < 4 || !is_among(builtin.name, {"simplex_smooth", "value_cubic"});
}

bool is_fractal(const Builtin& builtin) {
    return builtin.group == "Fractals" && builtin.name != "detail";
}

/// How often an argument is given, in percent.
int share_of(const BuiltinArgument& formal) {
    // With a wavelength, level of detail would never come from a bare source.
    return formal.name == "frequency"                      ? 85
           : is_among(formal.name, {"wavelength", "mean"}) ? 20
                                                           : 45;
}

/// Whether it gives its field, of whatever sort, as read elsewhere.
bool moves_field(const Builtin& builtin) {
    return builtin.group == "Domain" || builtin.name == "warp";
}

bool gives_position(const Builtin& builtin) {
    return is_among(builtin.name, {"cell_center", "warp_offset"});
}

bool is_componentwise(const Builtin& builtin) {
    return (is_among(builtin.group, {"Math", "Shaping", "Types"}) || builtin.name == "detail") &&
           !is_among(builtin.name, {"spline", "within", "length", "dot", "cross", "xor", "vec2",
                                    "vec3", "vec4", "len"});
}

bool gives(const Builtin& builtin, Sort sort) {
    switch (sort) {
        case Sort::number: return !is_among(builtin.name, {"vec2", "vec3", "vec4", "cross"});
        case Sort::integer:
            return is_among(builtin.name,
                            {"abs", "min", "max", "floor", "ceil", "round", "div", "mod", "sign",
                             "clamp", "xor", "i32", "u32", "lattice", "bitcast", "len", "cell_id"});
        case Sort::boolean: return builtin.name == "xor";
        case Sort::vec2: return is_componentwise(builtin) || builtin.name == "vec2";
        case Sort::vec3:
            return is_componentwise(builtin) || is_among(builtin.name, {"vec3", "cross"});
        case Sort::vec4: return is_componentwise(builtin) || builtin.name == "vec4";
        default: return false;
    }
}

template <class Test>
std::vector<const Builtin*> builtins_where(Test test) {
    std::vector<const Builtin*> found;
    for (const Builtin& builtin : builtins()) {
        if (!has_own_writer(builtin) && test(builtin)) {
            found.push_back(&builtin);
        }
    }
    return found;
}

}  // namespace

bool Writer::can_call(const Builtin& builtin, Sort sort, const Place& place) const {
    const bool needs_position =
        is_source(builtin) || moves_field(builtin) || builtin.group == "Fractals";
    // Only sources vary within a tile.
    const bool needs_source = is_source(builtin) || builtin.name == "tile";
    if ((needs_position && place.is_uniform) || (needs_source && sources_left_ <= 0) ||
        !works_in(builtin, place.dims) ||
        (place.is_tiled && is_among(builtin.name, {"tile", "rotate"}))) {
        return false;
    }
    return moves_field(builtin) || gives(builtin, sort) ||
           (gives_position(builtin) && sort == place.position());
}

std::optional<Phrase> Writer::any_call(Sort sort, const Place& place) {
    if (!place.is_uniform && sources_left_ > 0 && dice_.percent(8)) {
        return at(sort, place, dice_.from(2, 3));
    }
    // Functions of numbers are many, but those of fields have more that can go wrong.
    const bool wants_field = dice_.percent(sources_left_ > 0 ? 50 : 12);
    const auto fitting = builtins_where([&](const Builtin& builtin) {
        return can_call(builtin, sort, place) &&
               (builtin.arguments[0].kind == Kind::field) == wants_field;
    });
    return fitting.empty() ? std::nullopt : std::optional(call(*dice_.pick(fitting), sort, place));
}

/// A source, or a fractal of a bare one, which is what level of detail and fusion act on.
Phrase Writer::noise(const Place& place) {
    static const auto sources = builtins_where(
        [](const Builtin& builtin) { return is_source(builtin) && !moves_field(builtin); });
    static const auto fractals =
        builtins_where([](const Builtin& builtin) { return builtin.group == "Fractals"; });
    if (usual_source_ == nullptr || dice_.percent(recipe_.sources > 3 ? 100 : 25)) {
        usual_source_ = dice_.pick(sources);
    }
    while (!works_in(*usual_source_, place.dims)) {
        usual_source_ = dice_.pick(sources);
    }
    if (dice_.percent(70)) {
        return call(*usual_source_, Sort::number, place.deeper());
    }
    const Builtin& fractal = *dice_.pick(fractals);
    Phrase phrase{Sort::number,
                  std::string(fractal.name).append("(@)"),
                  {call(*usual_source_, Sort::number, place.deeper())}};
    Builtin settings = fractal;
    settings.arguments.erase(settings.arguments.begin());
    std::ranges::move(arguments(settings, Sort::number, place.deeper()),
                      std::back_inserter(phrase.parts));
    return phrase;
}

Phrase Writer::call(const Builtin& builtin, Sort sort, const Place& place) {
    if (is_source(builtin)) {
        --sources_left_;
        ++varying_leaves_;
    }
    if (std::optional<Phrase> phrase = irregular_call(builtin, sort, place)) {
        return std::move(*phrase);
    }
    Phrase phrase{sort, std::string(builtin.name).append("(@)"), arguments(builtin, sort, place)};
    if (gives_position(builtin) && sort == Sort::number) {
        phrase.form.append(".").append(axis_name(dice_.from(0, place.dims - 1)).form);
    }
    return phrase;
}

std::optional<Phrase> Writer::irregular_call(const Builtin& builtin, Sort sort,
                                             const Place& place) {
    const auto with = [&](const char* form) {
        return expand(sort, std::string(builtin.name).append(form), place);
    };
    const std::string_view name = builtin.name;
    if (name == "at") {
        return at(sort, place, dice_.from(2, 3));
    }
    if (name == "spline") {
        return spline(place);
    }
    if (name == "within") {
        const std::vector values{any_number(dice_, 0), any_number(dice_, recipe_.extremes)};
        const auto [least, most] = std::ranges::minmax(values);
        return Phrase{
            sort, "within($, $, $)", {parameter(sort, "", values), literal(least), literal(most)}};
    }
    if (is_among(name, {"f32", "f64", "i32", "u32", "lattice"}) && !is_vector(sort)) {
        return with(dice_.pick({"($n)", "($n)", "($i)", name == "lattice" ? "($n)" : "($b)"}));
    }
    if (name == "bitcast") {
        return with(is_vector(sort) ? "(f32($s))" : sort == Sort::integer ? "(f32($n))" : "($i)");
    }
    if (name == "xor") {
        return with(sort == Sort::boolean ? "($b, $b)" : "($i, $i)");
    }
    if (is_among(name, {"min", "max"}) && dice_.percent(30)) {
        return with("($s, $s, $s)");
    }
    if (name == "dot") {
        return with(dice_.pick({"($2, $2)", "($3, $3)", "($4, $4)"}));
    }
    if (is_among(name, {"len", "length"})) {
        return with(name == "len" && dice_.percent(50) ? "($a)" : "($v)");
    }
    return std::nullopt;
}

std::vector<Phrase> Writer::arguments(const Builtin& builtin, Sort sort, const Place& place) {
    std::vector<Phrase> given;
    const bool takes_vector =
        is_among(builtin.name, {"translate", "scale"}) && !place.is_tiled && dice_.percent(20);
    for (const BuiltinArgument& formal : builtin.arguments) {
        if (formal.required) {
            given.push_back(argument(builtin, formal, sort, place));
        } else if (takes_vector) {
            given.push_back({Sort::none,
                             "$ + $",
                             {expression(place.position(), place), unchecked(place.deeper())}});
            break;
        } else if ((formal.name != "amplitudes" && dice_.percent(share_of(formal))) ||
                   (builtin.name == "tile" && given.size() == 1 && formal.name == "y")) {
            given.push_back(labelled(formal.name, argument(builtin, formal, sort, place)));
        }
    }
    if (is_fractal(builtin) && dice_.percent(15)) {
        add_amplitudes(given, place);
    }
    return given;
}

void Writer::add_amplitudes(std::vector<Phrase>& given, const Place& place) {
    Phrase factors{Sort::none, "amplitudes: [@]"};
    factors.parts.resize(dice_.pick({1U, 2U, 3U, 3U, 4U}));
    for (Phrase& factor : factors.parts) {
        factor = dice_.percent(25) ? literal(0)
                                   : among({any_number(dice_, recipe_.extremes), 0, 1},
                                           Sort::number, place.shallow());
    }
    // There may be no more octaves than factors.
    const auto count = static_cast<double>(factors.parts.size());
    for (Phrase& argument : given) {
        if (argument.form.starts_with("octaves:")) {
            argument = labelled("octaves", fixed_or_set({count, 1}, Sort::integer));
        }
    }
    given.push_back(std::move(factors));
}

Phrase Writer::argument(const Builtin& builtin, const BuiltinArgument& formal, Sort sort,
                        const Place& place) {
    if (formal.kind == Kind::option) {
        return {Sort::none, std::string(dice_.pick(formal.options))};
    }
    if (formal.kind == Kind::field) {
        Place inside = place;
        inside.is_tiled |= builtin.name == "tile";
        inside.dims = builtin.name == "flat" ? 2 : place.dims;
        return expression(sort, inside);
    }
    if (formal.name == "rank") {
        return {Sort::none, std::to_string(dice_.from(1, 4))};
    }
    if (formal.range) {
        return ranged(formal, place);
    }
    if (builtin.name == "scale") {
        const double factor = any_number(dice_, recipe_.extremes / 2);
        return factor != 0 ? literal(factor)
                           : unchecked(place.is_tiled ? place.deeper().uniform() : place.deeper());
    }
    if (formal.name == "enabled") {
        return expression(Sort::boolean, place);
    }
    if (builtin.name == "cross") {
        return expression(Sort::vec3, place);
    }
    if (moves_field(builtin) && dice_.percent(50)) {
        return constant(Sort::number);
    }
    const bool is_first = &formal == builtin.arguments.data();
    const bool follows_result =
        is_componentwise(builtin) && (!is_vector(sort) || is_first || dice_.percent(50));
    return expression(follows_result ? sort : Sort::number, place);
}

Phrase Writer::ranged(const BuiltinArgument& formal, const Place& place) {
    const Sort sort = formal.kind == Kind::integer ? Sort::integer : Sort::number;
    const Place inner = formal.kind == Kind::value ? place.deeper() : place.deeper().uniform();
    if (formal.name == "seed" && place.site_dims != 0 && dice_.percent(50)) {
        return {sort, "site_id"};
    }
    std::vector<double> values(3);
    for (double& value : values) {
        value = number_for(dice_, formal, recipe_.extremes);
    }
    return among(values, sort, inner);
}

/// Mostly one of `values`, or a number between them.
Phrase Writer::among(const std::vector<double>& values, Sort sort, const Place& place) {
    const auto [least, most] = std::ranges::minmax(values);
    // Depth alone would not end it, since a leaf may be a source, which has such arguments.
    const int if_room = place.depth >= -2 ? 1 : 0;
    switch (dice_.weighted({65, 22, 10 * if_room, recipe_.extremes / 5 * if_room})) {
        case 0: return literal(values[0], sort);
        case 1: return parameter(sort, sort == Sort::integer && most < 0x1p31 ? "i32" : "", values);
        case 2:
            return {sort,
                    "clamp(f64($), $, $)",
                    {expression(sort, place), literal(least), literal(most)}};
        default: return unchecked(place);
    }
}

/// Any number at all. What depends on the seed is known to neither the compiler nor the fill, so it
/// reaches the kernels whatever the range of its argument.
Phrase Writer::unchecked(const Place& place) {
    return expand(Sort::number, "(f32(seed) * 0 + $n)", place);
}

Phrase Writer::at(Sort sort, const Place& place, int dims) {
    enum Coordinates : std::uint8_t { bare, one_axis_each, any, vector };
    const int kind = dice_.weighted({2, place.is_tiled ? 0 : 4, 3, 1});
    const Place inside = place.in_dims(dims);
    Phrase phrase{sort, "at(@)", {expression(sort, inside)}};
    // Any expression might be in 4D in turn, and so on without end.
    const Place outside = dims == 4 ? place.deeper() : place;
    if (kind == vector) {
        phrase.parts.push_back(expression(inside.position(), outside));
    }
    for (int axis = 0; kind != vector && axis < inside.dims; ++axis) {
        if (kind == bare) {
            phrase.parts.push_back(axis_name(dice_.from(0, place.dims - 1)));
        } else if (kind == one_axis_each && axis < place.dims) {
            // Samples still share work, but their positions may turn back, leap or be NaN.
            phrase.parts.push_back(
                {Sort::number,
                 dice_.pick({"($ + $)", "($ * $)", "abs($ - $)", "($ % $)", "(1 / $ + $)",
                             "(sin($) * $)", "(sqrt($) + $)", "min($, $)", "f32($ * $)"}),
                 {axis_name(axis), constant(Sort::number)}});
        } else {
            phrase.parts.push_back(kind == any ? expression(Sort::number, outside)
                                               : constant(Sort::number));
        }
    }
    if (dice_.percent(25)) {
        const Builtin& row = *std::ranges::find(builtins(), "at", &Builtin::name);
        phrase.parts.push_back(labelled("stretch", ranged(row.arguments.back(), place)));
    }
    return phrase;
}

Phrase Writer::spline(const Place& place) {
    // Knots that are not constants need not increase.
    std::set<double> knots{-0.4, dice_.pick({0.0, 0.5, 30.0})};
    for (int more = dice_.from(0, 2); more > 0; --more) {
        knots.insert(any_number(dice_, recipe_.extremes));
    }
    Phrase at_knots{Sort::none, "knots: [@]"};
    Phrase values{Sort::none, "values: [@]"};
    Phrase slopes{Sort::none, "slopes: [@]"};
    for (const double knot : knots) {
        at_knots.parts.push_back(dice_.percent(10) ? any_parameter(Sort::number) : literal(knot));
        values.parts.push_back(expand(Sort::number, dice_.pick({"$n", "$k"}), place));
        slopes.parts.push_back(dice_.percent(15) ? leaf(Sort::number, place)
                                                 : literal(any_number(dice_, recipe_.extremes)));
    }
    Phrase phrase{Sort::number, "spline(@)", {expression(Sort::number, place), at_knots, values}};
    if (dice_.percent(40)) {
        phrase.parts.push_back(slopes);
    }
    return phrase;
}

}  // namespace noisec::test
