#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "tests/kernels/compiled_field.hpp"

namespace noisec::test {

/// A field in [-1, 1] with mean 0, in some number of dimensions.
struct Field {
    std::string name;
    std::string head;  ///< The call, up to the arguments that all sources share.
    std::string tail;
    std::size_t dims = 2;
    bool is_smooth = true;
    int cells_per_period = 1;

    [[nodiscard]] std::string call(const std::string& arguments) const {
        return head + arguments + tail;
    }
};

/// Every kernel. A warp has a field for each axis; its last stands for the others.
inline std::vector<Field> every_field() {
    std::vector<Field> all;
    for (const std::size_t dims : all_dims) {
        const std::string axis = ")." + axis_letter(dims - 1);
        const std::string warp = "warp_offset(amplitude: 1, kind: ";
        all.insert(all.end(),
                   {{"simplex", "simplex(", ")", dims, true, 3},
                    {"simplex_smooth", "simplex_smooth(", ")", dims, true, 3},
                    {"perlin", "perlin(", ")", dims},
                    {"value", "value(", ")", dims},
                    {"value_cubic", "value_cubic(", ")", dims},
                    {"white", "white(", ")", dims, false},
                    {"cell_value", "cellular(returns: cell_value, ", ")", dims, false},
                    {"warp_simplex", warp + "simplex, ", axis, dims, true, 3},
                    {"warp_simplex_reduced", warp + "simplex_reduced, ", axis, dims, true, 3},
                    {"warp_grid", warp + "grid, ", axis, dims}});
    }
    std::erase_if(all, [](const Field& field) {
        return field.dims == 4 && (field.name == "simplex_smooth" || field.name == "value_cubic");
    });
    return all;
}

inline std::string field_name(const ::testing::TestParamInfo<Field>& info) {
    return info.param.name + "_" + std::to_string(info.param.dims) + "d";
}

/// 512² samples, each in a cell of its own at frequency 1, and at all places within the cells.
/// No sample is near its own image in a mirror or under a swap of axes.
inline Grid4 many_cells(std::size_t dims) {
    constexpr std::array<Grid4::Indices, 3> sizes{
        {{512, 512, 1, 1}, {64, 64, 64, 1}, {32, 32, 16, 16}}};
    return {.size = sizes.at(dims - 2),
            .origin = {3, dims == 2 ? 550.0 : 80.0, 160, 240},
            .step = {1.0309, 1.0471, 1.0613, 1.0587}};
}

inline double mean(std::span<const float> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Pearson's r.
inline double correlation(std::span<const float> a, std::span<const float> b) {
    double sum_a = 0;
    double sum_b = 0;
    double aa = 0;
    double bb = 0;
    double ab = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double u = a[i];
        const double v = b[i];
        sum_a += u;
        sum_b += v;
        aa += u * u;
        bb += v * v;
        ab += u * v;
    }
    const auto n = static_cast<double>(a.size());
    return (n * ab - sum_a * sum_b) /
           std::sqrt((n * aa - sum_a * sum_a) * (n * bb - sum_b * sum_b));
}

/// Pearson's test of counts against their chances. Chance alone fails it about once in 10⁵ times.
inline ::testing::AssertionResult fits(std::span<const int> counts,
                                       std::span<const double> chances) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double chi_squared = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const double expected = total * chances[i];
        chi_squared += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    // Wilson and Hilferty: the cube root is close to normal. Too even a spread fails too.
    const auto freedom = static_cast<double>(counts.size() - 1);
    const double variance = 2 / (9 * freedom);
    const double sigmas = (std::cbrt(chi_squared / freedom) - (1 - variance)) / std::sqrt(variance);
    return ::testing::AssertionResult(std::abs(sigmas) < 4.5)
           << "chi squared is " << chi_squared << " with " << freedom << " degrees of freedom";
}

/// Whether the tuples that take one value from each column fill [-1, 1]ⁿ evenly.
inline ::testing::AssertionResult jointly_uniform(const std::vector<std::vector<float>>& columns,
                                                  std::size_t bins_per_column) {
    const auto bins = static_cast<double>(bins_per_column);
    std::vector<int> counts(static_cast<std::size_t>(std::pow(bins, columns.size())));
    for (std::size_t i = 0; i < columns[0].size(); ++i) {
        std::size_t bin = 0;
        for (const std::vector<float>& column : columns) {
            if (!(std::abs(column[i]) <= 1)) {
                return ::testing::AssertionFailure() << column[i] << " is outside [-1, 1]";
            }
            bin = bin * bins_per_column +
                  static_cast<std::size_t>(std::fmin((column[i] + 1.0) / 2 * bins, bins - 1));
        }
        ++counts[bin];
    }
    return fits(counts, std::vector(counts.size(), 1 / static_cast<double>(counts.size())));
}

}  // namespace noisec::test
