#pragma once

#include "compiler/schedule/traversals/nearest_edges.hpp"
#include "compiler/schedule/traversals/per_sample.hpp"
#include "runtime/kernels/cell_offsets.hpp"
#include "runtime/kernels/cell_points.hpp"

namespace noisec::loops {

/// Worley noise over a box, from only the points that can be among the nearest somewhere in it.
///
/// The box is cut into parts of about one cell, and each gets a PointList. So for `cellular(1 /
/// 256)` on a 64² tile, a sample measures about two points in place of searching nine cells or
/// more.
///
/// It falls back to a search for each sample if one block of samples spans too much of a cell, if
/// the positions turn back along an axis, or if too many points survive.
template <class Kernel, std::size_t Dims>
class CulledPoints {
public:
    CulledPoints(const SourceSpec& spec, const Kernel& kernel, const Box<Dims>& box, Locals& locals)
        : spec_(spec),
          kernel_(kernel),
          box_(box),
          locals_(locals),
          axes_(split_axes(kernel.points(), box, 1, locals)),
          list_(spec, kernel.points(), box, axes_, gives_offsets || gives_edges(), locals) {}

    void run() const {
        Bool is_worthwhile = true;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            is_worthwhile =
                is_worthwhile & axes_[axis].is_monotonic() &
                (axes_[axis].step() * lanes::convert<f32>(block_length(axis)) < longest_block());
        }
        Part<Dims> part = box_.whole();
        for_parts<Dims - 1>(part, is_worthwhile, [&] {
            auto count = uniform_variable(Int(List::capacity + 1));
            when(is_worthwhile, [&] { count.set(list_.find(part)); });
            when(
                count.get() <= List::capacity,
                [&] {
                    box_.counters.add(Path::culled_points);
                    box_.counters.add(Path::kept_point, count.get());
                    measure(part, count.get());
                },
                [&] {
                    if constexpr (gives_centers || gives_ids) {
                        vector_by_vector(kernel_, box_, part);
                    } else {
                        sample_by_sample(kernel_, box_, axes_, part, locals_);
                    }
                });
        });
    }

private:
    using List = PointList<Dims>;
    using Nearest = lanes::Nearest<Tracer>;

    static constexpr bool gives_offsets = std::is_same_v<Kernel, lanes::CellOffset<Tracer, Dims>>;
    static constexpr bool gives_centers = std::is_same_v<Kernel, lanes::CellCenter<Tracer, Dims>>;
    static constexpr bool gives_ids = std::is_same_v<Kernel, lanes::CellId<Tracer, Dims>>;

    [[nodiscard]] bool gives_edges() const {
        return lanes::Cellular<Tracer, Dims>::needs_bisectors(spec_);
    }

    // The side of a part, and the most that a block may span, in cells. Poisson points lie closer
    // together, and edges need more points.
    [[nodiscard]] f32 usual_part() const { return spec_.poisson || gives_edges() ? 0.7F : 1.3F; }
    [[nodiscard]] f32 longest_block() const {
        return gives_edges() ? 0.6F : spec_.poisson ? 1.2F : 2.5F;
    }

    static Int block_length(std::size_t axis) {
        return axis == 0 ? lane_count() : Int(axis == 1 ? 8 : 1);
    }

    template <std::size_t Axis>
    void for_parts(Part<Dims>& part, Bool splits, FunctionRef<void()> body) const {
        const Real wanted = min(usual_part() / axes_[Axis].step(), Real(max_tile_extent));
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

    void measure(const Part<Dims>& part, Int count) const {
        if constexpr (gives_centers || gives_ids) {
            name_nearest(part, count);
        } else if constexpr (gives_offsets) {
            Nearest::rank(spec_) == 1 ? rank<4>(part, count) : rank<2>(part, count);
        } else if (gives_edges()) {
            NearestEdges<Dims>(spec_, list_, box_, axes_, locals_).run(part, count);
        } else {
            Nearest::rank(spec_) == 1 ? rank<8>(part, count) : rank<4>(part, count);
        }
    }

    template <std::size_t Rows>
    void rank(const Part<Dims>& part, Int count) const {
        using Search =
            std::conditional_t<gives_offsets, lanes::RankedOffsets<Tracer, Dims>, Nearest>;
        part.for_blocks(Rows, [&](const Indices& block) {
            auto nearest = array_of<Rows>([&](auto) { return Search(spec_); });
            for_range(0, count, 1, [&](Int item) {
                const auto measures = list_.template measures<Rows>(item, block);
                const Word hash = list_.hash(item);
                for (std::size_t row = 0; row < Rows; ++row) {
                    if constexpr (gives_offsets) {
                        nearest[row].offer(measures[row], hash,
                                           list_.template offsets<Rows>(item, block)[row]);
                    } else {
                        nearest[row].offer(measures[row], hash);
                    }
                }
            });
            box_.put_rows(block, Rows, [&](std::size_t row) {
                return std::array<Real, Kernel::results>{nearest[row].result()};
            });
        });
    }

    /// Gives the id or the position of the nearest point.
    void name_nearest(const Part<Dims>& part, Int count) const {
        constexpr std::size_t rows = 4;
        const auto results_of = namer();
        part.for_blocks(rows, [&](const Indices& block) {
            std::array<lanes::NearestPoint<Tracer, i32, 1>, rows> nearest;
            for_range(0, count, 1, [&](Int item) {
                const auto measures = list_.template measures<rows>(item, block);
                const Word hash = list_.hash(item);
                const Int cell = gives_centers ? list_.cell(item) : 0;
                unrolled<rows>([&](auto row) { nearest[row].offer(measures[row], hash, {cell}); });
            });
            box_.put_rows(block, rows, [&](std::size_t row) {
                return results_of({block[0], block[1] + static_cast<i32>(row), block[2]},
                                  nearest[row].hash(), nearest[row].values()[0]);
            });
        });
    }

    /// What gives the results for the vector at some indices, from its points' hashes and cells.
    [[nodiscard]] auto namer() const {
        if constexpr (gives_ids) {
            return [](const Indices& /*at*/, Word hash, Int /*cell*/) {
                return std::array{lanes::id_of_point(hash)};
            };
        } else {
            const auto wholes =
                array_of<Dims>([&](auto) { return locals_.take<f64>(max_tile_extent); });
            const auto cells =
                array_of<Dims>([&](auto) { return locals_.take<u32>(max_tile_extent); });
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                for_vectors(box_.size[axis], [&](Int i) {
                    const auto whole = kernel_.whole_of(axis, box_.positions[axis].vector(i));
                    wholes[axis].set_vector(i, whole.value);
                    cells[axis].set_vector(i, whole.cell);
                });
            }
            return [this, wholes, cells](const Indices& at, Word hash, Int cell) {
                const auto scatter = kernel_.points().scatter(hash);
                return array_of<Dims>([&](auto a) {
                    const auto read = [&](auto list) {
                        return a == 0 ? list.vector(at[a]) : list[at[a]];
                    };
                    return kernel_.along(a, {read(wholes[a]), read(cells[a])},
                                         list_.cell_along(a, cell), scatter[a]);
                });
            };
        }
    }

    SourceSpec spec_;
    const Kernel& kernel_;
    const Box<Dims>& box_;
    Locals& locals_;
    std::array<SplitAxis, Dims> axes_;
    List list_;
};

}  // namespace noisec::loops
