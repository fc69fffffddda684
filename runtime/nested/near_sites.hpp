#pragma once

#include <cmath>

#include "runtime/kernels/cell_points.hpp"
#include "runtime/nested/driver.hpp"
#include "runtime/nested/formulas.hpp"

namespace noisec::drivers {

/// The points of an `over_cells` that can count somewhere in a box, in lattice order.
template <class M, std::size_t Dims>
class NearSites {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;
    using Real = lanes::F32<L>;
    using Double = lanes::F64<L>;
    using Doubles = std::array<Double, Dims>;

    /// Along one axis, the cells and places of some samples, counted from the corner of `cell`.
    struct Bounds {
        Double cell = 0.0;
        Int first_cell = 0;
        Int last_cell = 0;
        Real low = 0.0F;
        Real high = 0.0F;
    };
    using Box = std::array<Bounds, Dims>;

    /// A box's samples lie in at most this many cells along each axis.
    static constexpr int most_cells = 3;

    static constexpr std::size_t bytes(const FieldRegion& region) {
        const auto side = std::size_t{2} * region.reach + static_cast<std::size_t>(most_cells);
        return side * side * (Dims == 3 ? side : 1) * record_bytes;
    }

    /// One point, in memory.
    struct Site {
        typename M::Pointer memory;

        [[nodiscard]] ArrayOf<M, f64> cell() const { return {memory}; }
        /// In cells. `shown` is the same, but for the first repeat of a tile.
        [[nodiscard]] ArrayOf<M, f64> position() const { return cell().from(3); }
        [[nodiscard]] ArrayOf<M, f64> shown() const { return cell().from(6); }
        /// As the places of Bounds.
        [[nodiscard]] ArrayOf<M, f32> place() const { return {cell().from(9).start}; }
        [[nodiscard]] ArrayOf<M, u32> id() const { return {place().from(3).start}; }
    };

    NearSites(const Host<M>& host, typename M::Pointer memory)
        : region_(host.nested.region),
          memory_(memory),
          limit_(host.template uniform<f32>(host.nested.operands().distance)),
          periods_(lanes::array_of<Dims>([&](auto axis) {
              return host.template uniform<f64>(host.nested.operands().periods + axis);
          })),
          kernel_({Kernel::cell_site, Dims}, arguments_of(host)) {}

    [[nodiscard]] Double shift(std::size_t axis) const { return kernel_.shift(axis); }
    /// The radius, or the width of a blend.
    [[nodiscard]] Real limit() const { return limit_; }
    [[nodiscard]] Site operator[](Int index) const { return {memory_.plus(index, record_bytes)}; }

    /// Returns how many there are.
    [[nodiscard]] Int list(const Box& box) const {
        const bool blends = region_.combine() == Combine::blend;
        // No sample is farther than a cell's diagonal from its nearest point.
        const Real reach = (blends ? limit_ + std::sqrt(static_cast<f32>(Dims)) : limit_) + slack;
        auto count = M::uniform(Int(0));
        Doubles cell = lanes::array_of<Dims>([](auto) { return Double(0.0); });
        for_cells<Dims - 1>(box, cell, [&] {
            const Site site = (*this)[count.get()];
            record(box, cell, site);
            count.set(count.get() + select(distance_to(box, site, false) < reach, Int(1), 0));
        });
        if (blends) {
            M::when(count.get() > 0, [&] { count.set(drop_outshone(box, count.get())); });
        }
        return count.get();
    }

private:
    static constexpr std::size_t record_bytes = 11 * sizeof(f64);
    /// More than the rounding of places and distances.
    static constexpr f32 slack = 0x1p-7F;

    static lanes::SourceArguments<L> arguments_of(const Host<M>& host) {
        const FieldOperands at = host.nested.operands();
        return {1.0,
                host.template uniform<u32>(at.seed_low),
                host.template uniform<u32>(at.seed_high),
                host.template uniform<u32>(at.salt),
                host.template uniform<f32>(at.jitter),
                {0.0, 0.0, 0.0, 0.0}};
    }

    template <std::size_t Axis, class Body>
    void for_cells(const Box& box, Doubles& cell, Body body) const {
        const i32 reach = region_.reach;
        M::for_range(box[Axis].first_cell - reach, box[Axis].last_cell + (reach + 1), 1,
                     [&](Int index) {
                         cell[Axis] = box[Axis].cell + lanes::convert<f64>(index);
                         if constexpr (Axis == 0) {
                             body();
                         } else {
                             for_cells<Axis - 1>(box, cell, body);
                         }
                     });
    }

    void record(const Box& box, const Doubles& cell, const Site& site) const {
        const Doubles wrapped = lanes::array_of<Dims>([&](auto axis) {
            return region_.has_axis(axis) ? lanes::modulo(cell[axis], periods_[axis]) : cell[axis];
        });
        const auto point = kernel_.of(wrapped);
        lanes::unrolled<Dims>([&](auto axis) {
            const Double shown = point.position[axis];
            const Double position =
                region_.has_axis(axis) ? shown + (cell[axis] - wrapped[axis]) : shown;
            constexpr auto at = static_cast<i32>(decltype(axis)::value);
            site.cell().set(at, cell[axis]);
            site.position().set(at, position);
            site.shown().set(at, shown);
            site.place().set(at, to_f32(position - box[axis].cell + shift(axis)));
        });
        site.id().set(0, point.id);
    }

    /// To the nearest or the farthest part of the box.
    static Real distance_to(const Box& box, const Site& site, bool farthest) {
        Real square = 0.0F;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            const Real place = site.place()[static_cast<i32>(axis)];
            const Real offset = farthest ? max(box[axis].high - place, place - box[axis].low)
                                         : place - min(max(place, box[axis].low), box[axis].high);
            square = square + offset * offset;
        }
        return sqrt(square);
    }

    /// Drops the points that are farther than one *champion* by the blend's width throughout the
    /// box.
    [[nodiscard]] Int drop_outshone(const Box& box, Int count) const {
        auto best = M::uniform(Int(0));
        auto farthest = M::uniform(Real(lanes::unreached));
        M::for_range(0, count, 1, [&](Int i) {
            const Real own = distance_to(box, (*this)[i], true);
            best.set(select(own < farthest.get(), i, best.get()));
            farthest.set(min(own, farthest.get()));
        });
        const auto champion = lanes::array_of<Dims>(
            [&](auto axis) { return (*this)[best.get()].place()[static_cast<i32>(axis)]; });
        auto kept = M::uniform(Int(0));
        M::for_range(0, count, 1, [&](Int i) {
            const Site site = (*this)[i];
            // The squares of the two distances differ by a linear function, which is least at a
            // corner.
            Real squares = 0.0F;
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                const Real place = site.place()[static_cast<i32>(axis)];
                const auto at = [&](Real end) {
                    return (place - champion[axis]) * (place + champion[axis] - end * 2.0F);
                };
                squares = squares + min(at(box[axis].low), at(box[axis].high));
            }
            const Real lead = squares / (distance_to(box, site, true) + farthest.get());
            M::when(!(lead > max(limit_, Real(0.0F)) + slack), [&] {
                const ArrayOf<M, u32> from{site.memory};
                const ArrayOf<M, u32> to{(*this)[kept.get()].memory};
                M::for_range(0, static_cast<i32>(record_bytes / sizeof(u32)), 1,
                             [&](Int word) { to.set(word, from[word]); });
                kept.set(kept.get() + 1);
            });
        });
        return kept.get();
    }

    FieldRegion region_;
    typename M::Pointer memory_;
    Real limit_;
    Doubles periods_;
    lanes::CellSite<L, Dims> kernel_;
};

}  // namespace noisec::drivers
