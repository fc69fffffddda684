#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "tests/support/backends.hpp"

namespace noisec::test {

/// A script that may use both modules.
inline Program with_modules(const std::string& script) {
    return compile("import terrain import planet\n" + script);
}

inline Generator field(const std::string& expression) {
    return interpreted(with_modules("output field = " + expression));
}

inline std::vector<float> values(const std::string& expression, const Grid2& grid,
                                 const FillOptions& options = {}) {
    return filled(field(expression), grid, options);
}

inline FillOptions with_spacing(double spacing) {
    return {.lod = Lod{.spacing = spacing}};
}

inline double mean(const std::vector<float>& all) {
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
}

inline double root_mean_square(const std::vector<float>& all) {
    const double sum = std::inner_product(all.begin(), all.end(), all.begin(), 0.0);
    return std::sqrt(sum / static_cast<double>(all.size()));
}

/// The greatest size of any value, or NaN if there is one.
inline double largest(const std::vector<float>& all) {
    double most = 0;
    for (const float value : all) {
        if (std::isnan(value)) {
            return value;
        }
        most = std::max<double>(most, std::abs(value));
    }
    return most;
}

/// The greatest difference between neighbours.
inline double largest_step(std::vector<float> line) {
    std::adjacent_difference(line.begin(), line.end(), line.begin());
    line.front() = 0;
    return largest(line);
}

}  // namespace noisec::test
