#pragma once

#include <limits>

#include "compiler/schedule/traversals/axis_records.hpp"
#include "compiler/schedule/traversals/per_sample.hpp"
#include "runtime/kernels/cell_offsets.hpp"
#include "runtime/kernels/cellular.hpp"

namespace noisec::loops {

/// Cellular noise over a box, from only the points that can be among the nearest somewhere in it.
///
/// The box is cut into parts of about one cell. For F1, the "champion" of a part is the point
/// nearest to its middle; F2 has two champions, and so on. A point that is farther than every
/// champion throughout the part cannot affect the result, and is culled. So for `cellular(1 / 256)`
/// on a 64² tile, a sample measures about two points in place of searching nine cells or more.
///
/// It falls back to `sample_by_sample` if one block of samples spans more than 2.5 cells, if the
/// positions turn back along an axis, or if too many points survive.
template <class Kernel, std::size_t Dims>
class CulledPoints {
public:
    CulledPoints(const SourceSpec& spec, const Kernel& kernel, const Box<Dims>& box, Locals& locals)
        : spec_(spec),
          kernel_(kernel),
          box_(box),
          locals_(locals),
          axes_(split_axes(kernel, box, 1, locals)),
          found_{array_of<Dims>([&](auto) { return locals.take<i32>(near_cells); }),
                 array_of<Dims>([&](auto) { return locals.take<f32>(near_cells); }),
                 locals.take<u32>(near_cells)},
          keys_(locals.take<i32>(near_cells)),
          hashes_(locals.take<u32>(capacity + 1)),
          records_(box, capacity + 1, locals) {}

    void run() const {
        Bool is_worthwhile = true;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            is_worthwhile =
                is_worthwhile & axes_[axis].is_monotonic() &
                (axes_[axis].step() * lanes::convert<f32>(block_length(axis)) < longest_block);
        }
        Part<Dims> part = box_.whole();
        for_parts<Dims - 1>(part, is_worthwhile, [&] {
            auto count = uniform_variable(Int(capacity + 1));
            when(is_worthwhile, [&] { count.set(list_points(part)); });
            when(
                count.get() <= capacity,
                [&] {
                    const Int kept = count.get();
                    box_.counters.add(Path::culled_points);
                    box_.counters.add(Path::kept_point, kept);
                    constexpr std::size_t rows = gives_offsets ? 4 : 8;
                    Nearest::rank(spec_) == 1 ? measure<rows>(part, kept)
                                              : measure<rows / 2>(part, kept);
                },
                [&] { sample_by_sample(kernel_, box_, axes_, part, locals_); });
        });
    }

private:
    using Points = lanes::WorleyPoints<Tracer, Dims>;
    using Nearest = lanes::Nearest<Tracer>;
    using Ints = std::array<Int, Dims>;
    using Reals = std::array<Real, Dims>;
    using Bounds = std::array<Reach, Dims>;

    static constexpr bool gives_offsets = Kernel::results > 1;
    using Search = std::conditional_t<gives_offsets, lanes::RankedOffsets<Tracer, Dims>, Nearest>;
    /// The columns of `records_`.
    static constexpr std::size_t measures = 0;
    static constexpr std::size_t offsets = 1;

    static constexpr int capacity = 96;
    /// Room for a cell and its neighbours.
    static constexpr int near_cells = 32;
    /// The side of a part, and the most that a block may span, in cells.
    static constexpr f32 usual_part = 1.3F;
    static constexpr f32 longest_block = 2.5F;
    /// A margin for the rounding of bounds, so that no point is culled by mistake.
    static constexpr f32 slack = 0x1p-8F;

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

    static Int block_length(std::size_t axis) {
        return axis == 0 ? lane_count() : Int(axis == 1 ? 8 : 1);
    }

    [[nodiscard]] Real measure_along(Real offset) const {
        return kernel_.points().measure_along(offset);
    }

    template <std::size_t Axis>
    void for_parts(Part<Dims>& part, Bool splits, const std::function<void()>& body) const {
        const Real wanted = min(usual_part / axes_[Axis].step(), Real(max_tile_extent));
        const Int length = select(
            splits, max(lanes::convert<i32>(wanted) & -block_length(Axis), block_length(Axis)),
            max_tile_extent);
        for_range(0, box_.size[Axis], length, [&](Int first) {
            part.first[Axis] = first;
            part.end[Axis] = min(first + length, box_.size[Axis]);
            if constexpr (Axis == 0) {
                body();
            } else {
                for_parts<Axis - 1>(part, splits, body);
            }
        });
    }

    /// The points of the cells with these numbers, counted through a box of cells from `first`.
    [[nodiscard]] Candidates points_of(Int numbers, const Ints& first, const Ints& length) const {
        Candidates points;
        points.cell = numbered_points(numbers, first, length);
        points.hash = Points::cell_hash(array_of<Dims>([&](auto a) {
            return kernel_.points().axis_hash(
                a, axes_[a].first_cell() + lanes::bitcast<u32>(points.cell[a]));
        }));
        points.scatter = kernel_.points().scatter(points.hash);
        return points;
    }

    /// The places of the points nearest to the middle, as many as decide the result. Any points
    /// would be correct, but these cull the most.
    [[nodiscard]] std::vector<Reals> champions(const Bounds& bounds) const {
        constexpr int count = Dims == 2 ? 9 : 27;
        const Reals middle =
            array_of<Dims>([&](auto a) { return (bounds[a].low + bounds[a].high) * 0.5F; });
        const Ints first =
            array_of<Dims>([&](auto a) { return lanes::convert<i32>(floor(middle[a])) - 1; });

        // A key orders points by their measure, and has their number in its low bits.
        for_few_vectors(count, [&](Int base) {
            const Int numbers = lane_index() + base;
            const Candidates points =
                points_of(numbers, first, array_of<Dims>([](auto) { return Int(3); }));
            found_.set(base, points);
            const Real measure = lanes::sum_over_axes(
                array_of<Dims>([&](auto a) { return measure_along(points.place(a) - middle[a]); }));
            keys_.set_vector(base, (lanes::bitcast<i32>(measure) & -near_cells) | numbers);
        });
        std::vector<Reals> places;
        for (Int last = -1; places.size() < Nearest::rank(spec_);) {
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

    /// Records the points that may beat a champion somewhere in `part`, and returns their number.
    [[nodiscard]] Int list_points(const Part<Dims>& part) const {
        const Bounds bounds = array_of<Dims>(
            [&](auto a) { return axes_[a].reach(part.first[a], part.end[a] - part.first[a]); });
        const std::vector<Reals> best = champions(bounds);
        // Every sample of the part has all the champions within this measure, so no point that
        // lies farther than this from the part can win.
        Real farthest = 0;
        for (const Reals& champion : best) {
            farthest = max(farthest, lanes::sum_over_axes(array_of<Dims>([&](auto a) {
                               return measure_along(
                                   max(bounds[a].high - champion[a], champion[a] - bounds[a].low));
                           })));
        }
        const Real reach =
            (spec_.distance == Distance::manhattan ? farthest : sqrt(farthest)) + slack;
        const Ints first = array_of<Dims>(
            [&](auto a) { return lanes::convert<i32>(floor(bounds[a].low - reach)); });
        const Ints length = array_of<Dims>([&](auto a) {
            return lanes::convert<i32>(floor(bounds[a].high + reach)) + 1 - first[a];
        });

        auto count = uniform_variable(Int(0));
        // Lanes past the last cell hold cells farther out, which do no harm.
        for_vectors(length[0] * length[1] * (Dims == 3 ? length[Dims - 1] : 1), [&](Int base) {
            const Candidates points = points_of(base + lane_index(), first, length);
            Bool can_win = false;
            for (const Reals& champion : best) {
                can_win = can_win | (least_lead(champion, points, bounds) <= slack);
            }
            found_.set(0, points);
            for_bits(lane_bits(can_win), [&](Int lane) {
                record(min(count.get(), Int(capacity)), found_[lane], part);
                count.set(count.get() + 1);
            });
        });
        return count.get();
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
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            const Word cell = axes_[axis].first_cell() + lanes::bitcast<u32>(point.cell[axis]);
            for_range(part.first[axis] & -lane_count(), part.end[axis], lane_count(), [&](Int i) {
                const lanes::Coordinate<Tracer> at = axes_[axis].vector(i);
                const Real offset =
                    point.scatter[axis] +
                    Points::to_center(at.fraction, lanes::bitcast<i32>(cell - at.cell));
                records_.of(item, axis, measures, i).set_vector(0, measure_along(offset));
                if constexpr (gives_offsets) {
                    records_.of(item, axis, offsets, i).set_vector(0, offset);
                }
            });
        }
    }

    template <std::size_t Rows>
    void measure(const Part<Dims>& part, Int count) const {
        part.for_blocks(Rows, [&](const std::array<Int, 3>& block) {
            auto nearest = array_of<Rows>([&](auto) { return Search(spec_); });
            for_range(0, count, 1, [&](Int item) {
                const auto shares = records_.template rows<Rows>(item, measures, block);
                const Word hash = hashes_[item];
                for (std::size_t row = 0; row < Rows; ++row) {
                    if constexpr (gives_offsets) {
                        nearest[row].offer(lanes::sum_over_axes(shares[row]), hash,
                                           records_.template rows<Rows>(item, offsets, block)[row]);
                    } else {
                        nearest[row].offer(lanes::sum_over_axes(shares[row]), hash);
                    }
                }
            });
            box_.put_rows(block, Rows, [&](std::size_t row) {
                return std::array<Real, Kernel::results>{nearest[row].result()};
            });
        });
    }

    SourceSpec spec_;
    const Kernel& kernel_;
    const Box<Dims>& box_;
    Locals& locals_;
    std::array<SplitAxis, Dims> axes_;
    Stored found_;
    Array<i32> keys_;
    Array<u32> hashes_;
    AxisRecords<Dims, gives_offsets ? 2 : 1> records_;
};

}  // namespace noisec::loops
