#pragma once

#include "compiler/schedule/traversals/point_list.hpp"

namespace noisec::loops {

/// The distance to the nearest edge of a Euclidean cell, over a part of a box.
///
/// A distance changes no faster than the position does. So the distances from the middle of a small
/// block show which points can be the nearest anywhere in it, and which edges of theirs can be. Its
/// samples then measure only those, which are usually one or two of each.
template <std::size_t Dims>
class NearestEdges {
public:
    NearestEdges(const SourceSpec& spec, const PointList<Dims>& list, const Box<Dims>& box,
                 const std::array<SplitAxis, Dims>& axes, Locals& locals)
        : spec_(spec),
          list_(list),
          box_(box),
          axes_(axes),
          squares_(locals.take<f32>(capacity)),
          planes_(locals.take<f32>(capacity)),
          is_neighbour_(locals.take<bool>(capacity)),
          owners_(locals.take<i32>(capacity)),
          neighbours_(locals.take<i32>(capacity)) {}

    /// The list has `count` points for `part`.
    void run(const Part<Dims>& part, Int count) const {
        const Int end_plane = Dims == 3 ? part.end[Dims - 1] : 1;
        for_range(Dims == 3 ? part.first[Dims - 1] : 0, end_plane, block_planes,
                  [&](Int first_plane) {
                      for_range(part.first[1], part.end[1], block_rows, [&](Int j) {
                          for_range(part.first[0], part.end[0], lane_count(), [&](Int i) {
                              const Indices end{min(i + lane_count(), part.end[0]),
                                                min(j + block_rows, part.end[1]),
                                                min(first_plane + block_planes, end_plane)};
                              const Kept kept = cull({i, j, first_plane}, end, count);
                              for_range(first_plane, end[2], 1, [&](Int k) {
                                  for_range(j, end[1], i32{rows},
                                            [&](Int row) { measure({i, row, k}, kept); });
                              });
                          });
                      });
                  });
    }

private:
    using Reals = std::array<Real, Dims>;

    static constexpr int capacity = PointList<Dims>::capacity;
    static constexpr int block_rows = 8;
    static constexpr int block_planes = 4;
    /// Those that are measured together.
    static constexpr std::size_t rows = 4;
    /// Rounding blurs the plane between two points that are nearer than the root of this.
    static constexpr f32 too_close = 0x1p-8F;

    /// The lengths of `owners_` and `neighbours_`.
    struct Kept {
        Int owners;
        Int neighbours;
    };

    /// Of floats that are at least 0, which are ordered as their bits are.
    static Real least_of(Real values) {
        return lanes::bitcast<f32>(least(lanes::bitcast<i32>(values)));
    }

    static void append(Array<i32> list, lanes::Variable<Tracer, i32>& length, Int first,
                       Bool is_chosen) {
        for_bits(lane_bits(is_chosen), [&](Int lane) {
            list.set(length.get(), first + lane);
            length.set(length.get() + 1);
        });
    }

    [[nodiscard]] Real squared_distances(Int first, const Reals& from) const {
        return lanes::sum_over_axes(array_of<Dims>([&](auto a) {
            const Real offset = list_.places(a).vector(first) - from[a];
            return offset * offset;
        }));
    }

    [[nodiscard]] Kept cull(const Indices& first, const Indices& end, Int count) const {
        const auto bounds =
            array_of<Dims>([&](auto a) { return axes_[a].reach(first[a], end[a] - first[a]); });
        const Reals middle =
            array_of<Dims>([&](auto a) { return (bounds[a].low + bounds[a].high) * 0.5F; });
        const Real diagonal =
            sqrt(lanes::sum_over_axes(array_of<Dims>([&](auto a) {
                return (bounds[a].high - bounds[a].low) * (bounds[a].high - bounds[a].low);
            }))) +
            PointList<Dims>::slack;

        lanes::Variable<Tracer, f32> nearest(lanes::unreached);
        for_vectors(count, [&](Int v) {
            const Real square =
                select(v + lane_index() < count, squared_distances(v, middle), lanes::unreached);
            squares_.set_vector(v, square);
            is_neighbour_.set_vector(v, false);
            nearest.set(min(square, nearest.get()));
        });
        const Real reach = sqrt(least_of(nearest.get())) + diagonal;
        auto owners = uniform_variable(Int(0));
        for_vectors(
            count, [&](Int v) { append(owners_, owners, v, squares_.vector(v) <= reach * reach); });
        for_range(0, owners.get(), 1, [&](Int n) { mark_neighbours(owners_[n], diagonal, count); });
        auto neighbours = uniform_variable(Int(0));
        for_vectors(count,
                    [&](Int v) { append(neighbours_, neighbours, v, is_neighbour_.vector(v)); });
        return {owners.get(), neighbours.get()};
    }

    void mark_neighbours(Int owner, Real diagonal, Int count) const {
        const Reals place = array_of<Dims>([&](auto a) { return list_.places(a)[owner]; });
        const Real own_square = squares_[owner];
        lanes::Variable<Tracer, f32> nearest(lanes::unreached);
        for_vectors(count, [&](Int v) {
            const Bool is_other = (v + lane_index() < count) & (v + lane_index() != owner);
            const Real apart_squared = squared_distances(v, place);
            const Real plane =
                max((squares_.vector(v) - own_square) * 0.5F / sqrt(apart_squared), Real(0));
            const Bool is_sharp = apart_squared > too_close;
            planes_.set_vector(v, select(is_other, select(is_sharp, plane, 0.0F),
                                         std::numeric_limits<f32>::quiet_NaN()));
            nearest.set(min(select(is_other & is_sharp, plane, lanes::unreached), nearest.get()));
        });
        const Real reach = least_of(nearest.get()) + diagonal;
        for_vectors(count, [&](Int v) {
            is_neighbour_.set_vector(v, is_neighbour_.vector(v) | (planes_.vector(v) <= reach));
        });
    }

    void measure(const Indices& block, const Kept& kept) const {
        const auto first = list_.template offsets<rows>(owners_[0], block);
        auto own = array_of<rows>([&](auto row) {
            return array_of<Dims>(
                [&](auto a) { return lanes::Variable<Tracer, f32>(first[row][a]); });
        });
        when(kept.owners > 1, [&] {
            std::array<lanes::NearestPoint<Tracer, f32, Dims>, rows> nearest;
            for_range(0, kept.owners, 1, [&](Int n) {
                const Int item = owners_[n];
                const auto measures = list_.template measures<rows>(item, block);
                const auto offsets = list_.template offsets<rows>(item, block);
                unrolled<rows>([&](auto row) {
                    nearest[row].offer(measures[row], list_.hash(item), offsets[row]);
                });
            });
            unrolled<rows>([&](auto row) {
                unrolled<Dims>([&](auto a) { own[row][a].set(nearest[row].values()[a]); });
            });
        });

        auto edges =
            array_of<rows>([](auto) { return lanes::Variable<Tracer, f32>(lanes::unreached); });
        for_range(0, kept.neighbours, 1, [&](Int n) {
            const auto offsets = list_.template offsets<rows>(neighbours_[n], block);
            unrolled<rows>([&](auto row) {
                const Reals nearest = array_of<Dims>([&](auto a) { return own[row][a].get(); });
                edges[row].set(min(lanes::to_bisector(nearest, offsets[row]), edges[row].get()));
            });
        });
        box_.put_rows(block, rows, [&](std::size_t row) {
            const Real edge = edges[row].get();
            return std::array{spec_.distance == Distance::euclidean ? edge : edge * edge};
        });
    }

    SourceSpec spec_;
    const PointList<Dims>& list_;
    const Box<Dims>& box_;
    const std::array<SplitAxis, Dims>& axes_;
    /// For each point of the list, from the middle of a block.
    Array<f32> squares_;
    Array<f32> planes_;
    Array<bool> is_neighbour_;
    /// The points that may be the nearest in a block, and those that may lie beyond its nearest
    /// edge.
    Array<i32> owners_;
    Array<i32> neighbours_;
};

}  // namespace noisec::loops
