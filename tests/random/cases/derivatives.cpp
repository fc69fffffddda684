#include "tests/random/cases/writer.hpp"

// `gradient`, and the modules that are built on it and on 4D.
namespace noisec::test {

std::optional<Phrase> Writer::gradient(Sort sort, const Place& place) {
    if (place.derivatives == most_derivatives || (sort != Sort::number && !is_vector(sort))) {
        return std::nullopt;
    }
    // The field is no shallower than the call, so that calls may nest even in a short script.
    Place inside = place.differentiated();
    inside.depth = dice_.from(0, std::clamp(place.depth, 1, 2));
    Phrase field = sources_left_ > 0 && dice_.percent(40) ? noise(inside.shallow())
                                                          : expression(Sort::number, inside);
    std::string call = "gradient($)";
    if (dice_.percent(30)) {
        // A field beside its gradient is merged with it.
        call = new_name('g');
        preamble_.push_back(
            {Sort::none, "fn " + call +
                             dice_.pick({"(f) = f + gradient(f)", "(f) = gradient(f) * f",
                                         "(f) = min(gradient(f), f)"})});
        call += "($)";
    }
    if (sort == Sort::number && dice_.percent(35)) {
        return Phrase{sort, "length(" + call + ")", {std::move(field)}};
    }
    if (sort != place.position()) {
        call += '.';
        for (int left = components_of(sort); left > 0; --left) {
            call += axis_name(dice_.from(0, place.dims - 1)).form;
        }
    }
    return Phrase{sort, call, {std::move(field)}};
}

Phrase Writer::from_terrain(const Place& place) {
    imports_.insert("terrain");
    const auto call = [&](const char* form, const Place& inside,
                          const std::vector<double>& values) {
        return Phrase{Sort::number, form, {expression(Sort::number, inside), fixed_or_set(values)}};
    };
    const Place map = place.shallow().in_dims(2);
    const int if_derives = place.derivatives < most_derivatives ? 1 : 0;
    switch (dice_.weighted({3 * if_derives, 2 * if_derives, if_derives, 2, 2, 1})) {
        case 0:
            return expand(
                Sort::number,
                dice_.pick({"terrain.slope($n)", "terrain.normal($n).x", "terrain.normal($n).y"}),
                place.in_dims(2).differentiated());
        case 1: return call("terrain.rivers($, width: $)", map.differentiated(), {10, 0.5});
        case 2:
            return call("terrain.damped_fbm($, 2, wavelength: $)", place.shallow().differentiated(),
                        {100, 3});
        case 3: return call("terrain.billow($, octaves: 2, wavelength: $)", place, {50, 3});
        case 4: return call("terrain.terraces($, [-0.5, 0, 0.2, 9], $)", place, {0.3, 0, 1});
        default: return call("terrain.gullies($, size: $, octaves: 2)", map, {100, 7});
    }
}

Phrase Writer::from_planet(const Place& place) {
    imports_.insert("planet");
    const auto call = [&](const char* form, const Place& inside) {
        return Phrase{
            Sort::number,
            form,
            {expression(Sort::number, inside), fixed_or_set({dice_.pick({100.0, 1.0, 6e6}), 40})}};
    };
    const int if_solid = place.dims == 3 ? 1 : 0;
    const int if_derives = place.derivatives < most_derivatives ? 1 : 0;
    switch (dice_.weighted({2, 2, 2 * if_solid, 2 * if_solid * if_derives, 4})) {
        case 0: return call("planet.equirectangular($ + planet.latitude, $)", place.in_dims(3));
        case 1:
            return call(dice_.pick({"planet.cube_face($ * planet.longitude, $, 2)",
                                    "planet.cube_face($, $, 5, equal_angles: false)"}),
                        place.in_dims(3));
        case 2: return call("planet.on_sphere($, $)", place);
        case 3: return expand(Sort::number, "planet.normal($n).y", place.differentiated());
        default: break;
    }
    Place inside = place.in_dims(4);
    inside.is_tiled = place.dims == 3;
    return call("planet.looped($, $, period: 7)", inside);
}

}  // namespace noisec::test
