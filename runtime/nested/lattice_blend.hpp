#pragma once

#include "runtime/nested/lattice_work.hpp"

namespace noisec::drivers {

/// Blends a lattice of values into a tile, along its first axis, then its second, then its third.
///
/// A *run* is the rows, or the planes, that lie between the same knots. The blends along the first
/// axis are made once for a run of each, and those along the second once for a run of planes. With
/// steps of 4, 8 and 4, a vector of samples so costs about one and a half blends, and not seven.
template <class M, class T>
class LatticeBlend {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Value = lanes::Value<L, T>;

    /// `first` is, by axis of the lattice, where the tile starts among the positions that have
    /// knots. `extent` is that of Span.
    LatticeBlend(const Nested& nested, const TileShape& shape, const LatticeWork& layout,
                 typename M::Pointer work, const IndicesOf<M>& first, const IndicesOf<M>& extent,
                 const FieldResult& result)
        : nested_(nested),
          orders_(result.orders),
          shape_(shape),
          layout_(layout),
          work_(work),
          dims_(nested.region.dims),
          lane_axis_(static_cast<Axes>(nested.axes & -nested.axes)) {
        for (std::size_t coordinate = 0; coordinate < static_cast<std::size_t>(shape.dims);
             ++coordinate) {
            columns_ = shape.axes.at(coordinate) == lane_axis_ ? columns_ * extent.at(coordinate)
                                                               : columns_;
        }
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            knot_counts_.at(axis) = knots(axis).count();
            list_places(axis, first.at(axis), extent);
        }
    }

    /// Without `blends`, every position is on a knot.
    void run(bool blends, ArrayOf<M, T> lattice, ArrayOf<M, T> result) const {
        const FieldRegion region = blends ? nested_.region : FieldRegion{};
        const Int width = M::padded(columns_);
        for_vectors<M>(columns_, [&](Int i) {
            const Column column = column_at(i);
            for_runs(2, column, [&](const Run& planes) {
                for_runs(1, column, [&](const Run& rows) {
                    blend_lines(region, lattice, column, rows.place, planes.place);
                    blend_run(region, column, rows, planes, [&](Int j, Int k, Value value) {
                        result.from(i).from(j * width).set_vector(k * (width * sizes_[1]), value);
                    });
                });
            });
        });
    }

private:
    using Taps = std::array<Value, 4>;

    /// What one vector has along the axes that run along the lanes.
    struct Column {
        IndicesOf<M> places{0, 0, 0};
        std::array<lanes::F32<L>, 3> fractions{0.0F, 0.0F, 0.0F};
    };

    struct Run {
        Int first;
        Int end;
        Int place;
    };

    [[nodiscard]] Knots<M> knots(std::size_t axis) const {
        return Knots<M>(work_.plus_bytes(layout_.knots.at(axis)));
    }
    [[nodiscard]] ArrayOf<M, i32> places(std::size_t axis) const {
        return {work_.plus_bytes(layout_.places.at(axis))};
    }
    [[nodiscard]] ArrayOf<M, f32> fractions(std::size_t axis) const {
        return {work_.plus_bytes(layout_.fractions.at(axis))};
    }
    [[nodiscard]] ArrayOf<M, T> lines() const { return {work_.plus_bytes(layout_.lines)}; }

    [[nodiscard]] bool is_along_lanes(std::size_t axis) const {
        const std::optional<std::size_t> coordinate = nested_.chains.at(axis).coordinate;
        return coordinate ? shape_.axes.at(*coordinate) == lane_axis_ : axis == 0;
    }

    [[nodiscard]] bool has_runs(std::size_t axis) const {
        return axis < dims_ && !is_along_lanes(axis);
    }

    void list_places(std::size_t axis, Int first, const IndicesOf<M>& extent) {
        const std::optional<std::size_t> coordinate = nested_.chains.at(axis).coordinate;
        const ArrayOf<M, i32> all_places = knots(axis).places().from(first);
        const ArrayOf<M, f32> all_fractions = knots(axis).fractions().from(first);
        const auto copy = [&](Int to, Int count, std::optional<Int> same) {
            for_vectors<M>(count, [&](Int i) {
                places(axis).set_vector(to + i, same ? all_places[*same] : all_places.vector(i));
                fractions(axis).set_vector(to + i,
                                           same ? all_fractions[*same] : all_fractions.vector(i));
            });
        };
        if (has_runs(axis)) {
            sizes_.at(axis) = coordinate ? extent.at(*coordinate) : 1;
            copy(0, sizes_.at(axis), std::nullopt);
            // No knot has this place, so it ends the last run.
            places(axis).set(sizes_.at(axis), -1);
            return;
        }
        if (coordinate && shape_.is_packed() && lane_axis_ == 1) {
            M::for_range(0, extent[2], 1, [&](Int k) {
                copy(k * extent[0], extent[0], *coordinate == 2 ? std::optional(k) : std::nullopt);
            });
        } else {
            copy(0, columns_, coordinate ? std::nullopt : std::optional(Int(0)));
        }
        pad<M, i32>(places(axis), columns_);
        pad<M, f32>(fractions(axis), columns_);
    }

    [[nodiscard]] Column column_at(Int i) const {
        Column column;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            if (is_along_lanes(axis)) {
                column.places.at(axis) = places(axis).vector(i);
                column.fractions.at(axis) = fractions(axis).vector(i);
            }
        }
        return column;
    }

    template <class Body>
    void for_runs(std::size_t axis, const Column& column, Body body) const {
        if (!has_runs(axis)) {
            body(Run{0, 1, column.places.at(axis)});
            return;
        }
        auto next = M::uniform(Int(0));
        M::repeat([&] {
            const Int first = next.get();
            const Int place = places(axis)[first];
            M::repeat([&] {
                next.set(next.get() + 1);
                return places(axis)[next.get()] == place;
            });
            body(Run{first, next.get(), place});
            return next.get() < sizes_.at(axis);
        });
    }

    template <class Body>
    void for_each_in(std::size_t axis, const Run& run, const Column& column, Body body) const {
        if (has_runs(axis)) {
            M::for_range(run.first, run.end, 1, [&](Int i) { body(i, fractions(axis)[i]); });
        } else {
            body(Int(0), column.fractions.at(axis));
        }
    }

    [[nodiscard]] Value blend(const Taps& taps, const FieldRegion& region, std::size_t axis,
                              lanes::F32<L> t) const {
        if constexpr (Float<T>) {
            return formulas::blend_taps(
                std::span(taps).first(static_cast<std::size_t>(region.taps(axis))),
                lanes::convert<T>(t), orders_.at(axis));
        } else {
            return taps[0];
        }
    }

    /// Stores a blend along the first axis for each pair of knots along the other two.
    void blend_lines(const FieldRegion& region, ArrayOf<M, T> lattice, const Column& column,
                     Int row, Int plane) const {
        const IndicesOf<M> strides{1, knot_counts_[0] * knot_counts_[2], knot_counts_[0]};
        M::for_range(0, region.taps(1) * region.taps(2), 1, [&](Int line) {
            const IndicesOf<M> knot{0, row + (line & (region.taps(1) - 1)),
                                    plane + (line >> region.taps(1) / 2)};
            Int shared = LatticeWork::margin - region.lead(0);
            Int own = column.places[0];
            for (std::size_t axis = 1; axis < dims_; ++axis) {
                // A position on a knot may lack the others, whose values it ignores.
                const Int held =
                    min(max(knot.at(axis) - region.lead(axis), Int(0)), knot_counts_.at(axis) - 1);
                Int& offset = has_runs(axis) ? shared : own;
                offset = offset + held * strides.at(axis);
            }
            Taps taps{};
            for (int tap = 0; tap < region.taps(0); ++tap) {
                taps.at(static_cast<std::size_t>(tap)) = M::gather(lattice.from(shared + tap), own);
            }
            lines().set_vector(line * M::lane_count(), blend(taps, region, 0, column.fractions[0]));
        });
    }

    template <class Put>
    void blend_run(const FieldRegion& region, const Column& column, const Run& rows,
                   const Run& planes, Put put) const {
        const auto row_taps = static_cast<std::size_t>(region.taps(1));
        const auto plane_taps = static_cast<std::size_t>(region.taps(2));
        std::array<Taps, 4> across;
        for (std::size_t line = 0; line < row_taps * plane_taps; ++line) {
            across[line / row_taps][line % row_taps] =
                lines().vector(static_cast<i32>(line) * M::lane_count());
        }
        for_each_in(1, rows, column, [&](Int j, lanes::F32<L> along_rows) {
            Taps taps{};
            for (std::size_t tap = 0; tap < plane_taps; ++tap) {
                taps[tap] = blend(across[tap], region, 1, along_rows);
            }
            for_each_in(2, planes, column, [&](Int k, lanes::F32<L> along_planes) {
                put(j, k, blend(taps, region, 2, along_planes));
            });
        });
    }

    const Nested& nested_;
    std::array<int, max_grid_dims> orders_;
    const TileShape& shape_;
    const LatticeWork& layout_;
    typename M::Pointer work_;
    std::size_t dims_;
    /// The tile's axis that runs along the lanes of the result.
    Axes lane_axis_;
    Int columns_ = 1;
    IndicesOf<M> sizes_{1, 1, 1};
    IndicesOf<M> knot_counts_{1, 1, 1};
};

}  // namespace noisec::drivers
