// `interpolate`, `pixels`, `over_cells` and `surface`, which have no 4D.
#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "tests/derivatives/cases.hpp"
#include "tests/support/filter_weights.hpp"

namespace noisec::test {
namespace {

using reference::plus;

/// What the cases read: `b * simplex(0.13)`.
double hills(const Place& place) {
    return Waves(place).b * reference::simplex(place.source(0.13), place.p);
}

struct Interpolation {
    Definition field;
    Vector steps;  ///< 0 along an axis that is not interpolated.
    std::string_view filter = "linear";

    double operator()(const Place& place, std::size_t axis = 0) const {
        if (axis == place.dims) {
            return field(place);
        }
        if (steps[axis] == 0) {
            return (*this)(place, axis + 1);
        }
        const double below = std::floor(place.p[axis] / steps[axis]);
        Place knot = place;
        double sum = 0;
        for (double i = below - 1;
             const double weight : filter_weights(filter, place.p[axis] / steps[axis] - below)) {
            knot.p[axis] = i++ * steps[axis];
            sum += weight == 0 ? 0 : weight * (*this)(knot, axis + 1);
        }
        return sum;
    }
};

std::vector<Case> interpolations() {
    const auto waves = [](const Place& place) { return Waves(place).a * Waves(place).b; };
    std::vector<Case> cases;
    for (const char* const filter : {"linear", "cubic", "constant"}) {
        cases.push_back({joined("interpolate_", filter),
                         joined("interpolate(a * b, 3, y: 2.5, filter: ", filter, ")"),
                         Interpolation{waves, {3, 2.5, 3}, filter}});
        cases.push_back({joined("interpolate_along_y_", filter),
                         joined("interpolate(b * simplex(0.13), y: 2, filter: ", filter, ")"),
                         Interpolation{hills, {0, 2, 0}, filter}});
    }
    const Interpolation inner{hills, {4, 0, 0}, "cubic"};
    cases.push_back(
        {"interpolate_nested",
         "interpolate(a * interpolate(b * simplex(0.13), x: 4, filter: cubic), y: 3)",
         Interpolation{[=](const Place& place) { return Waves(place).a * inner(place); },
                       {0, 3, 0}}});
    cases.push_back(
        {"interpolate_warped", "translate(interpolate(vec2(c, a * b), x: 2, y: 3).y, b, c)",
         [=](const Place& place) {
             const Waves v(place);
             return Interpolation{waves, {2, 3, 0}}(place.at(plus(place.p, -1, {v.b, v.c})));
         }});
    return cases;
}

constexpr std::array<int, 3> data_size{7, 5, 4};

/// Pixel i is (7 i mod 11) / 16.
const std::vector<float>& pixel_values() {
    static const std::vector<float> values = [] {
        std::vector<float> all(std::size_t{7} * 5 * 4);
        for (int i = 0; float& value : all) {
            value = static_cast<float>(7 * i++ % 11) / 16;
        }
        return all;
    }();
    return values;
}

double pixel(const Place& place, std::string_view edge) {
    int index = 0;
    for (std::size_t axis = place.dims; axis-- > 0;) {
        const int size = data_size.at(axis);
        const auto i = static_cast<int>(place.p[axis]);
        const int folded = (i % (2 * size) + 2 * size) % (2 * size);
        if (edge == "default" && (i < 0 || i >= size)) {
            return 0.25;
        }
        index = index * size + (edge == "repeat"   ? folded % size
                                : edge == "mirror" ? std::min(folded, 2 * size - 1 - folded)
                                                   : std::clamp(i, 0, size - 1));
    }
    return pixel_values().at(static_cast<std::size_t>(index));
}

/// The range of `picture` is [0, 0.625], which a cubic overshoots, and `block` has none.
Case pixels_case(std::size_t data_dims, const char* filter, const char* edge) {
    const char* const data = data_dims == 2 ? "picture" : "block";
    const Interpolation blend{
        [=](const Place& place) { return pixel(place, edge); }, {1, 1, 1}, filter};
    Case one{joined("pixels_", data, "_", filter, "_", edge),
             joined("translate(scale(pixels(", data, ", filter: ", filter, ", edge: ", edge,
                    "), 5), -12, -9, -8)"),
             [=](const Place& place) {
                 const Vector q = plus({}, 0.2, plus(place.p, 1, {12, 9, 8}));
                 return data_dims == 3
                            ? blend(place.at(q))
                            : std::clamp(blend({2, 0, {q[0], q[place.dims - 1]}}), 0.0, 0.625);
             },
             data_dims == 2 ? std::vector<std::size_t>{2, 3} : std::vector<std::size_t>{3}};
    one.options.data[data] = {.values = pixel_values().data(),
                              .length = pixel_values().size(),
                              .type = ValueType::f32,
                              .dims = static_cast<int>(data_dims),
                              .size = {7, 5, data_dims == 2 ? 1 : 4}};
    return one;
}

/// Of `a * length(p - site) + site_id % 3`, at the frequency 0.2.
double over_cells(const Place& place, std::string_view combine, double reach) {
    const std::vector<reference::WorleyPoint> points =
        reference::worley_points(place.source(0.2), {.window = 2}, place.p);
    const double a = Waves(place).a;
    double sum = 0;
    double weights = 0;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (const reference::WorleyPoint& point : points) {
        const double value = a * point.distance / 0.2 + point.id() % 3;
        const double t = std::max(1 - (point.distance - points[0].distance) / reach, 0.0);
        const double weight = combine == "blend"       ? t * t * (3 - 2 * t)
                              : point.distance < reach ? 1
                                                       : 0;
        if (weight > 0) {
            sum += weight * value;
            weights += weight;
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
    return combine == "blend" ? sum / weights
           : combine == "sum" ? sum
           : combine == "min" ? least
                              : most;
}

double surface(const Place& place) {
    double y = 4;
    while (y > -4 && 3 * Waves({3, 0, {place.p[0], y, place.p[place.dims - 1]}}).a - y <= 0) {
        y -= 0.5;
    }
    return y;
}

}  // namespace

std::vector<Case> world_cases() {
    std::vector<Case> cases = interpolations();
    for (const char* const combine : {"blend", "sum", "min", "max"}) {
        const bool blends = std::string_view(combine) == "blend";
        cases.push_back(
            {joined("over_cells_", combine),
             joined("over_cells(a * length(p - site) + site_id % 3, frequency: 0.2, combine: ",
                    combine, blends ? ", width: 0.5)" : ", radius: 1.4)"),
             [=](const Place& place) { return over_cells(place, combine, blends ? 0.5 : 1.4); }});
    }
    cases.push_back({"surface", "surface(3 * a - y, top: 4, bottom: -4, step: 0.5) * b",
                     [](const Place& place) { return surface(place) * Waves(place).b; }});
    for (Case& each : cases) {
        each.dims = {2, 3};
    }
    for (const char* const filter : {"linear", "cubic", "constant"}) {
        for (const char* const edge : {"clamp", "repeat", "mirror", "default"}) {
            cases.push_back(pixels_case(2, filter, edge));
        }
        cases.push_back(pixels_case(3, filter, "mirror"));
    }
    return cases;
}

}  // namespace noisec::test
