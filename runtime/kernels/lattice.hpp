#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/hash.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/lanes/unrolled.hpp"
#include "runtime/lanes/value.hpp"
#include "runtime/math/fixed_point.hpp"

namespace noisec::lanes {

/// The operands of a source that are the same for all samples.
template <class L>
struct SourceArguments {
    F64<L> zoom;
    U32<L> seed_low;
    U32<L> seed_high;
    U32<L> salt;
    F32<L> jitter;
    std::array<F64<L>, max_source_dims> periods;

    /// `operand(T{}, index)` gives the source's operand of that index as a T.
    template <std::size_t Dims, class Operand>
    static SourceArguments read(Operand operand) {
        constexpr SourceOperands at(Dims);
        SourceArguments arguments{operand(f64{}, at.zoom),      operand(u32{}, at.seed_low),
                                  operand(u32{}, at.seed_high), operand(u32{}, at.salt),
                                  operand(f32{}, at.jitter),    {}};
        unrolled<Dims>(
            [&](auto axis) { arguments.periods[axis] = operand(f64{}, at.periods + axis); });
        return arguments;
    }
};

/// In lattice periods, before `zoom`.
template <class L, std::size_t Dims>
using Position = std::array<F64<L>, Dims>;

/// Bits of a position's fraction that kernels see.
inline constexpr int fraction_bits = 25;
inline constexpr i32 fixed_one = 1 << fraction_bits;

template <class L>
F32<L> from_fixed(I32<L> fixed) {
    return convert<f32>(fixed) * (1 / static_cast<f32>(fixed_one));
}

/// A position along one axis, in lattice periods.
template <class L>
struct Coordinate {
    U32<L> cell;      ///< Wraps.
    I32<L> fraction;  ///< In fixed point.

    static Coordinate from(const U64Pair<L>& fixed) {
        return {fixed.high, bitcast<i32>(fixed.low >> (32 - fraction_bits))};
    }
};

template <class L>
Coordinate(U32<L>, I32<L>) -> Coordinate<L>;

template <class L, std::size_t Dims>
using Coordinates = std::array<Coordinate<L>, Dims>;

/// Sums over the axes go in the order w, z, x, y. Rows along x then differ only in the last step,
/// by one number each, and a tile driver keeps all the rest in registers.
template <std::size_t Dims>
inline constexpr std::array<std::size_t, Dims> summing_order{};
template <>
inline constexpr std::array<std::size_t, 2> summing_order<2>{0, 1};
template <>
inline constexpr std::array<std::size_t, 3> summing_order<3>{2, 0, 1};
template <>
inline constexpr std::array<std::size_t, 4> summing_order<4>{3, 2, 0, 1};

/// Picks a kernel's constant for its dimensions.
template <std::size_t Dims, class T, class... Higher>
constexpr T for_dims(T in_2d, Higher... higher) {
    return std::get<Dims - 2>(std::array<T, 1 + sizeof...(higher)>{in_2d, higher...});
}

template <class Term, std::size_t Dims>
Term sum_over_axes(const std::array<Term, Dims>& terms) {
    Term sum = terms[summing_order<Dims>[0]];
    unrolled<Dims - 1>([&](auto i) { sum = sum + terms[summing_order<Dims>[i + 1]]; });
    return sum;
}

/// One axis of a source's lattice: where a sample lies along it, and what it adds to a hash.
///
/// A *site* stands for a vertex coordinate in a form that is cheap to step and to hash.
template <class L>
class LatticeAxis {
public:
    LatticeAxis(u32 prime, U32<L> key, F64<L> zoom, bool tiled, F64<L> tile_length)
        : prime_(prime),
          tiled_(tiled),
          key_(key),
          shift_(convert<f64>(bitcast<i32>((key * 0x9e3779b9U) >> (32 - fraction_bits))) *
                 (1.0 / fixed_one)),
          zoom_(zoom),
          tile_length_(tile_length),
          per_tile_(tiled ? 1.0 / tile_length : 0.0) {}

    [[nodiscard]] F64<L> zoomed(F64<L> position) const { return position * zoom_; }

    [[nodiscard]] ToFixed<L> to_fixed(F64<L> position) const { return {zoomed(position), shift_}; }
    [[nodiscard]] F64<L> shift() const { return shift_; }

    [[nodiscard]] Coordinate<L> locate(F64<L> position) const {
        return Coordinate<L>::from(to_fixed(position).result());
    }

    /// That of the vertex at `cell * period`.
    [[nodiscard]] U32<L> site(U32<L> cell, int period = 1) const {
        return tiled_ ? cell * stride(period) : cell * stride(period) + key_;
    }
    /// What to add to a site to move it by `vertices`.
    [[nodiscard]] u32 stride(int vertices) const {
        return static_cast<u32>(vertices) * (tiled_ ? 1 : prime_);
    }
    [[nodiscard]] U32<L> hash(U32<L> site) const {
        if (!tiled_) {
            return site;
        }
        return bitcast<u32>(convert<i32>(wrap(convert<f64>(bitcast<i32>(site))))) * prime_ + key_;
    }

    /// A whole number, modulo the tile. Adding 0.5 keeps an exact multiple of the tile from
    /// rounding down into the previous tile.
    [[nodiscard]] F64<L> wrap(F64<L> vertex) const {
        return vertex - floor((vertex + 0.5) * per_tile_) * tile_length_;
    }

private:
    u32 prime_;
    bool tiled_;
    U32<L> key_;
    F64<L> shift_;
    F64<L> zoom_;
    F64<L> tile_length_;
    F64<L> per_tile_;
};

template <class L, std::size_t Dims>
using Lattice = std::array<LatticeAxis<L>, Dims>;

template <class L, std::size_t Dims>
Coordinates<L, Dims> locate(const Lattice<L, Dims>& lattice, const Position<L, Dims>& position) {
    return array_of<Dims>([&](auto axis) { return lattice[axis].locate(position[axis]); });
}

/// Keys each axis from the seed, the salt and the kernel. Vertex coordinates advance by `period`
/// in one lattice period.
template <std::size_t Dims, class L>
Lattice<L, Dims> make_lattice(const SourceSpec& spec, const SourceArguments<L>& arguments,
                              int period = 1) {
    const U32<L> low = stir(arguments.seed_low, arguments.seed_high, arguments.salt);
    const U32<L> high = stir<L>(arguments.seed_high, low, spec.row().key * 0x01000193U);
    return array_of<Dims>([&](auto axis) {
        constexpr u32 prime = std::array{0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU, 0x27d4eb2fU}[axis];
        const U32<L> key = axis % 2 == 1 ? stir<L>(high, low, prime) : stir<L>(low, high, prime);
        return LatticeAxis<L>(prime, key, arguments.zoom, spec.is_tiled(axis),
                              arguments.periods[axis] * static_cast<f64>(period));
    });
}

}  // namespace noisec::lanes
