#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

inline constexpr f32 unreached = std::numeric_limits<f32>::infinity();

/// The feature points of Worley noise, and an exact search among them.
template <class L, std::size_t Dims>
class WorleyPoints {
public:
    using Vector = std::array<F32<L>, Dims>;

    struct Point {
        U32<L> hash;
        std::array<I32<L>, Dims> cell;  ///< Counted from the sample's cell.
        Vector scatter;                 ///< From the centre of its cell.
        Vector offset;                  ///< From the sample.
        F32<L> measure;                 ///< `unreached` in lanes whose cell has no such point.
    };

    WorleyPoints(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : spec_(spec),
          lattice_(make_lattice<Dims>(spec, arguments)),
          // This order of min and max also turns NaN into 0.
          spread_(min(max(arguments.jitter, F32<L>(0)), F32<L>(1)) * 0.5F) {}

    [[nodiscard]] const Lattice<L, Dims>& lattice() const { return lattice_; }

    /// One axis's share of a measure: the distance, but squared if it is Euclidean.
    [[nodiscard]] F32<L> measure_along(F32<L> offset) const {
        switch (spec_.distance) {
            case Distance::manhattan:
            case Distance::chebyshev: return abs(offset);
            case Distance::hybrid: return abs(offset) + offset * offset;
            default: return offset * offset;
        }
    }

    /// A measure, with the share of one more axis.
    [[nodiscard]] F32<L> extended(F32<L> measure, F32<L> share) const {
        return spec_.distance == Distance::chebyshev ? max(measure, share) : measure + share;
    }

    [[nodiscard]] U32<L> axis_hash(std::size_t axis, U32<L> cell) const {
        return lattice_[axis].hash(lattice_[axis].site(cell));
    }

    static U32<L> cell_hash(const std::array<U32<L>, Dims>& axis_hashes) {
        U32<L> hash = axis_hashes[summing_order<Dims>[0]];
        unrolled<Dims - 1>([&](auto i) { hash = hash ^ axis_hashes[summing_order<Dims>[i + 1]]; });
        return scramble_fully(hash);
    }

    /// Where in its cell the point with this hash lies. The axes take their bits from the top down,
    /// which leaves none for w.
    [[nodiscard]] Vector scatter(U32<L> hash) const {
        constexpr int bits = Dims == 2 ? 16 : 11;
        return array_of<Dims>([&](auto axis) {
            const U32<L> own =
                axis == 3 ? scramble(hash) : hash << bits * static_cast<int>(axis % 3);
            return convert<f32>(bitcast<i32>(own)) * (spread_ * 0x1p-31F);
        });
    }

    /// How many Poisson points the cell with this hash has. The mean is 4, and it is held to
    /// between
    /// 1 and 9 as in Worley's 1996 paper.
    static I32<L> poisson_count(U32<L> hash) {
        const I32<L> draw = bitcast<i32>(hash >> 8);
        I32<L> count = 1;
        unrolled<8>([&](auto i) {
            // The chance of at most i + 1 points, times 2^24.
            constexpr i32 threshold = std::array{0x1771ab, 0x3cf456, 0x6ef7e5, 0xa0fb75,
                                                 0xc8fe4e, 0xe3aade, 0xf2e8e8, 0xfa87ed}[i];
            count = select(draw > threshold, count + 1, count);
        });
        return count;
    }

    static U32<L> poisson_hash(U32<L> hash_of_cell, I32<L> nth) {
        return mix(hash_of_cell + bitcast<u32>(nth) * 0x9e3779b9U);
    }

    /// From a sample to the centre of the cell that is `cells` on from its own.
    static F32<L> to_center(I32<L> fraction, I32<L> cells) {
        return convert<f32>(cells) + from_fixed(fixed_one / 2 - fraction);
    }

    /// Visits every point whose measure is at most `reach()`, which may shrink meanwhile, and
    /// some others.
    template <class Reach, class Visit>
    void search(const Coordinates<L, Dims>& at, Reach reach, Visit visit) const {
        Cell cell{};
        search_along<0>(at, cell, 0.0F, reach, visit);
    }

private:
    struct Cell {
        std::array<I32<L>, Dims> index;
        Vector center;
        std::array<U32<L>, Dims> hash;
    };

    /// Goes outward in the order own cell, nearer neighbour, farther neighbour and so on, so the
    /// first cell that cannot hold a point in reach ends the walk. The least measure is rounded by
    /// the same steps as a point's, and rounding keeps order, so it is never too high.
    template <std::size_t Depth, class Reach, class Visit>
    void search_along(const Coordinates<L, Dims>& at, Cell& cell, F32<L> outer_least, Reach& reach,
                      Visit& visit) const {
        constexpr std::size_t axis = summing_order<Dims>[Depth];
        constexpr bool is_innermost = Depth + 1 == Dims;
        const Coordinate<L>& own = at[axis];
        const I32<L> nearer = select(own.fraction < fixed_one / 2, I32<L>(-1), 1);
        const auto least = [&](I32<L> index) {
            const F32<L> gap = max(abs(to_center(own.fraction, index)) - spread_, F32<L>(0));
            return Depth == 0 ? measure_along(gap) : extended(outer_least, measure_along(gap));
        };
        const auto enter = [&](I32<L> index) {
            cell.index[axis] = index;
            cell.center[axis] = to_center(own.fraction, index);
            cell.hash[axis] = axis_hash(axis, own.cell + bitcast<u32>(index));
            if constexpr (is_innermost) {
                visit_cell(cell, visit);
            } else {
                search_along<Depth + 1>(at, cell, least(index), reach, visit);
            }
        };

        // A lone point is cheaper to visit than to rule out.
        const bool skips_tests = is_innermost && !spec_.poisson;
        if constexpr (is_innermost) {
            if (skips_tests) {
                unrolled<3>([&](auto i) { enter(static_cast<i32>(i) - 1); });
            }
        }
        Variable<L, i32> next(skips_tests ? nearer + nearer : I32<L>(0));
        while_any([&] { return least(next.get()) <= reach(); },
                  [&] {
                      const I32<L> index = next.get();
                      enter(index);
                      next.set(select(index * nearer > 0, -index, nearer - index));
                  });
    }

    template <class Visit>
    void visit_cell(const Cell& cell, Visit& visit) const {
        const U32<L> hash = cell_hash(cell.hash);
        if (!spec_.poisson) {
            visit(point_in(cell, hash));
            return;
        }
        const I32<L> count = poisson_count(hash);
        Variable<L, i32> nth(0);
        while_any([&] { return nth.get() < count; },
                  [&] {
                      Point point = point_in(cell, poisson_hash(hash, nth.get()));
                      point.measure = select(nth.get() < count, point.measure, unreached);
                      visit(point);
                      nth.set(nth.get() + 1);
                  });
    }

    [[nodiscard]] Point point_in(const Cell& cell, U32<L> hash) const {
        const Vector scattered = scatter(hash);
        const Vector offset = array_of<Dims>([&](auto i) { return scattered[i] + cell.center[i]; });
        F32<L> measure = measure_along(offset[summing_order<Dims>[0]]);
        unrolled<Dims - 1>([&](auto i) {
            measure = extended(measure, measure_along(offset[summing_order<Dims>[i + 1]]));
        });
        return {hash, cell.index, scattered, offset, measure};
    }

    SourceSpec spec_;
    Lattice<L, Dims> lattice_;
    F32<L> spread_;  ///< How far a point may lie from its cell's centre, along each axis.
};

}  // namespace noisec::lanes
