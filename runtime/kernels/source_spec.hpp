#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/lanes/type.hpp"

namespace noisec {

/// The numbers go into each source's key, so they are part of the edition.
enum class Kernel : std::uint8_t {
    simplex = 1,
    simplex_smooth = 2,
    perlin = 3,
    value = 4,
    value_cubic = 5,
    white = 6,
    cellular = 7,
    cell_center = 8,
    warp_simplex = 9,
    warp_simplex_reduced = 10,
    warp_grid = 11,
};

inline constexpr std::array<std::string_view, 12> kernel_names{"",
                                                               "simplex",
                                                               "simplex_smooth",
                                                               "perlin",
                                                               "value",
                                                               "value_cubic",
                                                               "white",
                                                               "cellular",
                                                               "cell_center",
                                                               "warp_simplex",
                                                               "warp_simplex_reduced",
                                                               "warp_grid"};

enum class Distance : std::uint8_t { euclidean, euclidean_squared, manhattan, hybrid };

inline constexpr std::array<std::string_view, 4> distance_names{"euclidean", "euclidean_squared",
                                                                "manhattan", "hybrid"};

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

/// All about a source that is settled at compile time.
struct SourceSpec {
    Kernel kernel = Kernel::simplex;
    std::uint8_t dims = 2;
    std::uint8_t tiled_axes = 0;  ///< A bit for each axis that repeats.
    Distance distance = Distance::euclidean;
    Returns returns = Returns::f1;
    bool poisson = false;

    [[nodiscard]] constexpr Bits pack() const {
        return Bits{static_cast<std::uint8_t>(kernel)} | Bits{dims} << 8 | Bits{tiled_axes} << 16 |
               Bits{static_cast<std::uint8_t>(distance)} << 24 |
               Bits{static_cast<std::uint8_t>(returns)} << 32 | Bits{poisson ? 1U : 0U} << 40;
    }
    [[nodiscard]] static constexpr SourceSpec unpack(Bits bits) {
        const auto byte = [bits](int at) { return static_cast<std::uint8_t>(bits >> (8 * at)); };
        return {Kernel{byte(0)},   byte(1),          byte(2),
                Distance{byte(3)}, Returns{byte(4)}, byte(5) != 0};
    }

    [[nodiscard]] constexpr bool is_tiled(std::size_t axis) const {
        return (tiled_axes >> axis & 1) != 0;
    }
    [[nodiscard]] constexpr bool is_simplex() const {
        return kernel == Kernel::simplex || kernel == Kernel::simplex_smooth ||
               kernel == Kernel::warp_simplex || kernel == Kernel::warp_simplex_reduced;
    }
    /// Cells in which the lattice's shape repeats along an axis.
    [[nodiscard]] constexpr int cells_per_period() const { return is_simplex() ? 3 : 1; }

    [[nodiscard]] constexpr std::size_t result_count() const {
        return kernel >= Kernel::cell_center ? dims : 1;
    }
    [[nodiscard]] constexpr Type result_type() const {
        return kernel == Kernel::cell_center ? Type::f64 : Type::f32;
    }
};

/// As "cellular 2D manhattan f2". Each spec has its own text.
inline std::string to_string(const SourceSpec& spec) {
    std::string text(kernel_names.at(static_cast<std::size_t>(spec.kernel)));
    text += spec.dims == 2 ? " 2D" : " 3D";
    if (spec.kernel == Kernel::cellular || spec.kernel == Kernel::cell_center) {
        text.append(" ").append(distance_names.at(static_cast<std::size_t>(spec.distance)));
        text.append(" ").append(returns_names.at(static_cast<std::size_t>(spec.returns)));
        text += spec.poisson ? " poisson" : "";
    }
    text += spec.tiled_axes != 0 ? " tiled " : "";
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        text.append(spec.is_tiled(axis) ? 1 : 0, static_cast<char>('x' + axis));
    }
    return text;
}

/// The order of a source's operands. Unused ones are constants.
namespace source_operand {
/// Three f64: the position in lattice periods, before `zoom`.
inline constexpr std::size_t position = 0;
/// The rest may not vary with position.
inline constexpr std::size_t zoom = 3;
inline constexpr std::size_t seed_low = 4;
inline constexpr std::size_t seed_high = 5;
inline constexpr std::size_t salt = 6;
inline constexpr std::size_t jitter = 7;
/// Three f64: lattice periods in one tile, for the tiled axes.
inline constexpr std::size_t periods = 8;
inline constexpr std::size_t count = 11;
}  // namespace source_operand

/// The most lattice periods in a tile, so that vertex coordinates fit an i32.
inline constexpr f64 max_tile_periods = 0x1p26;

}  // namespace noisec
