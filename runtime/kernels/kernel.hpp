#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/kernels/kernel_list.hpp"
#include "runtime/lanes/type.hpp"
#include "runtime/support/axes.hpp"

namespace noisec {

enum class Kernel : std::uint8_t {
#define NOISEC_ROW(name, ...) name,
    NOISEC_KERNELS(NOISEC_ROW)
#undef NOISEC_ROW
};

/// A row of kernel_list.hpp, which describes the columns.
struct KernelRow {
    struct Results {
        Type type;
        std::size_t fixed;
        std::size_t per_axis;

        [[nodiscard]] constexpr std::size_t count(std::size_t dims) const {
            return fixed + per_axis * dims;
        }
    };

    enum class Lattice : std::uint8_t { cubic_lattice, simplex_lattice };

    enum class Settings : std::uint8_t {
        no_settings,
        points_and_returns,  ///< `distance`, `poisson` and `returns`.
        points_and_rank,     ///< The same, with `returns` from f1 to f4.
    };

    struct Costs {
        std::size_t max_dims;
        std::array<f64, max_source_dims + 1> by_dims;
    };

    struct Bounds {
        enum class Rule : std::uint8_t { interval, worley_distance, worley_point };

        Rule rule;
        f64 low = 0;
        f64 high = 0;
        /// The most that the second derivative along an axis can be, per lattice period squared,
        /// in 2D and 3D, or 0 if the kernel is not smooth. tests/ranges/curvature_test.cpp derives
        /// these.
        f64 curvature = 0;
    };

    enum class Symmetry : std::uint8_t { symmetric, asymmetric, symmetric_for_cell_value };

    Kernel kernel;
    std::string_view name;
    std::uint8_t file_number;
    u32 key;
    Results results;
    Lattice lattice;
    Settings settings;
    Costs costs;
    Bounds bounds;
    Symmetry symmetry;

    /// Such a kernel can give its derivatives too.
    [[nodiscard]] constexpr bool is_smooth() const { return bounds.curvature > 0; }
};

/// The words that the rows are written in.
namespace kernel_words {

using enum KernelRow::Lattice;
using enum KernelRow::Settings;
using enum KernelRow::Symmetry;

inline constexpr KernelRow::Results one_f32{Type::f32, 1, 0};
inline constexpr KernelRow::Results one_u32{Type::u32, 1, 0};
inline constexpr KernelRow::Results f32_per_axis{Type::f32, 0, 1};
inline constexpr KernelRow::Results f64_per_axis{Type::f64, 0, 1};
inline constexpr KernelRow::Results point_and_id{Type::f64, 1, 1};

template <class... Higher>
constexpr KernelRow::Costs costs(f64 in_2d, f64 in_3d, Higher... higher) {
    return {3 + sizeof...(higher), {0, 0, in_2d, in_3d, static_cast<f64>(higher)...}};
}

/// Every value lies from `low` to `high`.
constexpr KernelRow::Bounds within(f64 low, f64 high) {
    return {KernelRow::Bounds::Rule::interval, low, high};
}
/// As `within`, and a small box is bounded more tightly by the values at its corners.
constexpr KernelRow::Bounds smooth(f64 low, f64 high, f64 curvature) {
    return {KernelRow::Bounds::Rule::interval, low, high, curvature};
}
inline constexpr KernelRow::Bounds by_worley_distance{KernelRow::Bounds::Rule::worley_distance};
inline constexpr KernelRow::Bounds near_the_sample{KernelRow::Bounds::Rule::worley_point};

// This macro names every column, so a row that lacks one does not compile.
#define NOISEC_ROW(name, number, key, Class, results, lattice, settings, costs, bounds, symmetry) \
    KernelRow{Kernel::name, #name,    number, key,    results,                                    \
              lattice,      settings, costs,  bounds, symmetry},
inline constexpr std::array kernel_rows{NOISEC_KERNELS(NOISEC_ROW)};
#undef NOISEC_ROW

}  // namespace kernel_words

using kernel_words::kernel_rows;

constexpr const KernelRow& row_of(Kernel kernel) {
    return kernel_rows[static_cast<std::size_t>(kernel)];
}

constexpr std::string_view to_string(Kernel kernel) {
    return row_of(kernel).name;
}

/// The most values that a source has.
inline constexpr std::size_t max_source_results = [] {
    std::size_t most = 0;
    for (const KernelRow& row : kernel_rows) {
        most = std::max(
            most, row.results.count(max_source_dims) * (row.is_smooth() ? 1 + max_source_dims : 1));
    }
    return most;
}();

}  // namespace noisec
