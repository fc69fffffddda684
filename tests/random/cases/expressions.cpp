#include <algorithm>
#include <utility>

#include "tests/random/cases/numbers.hpp"
#include "tests/random/cases/writer.hpp"

namespace noisec::test {

Sort Writer::any_sort() {
    return static_cast<Sort>(dice_.weighted({0, 24, 6, 4, 2, 2, 1, 2}));
}

Phrase Writer::expression(Sort sort, const Place& place) {
    if (place.site_dims != 0 && place.depth >= -1 && dice_.percent(30)) {
        return site(sort, place);
    }
    if (!place.is_uniform && place.depth >= 0) {
        if (std::optional<Phrase> made = by_recipe(sort, place)) {
            return std::move(*made);
        }
    }
    if (place.depth <= 0) {
        return leaf(sort, place);
    }
    const Place inner = place.deeper();
    if (dice_.percent(recipe_.choices)) {
        return choice(sort, inner);
    }
    const int if_field = sort == Sort::number && !place.is_uniform ? 1 : 0;
    std::optional<Phrase> made;
    switch (dice_.weighted({50, 100, 15, 20, 10, 8 * if_field, 4 * if_field})) {
        case 0: return operation(sort, inner);
        case 1: made = any_call(sort, inner); break;
        case 2: return element(sort, inner);
        case 3: made = reference(sort, place); break;
        case 4: return leaf(sort, place);
        case 5: return stack(inner);
        default: return from_standard_module(inner);
    }
    return made ? std::move(*made) : operation(sort, inner);
}

/// Sometimes one of the constructs whose shares the recipe sets.
std::optional<Phrase> Writer::by_recipe(Sort sort, const Place& place) {
    if (dice_.percent(recipe_.gradients)) {
        if (std::optional<Phrase> made = gradient(sort, place)) {
            return made;
        }
    }
    if (place.dims == 4) {
        return std::nullopt;
    }
    if (dice_.percent(recipe_.in_4d)) {
        return at(sort, place, 4);
    }
    if (sort == Sort::number && !place.is_tiled && dice_.percent(recipe_.landscapes)) {
        return dice_.percent(55) ? from_terrain(place.deeper()) : from_planet(place.deeper());
    }
    return dice_.percent(recipe_.worlds) ? world(sort, place) : std::nullopt;
}

/// After a `$` comes the kind of part: `s` for the sort of the whole, `n`, `i`, `b`, `2`, `3`, `4`
/// or `a` for a sort of its own, `v` for any vector, and `k` for a constant or a parameter.
Phrase Writer::expand(Sort sort, std::string_view form, const Place& place) {
    Phrase phrase{sort};
    for (std::size_t i = 0; i < form.size(); ++i) {
        phrase.form += form[i];
        if (form[i] != '$') {
            continue;
        }
        const char kind = form[++i];
        const Sort wanted =
            kind == 's'   ? sort
            : kind == 'v' ? dice_.pick({Sort::vec2, Sort::vec2, Sort::vec3, Sort::vec3, Sort::vec4})
                          : static_cast<Sort>(std::string_view("knib234a").find(kind));
        phrase.parts.push_back(kind == 'k' ? constant(Sort::number) : expression(wanted, place));
    }
    return phrase;
}

Phrase Writer::leaf(Sort sort, const Place& place) {
    if (dice_.percent(40)) {
        if (std::optional<Phrase> name = reference(sort, place)) {
            return std::move(*name);
        }
    }
    const Place last = place.at_depth(std::min(place.depth, 0));
    if (sort == place.position() && place.has_coordinates() && dice_.percent(40)) {
        ++varying_leaves_;
        return {sort, "p"};
    }
    switch (sort) {
        case Sort::vec2: return expand(sort, "vec2($n, $n)", last);
        case Sort::vec3: return expand(sort, "vec3($n, $n, $k)", last);
        case Sort::vec4: return expand(sort, "vec4($n, $k, $k, $n)", last);
        case Sort::array: return expand(sort, dice_.pick({"[$k, $k, $k]", "[$n, $k, $n]"}), last);
        default: break;
    }
    if (sort == Sort::number && !place.is_uniform && sources_left_ > 0 && dice_.percent(65)) {
        return noise(last);
    }
    return place.has_coordinates() && dice_.percent(75) ? coordinate(sort, place) : constant(sort);
}

Phrase Writer::coordinate(Sort sort, const Place& place) {
    ++varying_leaves_;
    const Phrase axis = axis_name(dice_.from(0, place.dims - 1));
    if (sort == Sort::boolean) {
        return {sort, dice_.pick({"($ < $)", "($ >= $)"}), {axis, constant(Sort::number)}};
    }
    if (sort == Sort::integer) {
        return {sort,
                dice_.pick({"i32($)", "u32($)", "lattice($)", "i32(lattice($ * 987654321))",
                            "bitcast(f32($))"}),
                {axis}};
    }
    if (dice_.percent(recipe_.extremes)) {
        return {
            sort, dice_.pick({"($ * $)", "f32($ * $)"}), {axis, literal(extreme_number(dice_))}};
    }
    return {sort, dice_.pick({"$", "$", "f32($)", "($ * 0.1)", "f32($ * 0.02)"}), {axis}};
}

Phrase Writer::axis_name(int axis) {
    return {Sort::number, std::string(1, "xyzw"[axis])};
}

Phrase Writer::constant(Sort sort) {
    if (dice_.percent(sort == Sort::boolean ? 80 : 35)) {
        return any_parameter(sort);
    }
    if (sort == Sort::boolean) {
        return {sort, dice_.pick({"true", "false"})};
    }
    if (sort == Sort::integer) {
        return dice_.percent(15) ? Phrase{sort, dice_.pick({"seed", "i32(seed)", "dims", "0xff"})}
                                 : literal(any_integer(dice_, recipe_.extremes), sort);
    }
    if (dice_.percent(3)) {
        return {sort, "spacing"};
    }
    if (dice_.percent(recipe_.extremes / 4)) {
        return {sort,
                dice_.pick({"(0 / 0)", "(1 / 0)", "(-1 / 0)", "f32(sqrt(-1))", "(-0.0)", "pi"})};
    }
    return {sort,
            dice_.pick({"$", "$", "$", "$", "f32($)", "f64($)"}),
            {literal(any_number(dice_, recipe_.extremes))}};
}

Phrase Writer::literal(double value, Sort sort) {
    const std::string text = exact_text(value);
    return {sort, std::signbit(value) ? std::string("(").append(text).append(")") : text};
}

std::optional<Phrase> Writer::reference(Sort sort, const Place& place) {
    std::vector<std::size_t> fitting;
    for (std::size_t i = 0; i < names_.size(); ++i) {
        const Name& name = names_[i];
        // Parameters are many, and would crowd out the fields.
        if ((name.sort == sort || (name.sort == Sort::integer && sort == Sort::number)) &&
            place.admits(name.place) && (name.formals.empty() || place.depth >= 0) &&
            (!name.place.is_uniform || dice_.percent(25))) {
            fitting.push_back(i);
        }
    }
    return fitting.empty() ? std::nullopt : std::optional(read(dice_.pick(fitting), sort, place));
}

Phrase Writer::read(std::size_t index, Sort sort, const Place& place) {
    names_[index].is_read = true;
    // A copy, since the arguments may add names.
    const Name name = names_[index];
    varying_leaves_ += name.place.is_uniform ? 0 : 1;
    Phrase phrase{sort, name.formals.empty() ? name.text : name.text + "(@)"};
    const std::size_t given = name.formals.empty() ? 0 : name.formals.size() - dice_.below(2);
    Place of_arguments = name.place;
    of_arguments.depth = place.depth - 1;
    phrase.parts.reserve(given);
    for (std::size_t i = 0; i < given; ++i) {
        phrase.parts.push_back(expression(name.formals[i], of_arguments));
    }
    return phrase;
}

Phrase Writer::operation(Sort sort, const Place& place) {
    const auto any_of = [&](std::initializer_list<const char*> forms) {
        return expand(sort, dice_.pick(forms), place);
    };
    switch (sort) {
        case Sort::number:
            return any_of(
                {"($n + $n)", "($n + $n)", "($n - $n)", "($n - $n)", "($n * $n)",       "($n * $k)",
                 "($n + $k)", "($n / $n)", "($k / $n)", "($n / $k)", "($n % $n)",       "($n % $k)",
                 "(-$n)",     "(+$n)",     "$i",        "($i / $i)", "($i * $n)",       "$v.x",
                 "$v.y",      "$3.z",      "$v[$i]",    "$a[$i]",    "cross($3, $3).y", "$4.w"});
        case Sort::integer:
            return any_of({"($i + $i)", "($i - $i)", "($i * $i)", "($i % $i)", "($i << $i)",
                           "($i >> $i)", "($i & $i)", "($i | $i)", "(~$i)", "(-$i)", "i32(9 * $n)",
                           "lattice(1e9 * $n)"});
        case Sort::boolean:
            return any_of({"($n < $n)", "($n <= $n)", "($n > $k)", "($n >= $k)", "($n == $n)",
                           "($n != $n)", "(floor($n) == 0)", "($i < $i)", "($i >= $i)",
                           "($i == $i)", "($b and $b)", "($b or $b)", "(not $b)", "($b == $b)",
                           "($b != $b)"});
        case Sort::array: return any_of({"[$n, $n, $n]", "[$k, $i, $n]"});
        default:
            if (dice_.percent(15)) {
                return sort == Sort::vec2   ? any_of({"$v.yx", "$3.xz", "$4.wz"})
                       : sort == Sort::vec3 ? any_of({"$v.yxy", "$3.zxy", "$4.xwz"})
                                            : any_of({"$v.yxyy", "$4.wzxy"});
            }
            return any_of({"($s + $s)", "($s - $n)", "($s * $s)", "($k * $s)", "($s / $s)",
                           "($s % $n)", "(-$s)"});
    }
}

Phrase Writer::choice(Sort sort, const Place& place) {
    if (sort != Sort::number) {
        return expand(sort, "(if $b then $s else $s)", place);
    }
    switch (dice_.weighted({12, 2, place.is_uniform ? 0 : 1})) {
        case 1: return spline(place);
        case 2: return stack(place);
        default:
            return expand(
                sort,
                dice_.pick({"min($n, $n)", "max($n, $n)", "min($n, $k)", "max($k, $n)",
                            "min($n * $k, $n + $k)", "max($k - $n, -$n * $n)",
                            "(if $b then $n else $n)", "(if $n < $n then $n else $n)",
                            "(if $n > 0 then $n else $k)", "lerp($n, $n, clamp(4 * $n, 0, 1))",
                            "lerp($n, $n, smoothstep(-0.1, 0.1, $n))", "lerp($n, $n, $k)"}),
                place);
    }
}

Phrase Writer::element(Sort sort, const Place& place) {
    // Constants make a table, which is read in another way if it fits a register.
    const bool is_table = (sort == Sort::number || sort == Sort::integer) && dice_.percent(50);
    Phrase items{Sort::none, "[@]"};
    items.parts.resize(is_table ? dice_.pick({1U, 2U, 4U, 5U, 8U, 9U, 16U, 17U, 33U})
                                : dice_.pick({1U, 2U, 3U}));
    for (Phrase& item : items.parts) {
        item = !is_table               ? expression(sort, place)
               : sort == Sort::integer ? literal(any_integer(dice_, recipe_.extremes), sort)
                                       : literal(any_number(dice_, recipe_.extremes));
    }
    if (is_table && dice_.percent(50)) {
        const char* const form = sort == Sort::number ? "f32($)" : dice_.pick({"i32($)", "u32($)"});
        items.parts[0] = {sort, form, {items.parts[0]}};
    }
    return {sort, "$[$]", {items, expression(Sort::integer, place)}};
}

Phrase Writer::stack(const Place& place) {
    Phrase layers{Sort::number, "(stack { @ })", {}, "; "};
    layers.parts.resize(dice_.pick({1U, 2U, 2U, 3U, 4U}));
    for (Phrase& layer : layers.parts) {
        layer = {Sort::none, "layer " + new_name('l') + " = $@", {}, ""};
        layer.parts.push_back(expression(Sort::number, place));
        const Phrase settings{Sort::none, " with @",
                              arguments(layer_settings(), Sort::number, place.deeper())};
        if (!settings.parts.empty()) {
            layer.parts.push_back(settings);
        }
    }
    return layers;
}

Phrase Writer::from_standard_module(const Place& place) {
    if (sources_left_ > 0 && place.has_coordinates() && place.dims < 4 && dice_.percent(50)) {
        --sources_left_;
        imports_.insert("fastnoiselite as fnl");
        Phrase phrase = expand(Sort::number, "(seed: $i, frequency: $k, max_octaves: 2, ", place);
        phrase.form.insert(0, dice_.pick({"fnl.opensimplex2", "fnl.opensimplex2s", "fnl.perlin",
                                          "fnl.value", "fnl.value_cubic"}));
        phrase.form += dice_.pick({"octaves: 1)", "octaves: 1)", "octaves: 2, fractal: fnl.fbm)",
                                   "octaves: 2, fractal: fnl.ping_pong)"});
        return phrase;
    }
    imports_.insert("rift");
    return expand(Sort::number,
                  dice_.pick({"rift.pcg($i)", "rift.hash2($2)", "rift.hash3($3)", "rift.noise2($2)",
                              "rift.noise3($3)", "rift.noise2p($2, $k)", "rift.wrap($n, $k)"}),
                  place);
}

}  // namespace noisec::test
