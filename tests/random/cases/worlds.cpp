#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "tests/random/cases/numbers.hpp"
#include "tests/random/cases/writer.hpp"

// The built-ins that read a field many times, or read the host's data, or list points. Their
// arguments decide how long a sample takes, so they do not come from the table.
namespace noisec::test {
namespace {

/// Of one field for one sample, if all that reread in a script lay within each other.
constexpr int most_reads = 600;

int power(int base, int exponent) {
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

const BuiltinArgument& formal_of(std::string_view builtin, std::string_view name) {
    const Builtin& row = *std::ranges::find(builtins(), builtin, &Builtin::name);
    return *std::ranges::find(row.arguments, name, &BuiltinArgument::name);
}

Phrase option(std::string_view name, std::string_view word) {
    return labelled(name, {Sort::none, std::string(word)});
}

}  // namespace

bool Writer::affords(int reads) {
    if (rereaders_left_ <= 0 || script_.reads * reads > most_reads) {
        return false;
    }
    --rereaders_left_;
    script_.reads *= reads;
    return true;
}

std::optional<Phrase> Writer::world(Sort sort, const Place& place) {
    const int if_number = sort == Sort::number ? 1 : 0;
    const int if_blends = sort != Sort::integer && sort != Sort::boolean ? 1 : 0;
    // The field is no shallower than the call, so that calls may nest even in a short script.
    Place inside = place;
    inside.depth = dice_.from(0, std::clamp(place.depth, 1, 2));
    switch (dice_.weighted({9, 6 * if_blends, 3 * if_number, place.is_tiled ? 0 : 5 * if_number})) {
        case 0: return interpolation(sort, inside);
        case 1: return over_cells(sort, inside);
        case 2: return surface(inside);
        default: return pixels(place);
    }
}

std::optional<Phrase> Writer::interpolation(Sort sort, const Place& place) {
    constexpr std::array filters{"constant", "linear", "cubic"};
    const bool keeps_type = sort == Sort::integer || sort == Sort::boolean;
    const int filter = keeps_type ? 0 : dice_.weighted({2, 6, 3});
    const bool has_common_step = dice_.percent(45);
    const int named_axes = has_common_step ? dice_.pick({0, 0, 0, 2, 5}) : dice_.from(1, 7);
    const int axes = has_common_step
                         ? place.dims
                         : std::popcount(static_cast<unsigned>(named_axes % (1 << place.dims)));
    if (!affords(power(1 << filter, axes))) {
        return std::nullopt;
    }
    const bool blends_bool = sort == Sort::number && filter != 0 && dice_.percent(5);
    Phrase phrase{
        sort, "interpolate($, @)", {expression(blends_bool ? Sort::boolean : sort, place)}};
    if (has_common_step) {
        phrase.parts.push_back(lattice_step(place));
    }
    for (int axis = 0; axis < 3; ++axis) {
        if ((named_axes >> axis & 1) != 0) {
            phrase.parts.push_back(labelled(axis_name(axis).form, lattice_step(place)));
        }
    }
    if (filter != 1 || dice_.percent(30)) {
        phrase.parts.push_back(option("filter", filters.at(static_cast<std::size_t>(filter))));
    }
    return phrase;
}

Phrase Writer::lattice_step(const Place& place) {
    std::vector<double> steps(3);
    for (double& step : steps) {
        step =
            dice_.percent(recipe_.extremes / 3)
                ? std::max(std::abs(extreme_number(dice_)), std::numeric_limits<double>::min())
                : dice_.pick({1.0, 2.0, 4.0, 4.0, 4.0, 8.0, 8.0, 16.0, 3.0, 0.5, 0.1, 7.3, 100.0});
    }
    script_.pitches.push_back(steps[0]);
    // A constant would have to divide the tile's length.
    return place.is_tiled ? parameter(Sort::number, "", steps)
                          : among(steps, Sort::number, place.shallow().uniform());
}

std::optional<Phrase> Writer::over_cells(Sort sort, const Place& place) {
    const std::string_view combine = dice_.pick({"blend", "blend", "blend", "sum", "min", "max"});
    const bool blends = combine == "blend";
    const bool has_reach = dice_.percent(75);
    std::vector<double> reaches(3, blends ? 0.2 : combine == "sum" ? 1 : 2);
    for (double& reach : reaches) {
        if (has_reach) {
            reach = blends ? dice_.pick({0.2, 0.2, 0.05, 0.25, 0.5, 1e-6, 1.0, 2.0})
                           : dice_.pick({0.0, 0.3, 0.5, 0.8, 1.0, 1.0, 1.5, 2.0, 3.1});
        }
    }
    const double cells = std::ranges::max(reaches) + (blends ? std::sqrt(place.dims) : 0);
    if (!affords(power(2 * static_cast<int>(std::ceil(cells)) + 1, place.dims))) {
        return std::nullopt;
    }
    ++varying_leaves_;
    Place inside = place;
    inside.site_dims = place.dims;
    Phrase phrase{sort, "over_cells(@)", {expression(sort, inside)}};
    add_cell_settings(phrase, "over_cells", place);
    if (dice_.percent(85)) {
        const BuiltinArgument& frequency = formal_of("over_cells", "frequency");
        phrase.parts.push_back(labelled("frequency", ranged(frequency, place.shallow())));
    }
    if (!blends || dice_.percent(50)) {
        phrase.parts.push_back(option("combine", combine));
    }
    if (has_reach) {
        phrase.parts.push_back(labelled(blends ? "width" : "radius", fixed_or_set(reaches)));
    }
    return phrase;
}

void Writer::add_cell_settings(Phrase& call, std::string_view builtin, const Place& place) {
    for (const char* const name : {"seed", "jitter"}) {
        if (dice_.percent(45)) {
            call.parts.push_back(labelled(name, ranged(formal_of(builtin, name), place.shallow())));
        }
    }
}

/// For a number that sets how much work there is, and so must be one of `values`.
Phrase Writer::fixed_or_set(const std::vector<double>& values, Sort sort) {
    if (dice_.percent(75)) {
        return literal(values[0], sort);
    }
    // Without a range, a blend in 3D may be only so wide.
    const bool needs_range = std::ranges::max(values) > 1.25;
    return parameter(sort, sort == Sort::integer ? "i32" : "", values, needs_range);
}

/// Uses the point of the `over_cells` around, as a position, a seed or a choice.
Phrase Writer::site(Sort sort, const Place& place) {
    const auto any_of = [&](std::initializer_list<const char*> forms) {
        return expand(sort, dice_.pick(forms), place.shallow());
    };
    if (!place.is_uniform && place.depth >= 0 && dice_.percent(45)) {
        if (place.dims == place.site_dims && !place.is_tiled && dice_.percent(40)) {
            return any_of({"at($s, site)", "at($s, p - site)", "translate($s, site)"});
        }
        return any_of({"reseed($s, site_id)", "[$s, $s, $s][site_id % 3]",
                       "(if site_id & 4 == 0 then $s else $s)"});
    }
    switch (sort) {
        case Sort::number:
            return place.has_coordinates() && place.dims == place.site_dims && dice_.percent(50)
                       ? any_of({"length(p - site)", "(x - site.x)", "f32(site.y - y)"})
                       : any_of({"site.x", "site.y", "site[$i]", "(f32(site_id) / 4e9)"});
        case Sort::integer: return any_of({"site_id", "(site_id % 3)", "i32(site.y)"});
        case Sort::boolean: return any_of({"(site_id & 1 == 0)", "(site.x < $k)"});
        case Sort::vec2: return any_of({place.site_dims == 2 ? "site" : "site.xz"});
        case Sort::vec3: return any_of({place.site_dims == 3 ? "site" : "site.xyx"});
        case Sort::vec4: return any_of({"site.xyxy"});
        default: return any_of({"[site.x, site_id, $k]"});
    }
}

std::optional<Phrase> Writer::surface(const Place& place) {
    const auto some_of = [&](std::initializer_list<double> choices) {
        return std::vector{dice_.pick(choices), dice_.pick(choices)};
    };
    const std::vector<double> tops = some_of({4, 8, 8, 12.5, 0});
    const std::vector<double> bottoms = some_of({-8, -4, -3.25, 0});
    const bool has_step = dice_.percent(60);
    const std::vector<double> steps = has_step ? some_of({1, 2, 2, 3, 0.7, 100}) : some_of({1});
    const bool refines = dice_.percent(50);
    const std::vector<double> refines_by = refines ? some_of({0, 1, 3, 5, 32}) : some_of({0});
    const double height = std::ranges::max(tops) - std::ranges::min(bottoms);
    if (!affords(1 + static_cast<int>(height / std::ranges::min(steps) +
                                      std::ranges::max(refines_by)))) {
        return std::nullopt;
    }
    Place inside = place;
    inside.dims = 3;
    // Most fields would be above 0 at the very top, or nowhere.
    const char* const form = !place.is_tiled && dice_.percent(60)
                                 ? dice_.pick({"($n - y)", "(5 * $n - y)", "(y < 5 * $n)",
                                               "min(6 * flat(value(0.2)) - y, $n + 0.5)"})
                                 : dice_.pick({"$n", "$b"});
    Phrase phrase{Sort::number,
                  "surface($, $, @)",
                  {expand(Sort::number, form, inside), labelled("top", fixed_or_set(tops)),
                   labelled("bottom", fixed_or_set(bottoms))}};
    if (has_step) {
        phrase.parts.push_back(labelled("step", fixed_or_set(steps)));
    }
    if (refines) {
        phrase.parts.push_back(labelled("refine", fixed_or_set(refines_by, Sort::integer)));
    }
    return phrase;
}

Phrase Writer::pixels(const Place& place) {
    const int dims = dice_.from(2, place.dims);
    const auto known = std::ranges::find_if(script_.knobs, [&](const Knob& knob) {
        return !knob.pictures.empty() && knob.pictures[0].pixels.dims == dims;
    });
    const bool is_new = known == script_.knobs.end() || dice_.percent(30);
    Phrase phrase{Sort::number, "pixels(@)", {{Sort::none, is_new ? data(dims) : known->name}}};
    for (const char* const name : {"filter", "edge"}) {
        if (dice_.percent(70)) {
            phrase.parts.push_back(option(name, dice_.pick(formal_of("pixels", name).options)));
        }
    }
    ++varying_leaves_;
    script_.pitches.push_back(1);
    return phrase;
}

/// Declares an image or a volume, and returns its name.
std::string Writer::data(int dims) {
    const std::vector<double> values =
        dice_.percent(60) ? std::vector{dice_.pick({0.0, 0.5}), 0.0, 1.0}
                          : std::vector{any_number(dice_, recipe_.extremes),
                                        any_number(dice_, recipe_.extremes), any_number(dice_, 0)};
    const Phrase name = parameter(Sort::number, dims == 2 ? "image" : "volume", values);
    for (int left = 3; left > 0; --left) {
        script_.knobs.back().pictures.push_back(random_picture(dice_, dims, recipe_.extremes));
    }
    return name.form;
}

Phrase Writer::scatter() {
    const Place place{dice_.from(0, 2), recipe_.dims};
    const double frequency = dice_.pick({1.0, 0.125, 0.125, 0.3, 0.01, 40.0});
    script_.scatter_cell = 1 / frequency;
    Phrase phrase{Sort::none,
                  "output points = scatter(@)",
                  {labelled("frequency", fixed_or_set({frequency, 0.7 * frequency}))}};
    add_cell_settings(phrase, "scatter", place);
    if (dice_.percent(60)) {
        const double cells = dice_.pick({0.3, 0.5, 1.0, 1.0, 1.7, recipe_.dims == 2 ? 4.0 : 2.0});
        phrase.parts.push_back(labelled("apart", fixed_or_set({cells / frequency, 0})));
    }
    if (dice_.percent(70)) {
        const char* const form = dice_.pick({"$n", "abs($n)", "fract($n)", "$b", "0.5"});
        phrase.parts.push_back(labelled("keep", expand(Sort::number, form, place)));
    }
    return phrase;
}

}  // namespace noisec::test
