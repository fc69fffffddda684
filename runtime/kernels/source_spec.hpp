#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/kernels/kernel.hpp"

namespace noisec {

enum class Distance : std::uint8_t { euclidean, euclidean_squared, manhattan, hybrid, chebyshev };

inline constexpr std::array<std::string_view, 5> distance_names{"euclidean", "euclidean_squared",
                                                                "manhattan", "hybrid", "chebyshev"};

enum class Returns : std::uint8_t {
    f1,
    f2,
    f3,
    f4,
    f2_add_f1,
    f2_sub_f1,
    f2_mul_f1,
    f1_div_f2,
    cell_value,
    edge,
};

inline constexpr std::array<std::string_view, 10> returns_names{
    "f1",        "f2",        "f3",        "f4",         "f2_add_f1",
    "f2_sub_f1", "f2_mul_f1", "f1_div_f2", "cell_value", "edge"};

/// The index of each operand of a source. Only those of its position may vary from sample to
/// sample, and unused ones are constants.
struct SourceOperands {
    /// Program files give a 2D source three axes too.
    constexpr explicit SourceOperands(std::size_t dims) : axes(dims < 3 ? 3 : dims) {}

    std::size_t axes;
    /// An f64 for each axis: the position in lattice periods, before `zoom`.
    std::size_t position = 0;
    std::size_t zoom = position + axes;
    std::size_t seed_low = zoom + 1;
    std::size_t seed_high = zoom + 2;
    std::size_t salt = zoom + 3;
    std::size_t jitter = zoom + 4;
    /// An f64 for each axis: the lattice periods in one tile, if that axis is tiled.
    std::size_t periods = zoom + 5;
    std::size_t count = periods + axes;
};

inline constexpr std::size_t max_source_operands = SourceOperands(max_source_dims).count;

/// All about a source that is settled at compile time.
struct SourceSpec {
    Kernel kernel = Kernel::simplex;
    std::uint8_t dims = 2;
    std::uint8_t tiled_axes = 0;  ///< A bit for each axis that repeats.
    Distance distance = Distance::euclidean;
    Returns returns = Returns::f1;
    bool poisson = false;
    /// With any but 0, each result is followed by its gradient, per period of the zoomed lattice.
    /// With `along(axis)`, the results are themselves derivatives along that axis.
    std::uint8_t derivatives = 0;

    static constexpr std::uint8_t with_gradient = 1;
    static constexpr std::uint8_t along(std::size_t axis) {
        return static_cast<std::uint8_t>(2 + axis);
    }

    /// For a kernel that gives one of the nearest points, which: 1 to 4, as `returns` is f1 to f4.
    [[nodiscard]] constexpr int rank() const { return 1 + static_cast<int>(returns); }

    [[nodiscard]] constexpr Bits pack() const {
        return Bits{static_cast<std::uint8_t>(kernel)} | Bits{dims} << 8 | Bits{tiled_axes} << 16 |
               Bits{static_cast<std::uint8_t>(distance)} << 24 |
               Bits{static_cast<std::uint8_t>(returns)} << 32 | Bits{poisson ? 1U : 0U} << 40 |
               Bits{derivatives} << 48;
    }
    [[nodiscard]] static constexpr SourceSpec unpack(Bits bits) {
        const auto byte = [bits](int at) { return static_cast<std::uint8_t>(bits >> (8 * at)); };
        return {Kernel{byte(0)},  byte(1),      byte(2), Distance{byte(3)},
                Returns{byte(4)}, byte(5) != 0, byte(6)};
    }

    [[nodiscard]] constexpr const KernelRow& row() const { return row_of(kernel); }
    [[nodiscard]] constexpr SourceOperands operands() const { return SourceOperands(dims); }

    [[nodiscard]] constexpr bool is_tiled(std::size_t axis) const {
        return (tiled_axes >> axis & 1) != 0;
    }
    [[nodiscard]] constexpr bool is_simplex() const {
        return row().lattice == KernelRow::Lattice::simplex_lattice;
    }
    /// Cells in which the lattice's shape repeats along an axis.
    [[nodiscard]] constexpr int cells_per_period() const { return is_simplex() ? 3 : 1; }

    /// How many results each of the kernel's values takes.
    [[nodiscard]] constexpr std::size_t results_per_value() const {
        return derivatives == 0 ? 1 : 1U + dims;
    }
    [[nodiscard]] constexpr std::size_t result_count() const {
        return row().results.count(dims) * results_per_value();
    }
    [[nodiscard]] constexpr Type result_type() const { return row().results.type; }
};

/// Whether the source's values are as likely to be -v as v.
constexpr bool is_symmetric(const SourceSpec& spec) {
    using enum KernelRow::Symmetry;
    return spec.row().symmetry == symmetric ||
           (spec.row().symmetry == symmetric_for_cell_value && spec.returns == Returns::cell_value);
}

/// As "cellular 2D manhattan f2". Each spec has its own text.
inline std::string to_string(const SourceSpec& spec) {
    std::string text(to_string(spec.kernel));
    text.append(" ").append(std::to_string(spec.dims)).append("D");
    if (spec.row().settings != KernelRow::Settings::no_settings) {
        text.append(" ").append(distance_names.at(static_cast<std::size_t>(spec.distance)));
        text.append(" ").append(returns_names.at(static_cast<std::size_t>(spec.returns)));
        text += spec.poisson ? " poisson" : "";
    }
    if (spec.derivatives > SourceSpec::with_gradient) {
        text.append(" d").append(axis_name(spec.derivatives - SourceSpec::along(0)));
    }
    text += spec.derivatives != 0 ? " with gradient" : "";
    text += spec.tiled_axes != 0 ? " tiled " : "";
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        text.append(spec.is_tiled(axis) ? axis_name(axis) : "");
    }
    return text;
}

/// The most lattice periods in a tile, so that vertex coordinates fit an i32.
inline constexpr f64 max_tile_periods = 0x1p26;

}  // namespace noisec
