// The functions that read a field at another place.
#include <cmath>

#include "tests/derivatives/cases.hpp"

namespace noisec::test {
namespace {

/// What the cases call `f`.
constexpr const char* noise = "a * simplex(0.13)";

double f(const Place& place) {
    return Waves(place).a * reference::simplex(place.source(0.13), place.p);
}

/// `call` has a `$` for the field, and `move` gives the place where that is read.
Case moved(const char* name, std::string call,
           std::function<Place(const Place&, const Waves&)> move,
           std::vector<std::size_t> dims = {2, 3, 4}) {
    return {name, call.replace(call.find('$'), 1, noise),
            [move = std::move(move)](const Place& place) { return f(move(place, Waves(place))); },
            std::move(dims)};
}

/// The features turn from the axis `from` toward `to`, so the position turns the other way.
Case rotation(const char* name, const char* call, std::size_t from, std::size_t to,
              std::vector<std::size_t> dims) {
    const auto turn = [=](const Place& place, const Waves& waves) {
        const double angle = waves.c / 4;
        Vector q = place.p;
        q[from] = std::cos(angle) * place.p[from] + std::sin(angle) * place.p[to];
        q[to] = std::cos(angle) * place.p[to] - std::sin(angle) * place.p[from];
        return place.at(q);
    };
    return moved(name, call, turn, std::move(dims));
}

std::vector<Case> tiles() {
    using Kernel = double (*)(const reference::Source&, const Vector&);
    const auto tiled = [](Kernel kernel) {
        return [kernel](const Place& place) {
            reference::Source source = place.source(0.3);
            source.tile = {17, 0, 23, 11};
            return kernel(source, place.p);
        };
    };
    const auto cellular = [](const reference::Source& source, const Vector& p) {
        return reference::worley_points(source, {.window = 1}, p)[0].distance;
    };
    return {
        {"tile_simplex", "tile(simplex(0.3), x: 17, z: 23, w: 11)", tiled(reference::simplex)},
        {"tile_perlin", "tile(perlin(0.3), x: 17, z: 23, w: 11)", tiled(reference::perlin)},
        {"tile_cellular", "tile(cellular(0.3), x: 17, z: 23, w: 11)", tiled(cellular)},
    };
}

}  // namespace

std::vector<Case> domain_cases() {
    using Where = const Place&;
    using With = const Waves&;
    std::vector<Case> cases{
        moved("at_2d", "at($, 3 * a + y, b * c - x)",
              [](Where o, With v) {
                  return Place{2, o.seed, {3 * v.a + o.p[1], v.b * v.c - o.p[0]}};
              }),
        moved("at_3d", "at($, vec3(x, 3 * b, y + c))",
              [](Where o, With v) { return Place{3, o.seed, {o.p[0], 3 * v.b, o.p[1] + v.c}}; }),
        moved("at_4d", "at($, y, 3 * a, 7, x + b)",
              [](Where o, With v) { return Place{4, o.seed, {o.p[1], 3 * v.a, 7, o.p[0] + v.b}}; }),
        moved("at_a_vec4", "at($, vec4(a, x, y, c) * 2)",
              [](Where o, With v) {
                  return Place{4, o.seed, {2 * v.a, 2 * o.p[0], 2 * o.p[1], 2 * v.c}};
              }),
        moved("at_a_diagonal", "at($, x, x)",
              [](Where o, With) { return Place{2, o.seed, {o.p[0], o.p[0]}}; }),
        moved("flat", "flat($)",
              [](Where o, With) { return Place{2, o.seed, {o.p[0], o.p[o.dims == 2 ? 1 : 2]}}; }),
        moved("translate", "translate($, a, 2, b, w: c)",
              [](Where o, With v) { return o.at(reference::plus(o.p, -1, {v.a, 2, v.b, v.c})); }),
        moved("scale", "scale($, 2, x: -1.5, z: 3, w: 0.7)",
              [](Where o, With) {
                  return o.at({o.p[0] / -3, o.p[1] / 2, o.p[2] / 6, o.p[3] / 1.4});
              }),
        moved("scale_that_varies", "scale($, 2 + c)",
              [](Where o, With v) { return o.at(reference::plus({}, 1 / (2 + v.c), o.p)); }),
        moved("reseed", "reseed($, 7)", [](Where o, With) { return o.reseeded(7); }),
        rotation("rotate", "rotate($, c / 4, axis: z)", 0, 1, {2, 3, 4}),
        rotation("rotate_about_x", "rotate($, c / 4, axis: x)", 1, 2, {3, 4}),
        rotation("rotate_about_y", "rotate($, c / 4, axis: y)", 2, 0, {3, 4}),
    };
    const std::vector<Case> more = tiles();
    cases.insert(cases.end(), more.begin(), more.end());
    return cases;
}

}  // namespace noisec::test
