#pragma once

#include <array>
#include <string_view>

namespace noisec::test {

/// Of the knots from the one before a sample's to the second after it.
inline std::array<double, 4> filter_weights(std::string_view filter, double t) {
    if (filter == "cubic") {
        return {t * ((2 - t) * t - 1) / 2, (t * t * (3 * t - 5) + 2) / 2,
                t * ((4 - 3 * t) * t + 1) / 2, t * t * (t - 1) / 2};
    }
    return filter == "linear" ? std::array{0.0, 1 - t, t, 0.0} : std::array{0.0, 1.0, 0.0, 0.0};
}

}  // namespace noisec::test
