#pragma once

#include "compiler/schedule/traversals/axis_records.hpp"
#include "runtime/kernels/cellular.hpp"

namespace noisec::loops {

/// The Worley points that can decide a result somewhere in a part of a box.
///
/// For F1, the "champion" of a part is the point nearest to its middle; F2 has two champions, and
/// so on. A point that is farther than every champion throughout the part is culled. An edge can be
/// with a point that is never among the nearest, so for edges only the distant points are culled.
template <std::size_t Dims>
class PointList {
public:
    using Points = lanes::WorleyPoints<Tracer, Dims>;
    using Reals = std::array<Real, Dims>;

    static constexpr int capacity = 96;
    /// A margin for the rounding of bounds, so that no point is culled by mistake.
    static constexpr f32 slack = 0x1p-8F;

    PointList(const SourceSpec& spec, const Points& points, const Box<Dims>& box,
              const std::array<SplitAxis, Dims>& axes, bool keeps_offsets, Locals& locals)
        : spec_(spec),
          points_(points),
          axes_(axes),
          keeps_offsets_(keeps_offsets),
          found_{array_of<Dims>([&](auto) { return locals.take<i32>(near_cells); }),
                 array_of<Dims>([&](auto) { return locals.take<f32>(near_cells); }),
                 locals.take<u32>(near_cells)},
          keys_(locals.take<i32>(near_cells)),
          hashes_(locals.take<u32>(capacity + 1)),
          cells_(locals.take<i32>(capacity + 1)),
          places_(array_of<Dims>([&](auto) { return locals.take<f32>(capacity + 1); })),
          records_(box, capacity + 1, locals) {}

    /// Returns how many there are. If that is over the capacity, the list is of no use.
    [[nodiscard]] Int find(const Part<Dims>& part) const {
        const Bounds bounds = array_of<Dims>(
            [&](auto a) { return axes_[a].reach(part.first[a], part.end[a] - part.first[a]); });
        const std::vector<Reals> best = champions(bounds);
        const Real reach = reach_of(best, bounds);
        const Ints first = array_of<Dims>(
            [&](auto a) { return lanes::convert<i32>(floor(bounds[a].low - reach)); });
        const Ints length = array_of<Dims>([&](auto a) {
            return lanes::convert<i32>(floor(bounds[a].high + reach)) + 1 - first[a];
        });

        auto count = uniform_variable(Int(0));
        // Lanes past the last cell hold cells farther out, which do no harm.
        for_vectors(length[0] * length[1] * (Dims == 3 ? length[Dims - 1] : 1), [&](Int base) {
            for_points(base + lane_index(), first, length,
                       [&](const Candidates& points, Bool exists) {
                           found_.set(0, points);
                           for_bits(lane_bits(exists & may_count(points, best, bounds, reach)),
                                    [&](Int lane) {
                                        record(min(count.get(), Int(capacity)), found_[lane], part);
                                        count.set(count.get() + 1);
                                    });
                       });
        });
        return count.get();
    }

    [[nodiscard]] Word hash(Int item) const { return hashes_[item]; }

    /// For edges, the points' places as SplitAxis measures them.
    [[nodiscard]] Array<f32> places(std::size_t axis) const { return places_[axis]; }

    /// A point's cell along all axes in one word, for `cell_along`.
    [[nodiscard]] Int cell(Int item) const { return cells_[item]; }

    [[nodiscard]] Word cell_along(std::size_t axis, Int cell) const {
        const int unused = 32 - cell_bits * (static_cast<int>(axis) + 1);
        return axes_[axis].first_cell() + lanes::bitcast<u32>(cell << unused >> (32 - cell_bits));
    }

    /// For each row of a block, a point's measure from the samples.
    template <std::size_t Rows>
    [[nodiscard]] std::array<Real, Rows> measures(Int item, const Indices& block) const {
        const auto shares = records_.template rows<Rows>(item, measure_column, block);
        return array_of<Rows>([&](auto row) { return lanes::sum_over_axes(shares[row]); });
    }

    template <std::size_t Rows>
    [[nodiscard]] std::array<Reals, Rows> offsets(Int item, const Indices& block) const {
        return records_.template rows<Rows>(item, offset_column, block);
    }

private:
    using Ints = std::array<Int, Dims>;
    using Bounds = std::array<Reach, Dims>;

    static constexpr std::size_t measure_column = 0;
    static constexpr std::size_t offset_column = 1;
    /// Room for a cell and its neighbours.
    static constexpr int near_cells = 32;
    /// With its sign. No box that is worth culling spans 256 cells.
    static constexpr int cell_bits = 10;

    /// A point for each lane.
    struct Candidates {
        Ints cell;
        Reals scatter;
        Word hash;

        [[nodiscard]] Real place(std::size_t axis) const {
            return lanes::convert<f32>(cell[axis]) + 0.5F + scatter[axis];
        }
    };
    struct Stored {
        std::array<Array<i32>, Dims> cell;
        std::array<Array<f32>, Dims> scatter;
        Array<u32> hash;

        void set(Int index, const Candidates& points) const {
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                cell[axis].set_vector(index, points.cell[axis]);
                scatter[axis].set_vector(index, points.scatter[axis]);
            }
            hash.set_vector(index, points.hash);
        }
        [[nodiscard]] Candidates operator[](Int index) const {
            return {array_of<Dims>([&](auto a) { return cell[a][index]; }),
                    array_of<Dims>([&](auto a) { return scatter[a][index]; }), hash[index]};
        }
    };

    [[nodiscard]] bool is_for_edges() const {
        return lanes::Cellular<Tracer, Dims>::needs_bisectors(spec_);
    }

    [[nodiscard]] Real measure_along(Real offset) const { return points_.measure_along(offset); }

    /// Calls `visit(points, which lanes have one)` for the cells with these numbers, counted
    /// through a box of cells from `first`.
    void for_points(Int numbers, const Ints& first, const Ints& length,
                    FunctionRef<void(const Candidates&, Bool)> visit) const {
        const Ints cell = numbered_points(numbers, first, length);
        const Word hash = Points::cell_hash(array_of<Dims>([&](auto a) {
            return points_.axis_hash(a, axes_[a].first_cell() + lanes::bitcast<u32>(cell[a]));
        }));
        if (!spec_.poisson) {
            visit({cell, points_.scatter(hash), hash}, true);
            return;
        }
        const Int count = Points::poisson_count(hash);
        for_range(0, -least(-count), 1, [&](Int nth) {
            const Word own = Points::poisson_hash(hash, nth);
            visit({cell, points_.scatter(own), own}, nth < count);
        });
    }

    /// The places of points near the middle, each from a cell of its own, as many as decide the
    /// result. Any points would be correct, but the nearest cull the most.
    [[nodiscard]] std::vector<Reals> champions(const Bounds& bounds) const {
        constexpr int count = Dims == 2 ? 9 : 27;
        const Reals middle =
            array_of<Dims>([&](auto a) { return (bounds[a].low + bounds[a].high) * 0.5F; });
        const Ints first =
            array_of<Dims>([&](auto a) { return lanes::convert<i32>(floor(middle[a])) - 1; });

        // A key orders points by their measure, and has their cell's number in its low bits.
        for_few_vectors(count, [&](Int base) {
            const Int numbers = lane_index() + base;
            keys_.set_vector(base, std::numeric_limits<i32>::max());
            for_points(numbers, first, array_of<Dims>([](auto) { return Int(3); }),
                       [&](Candidates points, Bool exists) {
                           const Real measure = lanes::sum_over_axes(array_of<Dims>(
                               [&](auto a) { return measure_along(points.place(a) - middle[a]); }));
                           Int key = (lanes::bitcast<i32>(measure) & -near_cells) | numbers;
                           if (spec_.poisson) {
                               const Bool is_nearer = exists & (key < keys_.vector(base));
                               key = select(is_nearer, key, keys_.vector(base));
                               unrolled<Dims>([&](auto a) {
                                   points.scatter[a] = select(is_nearer, points.scatter[a],
                                                              found_.scatter[a].vector(base));
                               });
                           }
                           found_.set(base, points);
                           keys_.set_vector(base, key);
                       });
        });

        std::vector<Reals> places;
        for (Int last = -1; places.size() < lanes::Nearest<Tracer>::rank(spec_);) {
            lanes::Variable<Tracer, i32> next(std::numeric_limits<i32>::max());
            for_few_vectors(count, [&](Int base) {
                const Int key = keys_.vector(base);
                next.set(select(key > last, min(key, next.get()), next.get()));
            });
            last = least(next.get());
            const Candidates point = found_[last & (near_cells - 1)];
            places.push_back(array_of<Dims>([&](auto a) { return point.place(a); }));
        }
        return places;
    }

    /// No point that lies farther than this from the part can count.
    [[nodiscard]] Real reach_of(const std::vector<Reals>& best, const Bounds& bounds) const {
        Real farthest = 0;
        Real to_first = 0;
        for (const Reals& champion : best) {
            farthest = max(farthest, lanes::sum_over_axes(array_of<Dims>([&](auto a) {
                               return measure_along(
                                   max(bounds[a].high - champion[a], champion[a] - bounds[a].low));
                           })));
            to_first = &champion == best.data() ? farthest : to_first;
        }
        if (is_for_edges()) {
            // An edge is within (F1 + F2) / 2, and a point at d has its edge at least (d - F1) / 2
            // away.
            return sqrt(to_first) * 2.0F + sqrt(farthest) + slack;
        }
        return (spec_.distance == Distance::manhattan ? farthest : sqrt(farthest)) + slack;
    }

    [[nodiscard]] Bool may_count(const Candidates& points, const std::vector<Reals>& best,
                                 const Bounds& bounds, Real reach) const {
        if (is_for_edges()) {
            return lanes::sum_over_axes(array_of<Dims>([&](auto a) {
                       return bounds[a].gap_squared(points.place(a));
                   })) <= reach * reach;
        }
        Bool can_win = false;
        for (const Reals& champion : best) {
            can_win = can_win | (least_lead(champion, points, bounds) <= slack);
        }
        return can_win;
    }

    /// The least by which a champion is nearer than a point, anywhere within the bounds. Along one
    /// axis the lead only grows or only shrinks, since each measure is convex, so the ends decide.
    [[nodiscard]] Real least_lead(const Reals& champion, const Candidates& points,
                                  const Bounds& bounds) const {
        return lanes::sum_over_axes(array_of<Dims>([&](auto a) {
            const auto lead = [&](Real sample) {
                return measure_along(points.place(a) - sample) -
                       measure_along(champion[a] - sample);
            };
            return min(lead(bounds[a].low), lead(bounds[a].high));
        }));
    }

    void record(Int item, const Candidates& point, const Part<Dims>& part) const {
        hashes_.set(item, point.hash);
        Int packed = 0;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            packed = packed | (point.cell[axis] & ((1 << cell_bits) - 1))
                                  << cell_bits * static_cast<int>(axis);
            if (is_for_edges()) {
                places_[axis].set(item, point.place(axis));
            }
        }
        if (spec_.kernel == Kernel::cell_center) {
            cells_.set(item, packed);
        }
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            const Word cell = axes_[axis].first_cell() + lanes::bitcast<u32>(point.cell[axis]);
            for_range(part.first[axis] & -lane_count(), part.end[axis], lane_count(), [&](Int i) {
                const lanes::Coordinate<Tracer> at = axes_[axis].vector(i);
                const Real offset =
                    point.scatter[axis] +
                    Points::to_center(at.fraction, lanes::bitcast<i32>(cell - at.cell));
                records_.of(item, axis, measure_column, i).set_vector(0, measure_along(offset));
                if (keeps_offsets_) {
                    records_.of(item, axis, offset_column, i).set_vector(0, offset);
                }
            });
        }
    }

    SourceSpec spec_;
    const Points& points_;
    const std::array<SplitAxis, Dims>& axes_;
    bool keeps_offsets_;
    Stored found_;
    Array<i32> keys_;
    Array<u32> hashes_;
    Array<i32> cells_;
    std::array<Array<f32>, Dims> places_;
    AxisRecords<Dims, 2> records_;
};

}  // namespace noisec::loops
