#pragma once

#include <array>
#include <cstddef>

#include "compiler/loop_ir/memory.hpp"
#include "compiler/schedule/traversals/path_counters.hpp"
#include "compiler/schedule/traversals/sink.hpp"
#include "runtime/kernels/lattice.hpp"

/// What the traversals of a separable source have in common.
namespace noisec::loops {

using lanes::array_of;
using lanes::unrolled;

/// Some of the samples of a box: along each axis, from `first` to before `end`.
template <std::size_t Dims>
struct Part {
    std::array<Int, Dims> first;
    std::array<Int, Dims> end;

    /// Runs `body(k)` for each plane; in 2D there is one.
    void for_planes(FunctionRef<void(Int)> body) const {
        if constexpr (Dims >= 3) {
            for_range(first[2], end[2], 1, body);
        } else {
            body(0);
        }
    }

    /// Runs `body(at)` for each block of one vector by `rows` rows, in the order of memory.
    void for_blocks(int rows, FunctionRef<void(const std::array<Int, 3>&)> body) const {
        for_planes([&](Int k) {
            for_range(first[1], end[1], rows, [&](Int j) {
                for_range(first[0], end[0], lane_count(), [&](Int i) { body({i, j, k}); });
            });
        });
    }
};

/// The samples at all combinations of a few positions along each axis. A fourth axis has only one.
template <std::size_t Dims>
struct Box {
    std::array<Int, Dims> size;
    std::array<Array<f64>, Dims> positions;
    const Sink& sink;
    PathCounters counters;
    /// Whether the third axis runs along the lanes, beside the first. Both then have a position for
    /// each column, in no order, and the box has one plane.
    bool is_packed = false;

    [[nodiscard]] bool is_along_lanes(std::size_t axis) const {
        return axis == 0 || (is_packed && axis == 2);
    }

    [[nodiscard]] Part<Dims> whole() const {
        return {array_of<Dims>([](auto) { return Int(0); }), array_of<Dims>([&](auto axis) {
                    return is_packed && axis == 2 ? Int(1) : size[axis];
                })};
    }
    [[nodiscard]] Int width() const { return padded(size[0]); }

    /// Puts `values(r)` for those of the `rows` rows from `at` that are in the box.
    template <class Values>
    void put_rows(const std::array<Int, 3>& at, int rows, Values values) const {
        const auto put = [&](int r) {
            sink.put(at, {0, r, 0}, values(static_cast<std::size_t>(r)));
        };
        put(0);
        for (int r = 1; r < rows; ++r) {
            when(at[1] < size[1] - r, [&] { put(r); });
        }
    }
};

template <class T>
Traced<T> in_all_lanes(Traced<T> value) {
    return Traced<T>::from_raw(Tracer::recorder().spread(value.raw));
}

inline bool is_constant(Real value) {
    return Tracer::recorder()[value.raw].code == Code::constant;
}

/// Turns `numbers` into the integer points of a box, which starts at `first`, has `length` points
/// along each axis, and is counted with x fastest.
template <std::size_t Dims>
std::array<Int, Dims> numbered_points(Int numbers, const std::array<Int, Dims>& first,
                                      const std::array<Int, Dims>& length) {
    std::array<Int, Dims> points;
    for (std::size_t axis = 0; axis + 1 < Dims; ++axis) {
        // A division in floats. Adding 0.5 keeps an exact multiple from rounding down.
        const Int rest = lanes::convert<i32>((lanes::convert<f32>(numbers) + 0.5F) *
                                             (1.0F / lanes::convert<f32>(length[axis])));
        points[axis] = first[axis] + (numbers - rest * length[axis]);
        numbers = rest;
    }
    points[Dims - 1] = first[Dims - 1] + numbers;
    return points;
}

/// An interval of one axis of a lattice.
struct Reach {
    Real low;
    Real high;

    /// The square of the distance from `place` to the nearest point of the interval.
    [[nodiscard]] Real gap_squared(Real place) const {
        const Real gap = place - min(max(place, low), high);
        return gap * gap;
    }
};

/// The positions along one axis of a box, each split into its lattice cell and its fraction once,
/// for all the samples that share it. A "place" is a position as an f32, measured from the corner
/// of the first position's cell; places are rounded, so they serve only for bounds.
class SplitAxis {
public:
    /// `units` is the length of a lattice period in what `reach` returns.
    SplitAxis(const lanes::LatticeAxis<Tracer>& axis, Array<f64> position, Int size, int units,
              bool is_ordered, Locals& locals)
        : cells_(locals.take<u32>(max_tile_extent)),
          fractions_(locals.take<i32>(max_tile_extent)),
          places_(locals.take<f32>(max_tile_extent + 1)),
          size_(size),
          is_ordered_(is_ordered) {
        for_vectors(size, [&](Int i) {
            const lanes::Coordinate<Tracer> at = axis.locate(position.vector(i));
            cells_.set_vector(i, at.cell);
            fractions_.set_vector(i, at.fraction);
        });
        first_cell_ = cells_[0];
        for_vectors(size, [&](Int i) {
            const lanes::Coordinate<Tracer> at = vector(i);
            const Real whole = lanes::convert<f32>(lanes::bitcast<i32>(at.cell - first_cell_));
            places_.set_vector(i,
                               (whole + lanes::from_fixed(at.fraction)) * static_cast<f32>(units));
        });
    }

    [[nodiscard]] lanes::Coordinate<Tracer> vector(Int i) const {
        return {cells_.vector(i), fractions_.vector(i)};
    }
    [[nodiscard]] lanes::Coordinate<Tracer> one(Int i) const {
        return {in_all_lanes(cells_[i]), in_all_lanes(fractions_[i])};
    }

    /// The lattice period from whose corner places are measured.
    [[nodiscard]] Word first_cell() const { return first_cell_; }

    /// Whether `reach` and `step` can be trusted, for which an ordered axis must never turn back.
    [[nodiscard]] Bool is_monotonic() const {
        if (!is_ordered_) {
            return true;
        }
        places_.set(padded(size_), places_[size_ - 1]);
        auto rises = uniform_variable(Bool(false));
        auto falls = uniform_variable(Bool(false));
        for_vectors(size_, [&](Int i) {
            const Real here = places_.vector(i);
            const Real next = places_.vector(i + 1);
            rises.set(rises.get() | any(here < next));
            falls.set(falls.get() | any(next < here));
        });
        return !(rises.get() & falls.get());
    }

    /// The places that the `count` positions from `first` cover.
    [[nodiscard]] Reach reach(Int first, Int count) const {
        if (!is_ordered_) {
            return search_reach(first, min(first + count, size_));
        }
        const Real start = places_[first];
        const Real end = places_[min(first + count, size_) - 1];
        return {min(start, end), max(start, end)};
    }
    [[nodiscard]] Reach reach() const { return reach(0, size_); }

    /// The mean distance between neighbours.
    [[nodiscard]] Real step() const {
        if (!is_ordered_) {
            const Reach vector = reach(0, lane_count());
            return (vector.high - vector.low) / lanes::convert<f32>(max(lane_count() - 1, Int(1)));
        }
        const Reach all = reach();
        return (all.high - all.low) / lanes::convert<f32>(max(size_ - 1, Int(1)));
    }

private:
    /// `first` starts a vector.
    [[nodiscard]] Reach search_reach(Int first, Int end) const {
        // Only integers can be reduced across lanes. No caller has a use for farther places.
        constexpr f32 scale = 1024;
        constexpr f32 farthest = 0x1p29F;
        auto low = lanes::Variable<Tracer, f32>(farthest);
        auto high = lanes::Variable<Tracer, f32>(-farthest);
        for_range(first, end, lane_count(), [&](Int i) {
            const Real place = places_.vector(i) * scale;
            low.set(min(place, low.get()));
            high.set(max(place, high.get()));
        });
        const auto least_of = [&](Real values) {
            return lanes::convert<f32>(least(lanes::convert<i32>(max(values, Real(-farthest)))) -
                                       1) *
                   (1 / scale);
        };
        return {least_of(low.get()), -least_of(-high.get())};
    }

    Array<u32> cells_;
    Array<i32> fractions_;
    Array<f32> places_;
    Int size_;
    bool is_ordered_;
    Word first_cell_;
};

template <class Kernel, std::size_t Dims>
std::array<SplitAxis, Dims> split_axes(const Kernel& kernel, const Box<Dims>& box, int units,
                                       Locals& locals) {
    return array_of<Dims>([&](auto a) {
        return SplitAxis(kernel.lattice()[a], box.positions[a], box.size[a], units,
                         !(box.is_packed && box.is_along_lanes(a)), locals);
    });
}

}  // namespace noisec::loops
