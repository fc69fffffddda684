#include "tests/random/runner/scatters.hpp"

#include <algorithm>
#include <cmath>

#include "tests/random/cases/numbers.hpp"

namespace noisec::test {
namespace {

std::string shown(const ScatterPoints<3>& points, std::size_t index) {
    if (index >= points.ids.size()) {
        return "absent";
    }
    std::string text = "id " + std::to_string(points.ids[index]) + " at";
    for (const double coordinate : points.positions.at(index)) {
        text.append(" ").append(exact_text(coordinate));
    }
    return text;
}

std::optional<std::string> difference(const ScatterPoints<3>& expected,
                                      const ScatterPoints<3>& actual) {
    // The text of a number is exact, and tells -0 from 0.
    for (std::size_t i = 0; i < std::max(expected.ids.size(), actual.ids.size()); ++i) {
        if (shown(expected, i) != shown(actual, i)) {
            return "point " + std::to_string(i) + " should be " + shown(expected, i) + ", but is " +
                   shown(actual, i);
        }
    }
    return std::nullopt;
}

ScatterPoints<3> those_in(const ScatterBox3& box, std::size_t dims,
                          const ScatterPoints<3>& points) {
    ScatterPoints<3> kept;
    for (std::size_t i = 0; i < points.ids.size(); ++i) {
        const Point3& point = points.positions.at(i);
        bool is_inside = true;
        for (std::size_t axis = 0; axis < dims; ++axis) {
            is_inside &= point.at(axis) >= box.min.at(axis) && point.at(axis) < box.max.at(axis);
        }
        if (is_inside) {
            kept.positions.push_back(point);
            kept.ids.push_back(points.ids[i]);
        }
    }
    return kept;
}

/// Each bit of `index` picks a side of the cut along one axis.
ScatterBox3 chunk(const Probe& probe, std::size_t dims, unsigned index) {
    ScatterBox3 box = probe.box;
    for (std::size_t axis = 0; axis < dims; ++axis) {
        const double cut = std::lerp(box.min.at(axis), box.max.at(axis), probe.cut.at(axis));
        ((index >> axis & 1) != 0 ? box.min : box.max).at(axis) = cut;
    }
    return box;
}

}  // namespace

std::optional<std::string> check_scatter(Sampler& sampler, int dims, const Probe& probe,
                                         const ScatterPoints<3>& expected) {
    const auto axes = static_cast<std::size_t>(dims);
    if (auto detail = difference(those_in(probe.box, axes, expected),
                                 sampler.scatter(probe.box, probe.options))) {
        return detail;
    }
    for (unsigned index = 0; index < 1U << axes; ++index) {
        const ScatterBox3 box = chunk(probe, axes, index);
        if (const auto detail =
                difference(those_in(box, axes, expected), sampler.scatter(box, probe.options))) {
            return "in chunk " + std::to_string(index) + ", " + *detail;
        }
    }
    return std::nullopt;
}

}  // namespace noisec::test
