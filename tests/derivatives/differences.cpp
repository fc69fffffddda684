#include "tests/derivatives/differences.hpp"

#include <cmath>

namespace noisec::test {
namespace {

/// Their errors go with the square of `step`.
std::vector<double> central_differences(const Definition& definition, const Place& place,
                                        double step) {
    const std::size_t dims = place.dims;
    const auto read = [&](std::size_t i, double along_i, std::size_t j, double along_j) {
        Place near = place;
        near.p[i] += along_i * step;
        near.p[j] += along_j * step;
        return definition(near);
    };
    std::vector<double> all(1 + dims + dims * dims);
    const auto second = [&](std::size_t i, std::size_t j) -> double& {
        return all[1 + dims + i * dims + j];
    };
    all[0] = definition(place);
    for (std::size_t i = 0; i < dims; ++i) {
        const double ahead = read(i, 1, i, 0) - all[0];
        const double behind = read(i, -1, i, 0) - all[0];
        all[1 + i] = (ahead - behind) / (2 * step);
        second(i, i) = (ahead + behind) / (step * step);
        for (std::size_t j = 0; j < i; ++j) {
            second(i, j) = second(j, i) = ((read(i, 1, j, 1) - read(i, 1, j, -1)) -
                                           (read(i, -1, j, 1) - read(i, -1, j, -1))) /
                                          (4 * step * step);
        }
    }
    return all;
}

}  // namespace

Differences differences(const Definition& definition, const Place& place) {
    constexpr double step = 0x1p-10;
    const std::vector<double> fine = central_differences(definition, place, step);
    const std::vector<double> middle = central_differences(definition, place, 2 * step);
    const std::vector<double> coarse = central_differences(definition, place, 4 * step);
    Differences result;
    for (std::size_t i = 0; i < fine.size(); ++i) {
        // Richardson's extrapolation, which leaves errors that go with the fourth power.
        const double best = fine[i] + (fine[i] - middle[i]) / 3;
        result.values.push_back(best);
        result.doubts.push_back(std::abs(middle[i] + (middle[i] - coarse[i]) / 3 - best));
    }
    return result;
}

}  // namespace noisec::test
