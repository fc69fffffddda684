#pragma once

#include "runtime/nested/machine.hpp"
#include "runtime/nested/near_sites.hpp"

namespace noisec::drivers {

/// The offsets in the memory of an `over_cells`.
struct CellsWork {
    explicit CellsWork(const Nested& nested)
        : value_bytes(WorkLayout::room(max_tile_samples, size_of(nested.type))) {
        WorkLayout layout;
        for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
            coordinates.at(axis) = layout.take(max_tile_points, sizeof(f64));
            squares.at(axis) = layout.take(max_tile_points, sizeof(f32));
        }
        sites =
            layout.take(nested.region.dims == 2 ? NearSites<EagerMachine, 2>::bytes(nested.region)
                                                : NearSites<EagerMachine, 3>::bytes(nested.region),
                        1);
        for (std::size_t* own : {&nearest, &total_weights}) {
            *own = layout.take(max_tile_samples, sizeof(f32));
        }
        for (std::size_t axis = 0; nested.region.sloped != 0 && axis < nested.region.dims; ++axis) {
            offsets.at(axis) = layout.take(max_tile_points, sizeof(f32));
            nearest_offsets.at(axis) = layout.take(max_tile_samples, sizeof(f32));
        }
        values = layout.take(nested.values * value_bytes, 1);
        totals = layout.take(nested.results.size() * value_bytes, 1);
        bytes = layout.bytes();
    }

    std::size_t value_bytes;
    std::array<std::size_t, 3> coordinates{};
    /// Along each axis of a part, the shares of the squared distance to one point.
    std::array<std::size_t, 3> squares{};
    /// For derivatives, the offsets to that point, by the axis of the cells.
    std::array<std::size_t, 3> offsets{};
    std::size_t sites = 0;
    // These have a value for each sample of a part, and the last two for each value or result.
    std::size_t nearest = 0;
    std::array<std::size_t, 3> nearest_offsets{};
    std::size_t total_weights = 0;
    std::size_t values = 0;
    std::size_t totals = 0;
    std::size_t bytes = 0;
};

/// What an `over_cells` has gathered for the samples of a part. Each call handles the vector at
/// the index `at`.
template <class M, class T>
class CellTotals {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;
    using Real = lanes::F32<L>;
    using Value = lanes::Value<L, T>;
    using Offsets = std::array<Real, max_grid_dims>;

    CellTotals(const Nested& nested, const CellsWork& layout, typename M::Pointer work)
        : region_(nested.region), results_(nested.results), layout_(layout), work_(work) {}

    /// How many of a point's offsets it reads.
    [[nodiscard]] std::size_t offset_count() const {
        return region_.sloped != 0 ? region_.dims : 0;
    }

    /// Where the body puts its values.
    [[nodiscard]] ArrayOf<M, T> values(std::size_t index) const {
        return {work_.plus_bytes(layout_.values + index * layout_.value_bytes)};
    }

    /// A blend must see the squared distance to each point before it starts.
    void look_at(Int at, Bool is_first, Real square, const Offsets& offsets) const {
        const Real least = select(is_first, Real(lanes::unreached), nearest(at));
        for (std::size_t axis = 0; axis < offset_count(); ++axis) {
            const ArrayOf<M, f32> kept = reals(layout_.nearest_offsets.at(axis));
            kept.set_vector(at, select(square < least, offsets.at(axis), kept.vector(at)));
        }
        reals(layout_.nearest).set_vector(at, min(least, square));
    }

    void start(Int at) const {
        for (std::size_t i = 0; i < results_.size(); ++i) {
            totals(i).set_vector(at, static_cast<T>(formulas::start_of(region_, results_[i])));
        }
        if (blends()) {
            reals(layout_.total_weights).set_vector(at, 0.0F);
            reals(layout_.nearest).set_vector(at, sqrt(nearest(at)));
        }
    }

    /// The least distance, which is squared until the start.
    [[nodiscard]] Real nearest(Int at) const { return reals(layout_.nearest).vector(at); }

    /// Adds the body's values for a point, where it is within the radius or the width.
    void add(Int at, const formulas::Way<Real>& way, Real limit) const {
        if (blends()) {
            weigh_in(at, way, limit);
            return;
        }
        // Backwards, so that followers see their leaders as they were.
        for (std::size_t i = results_.size(); i-- > 0;) {
            const Value next = formulas::combined(
                region_, i, [&](std::size_t own) { return totals(own).vector(at); },
                [&](std::size_t own) { return values(own).vector(at); });
            totals(i).set_vector(at, select(way.distance < limit, next, totals(i).vector(at)));
        }
    }

    [[nodiscard]] Value result(std::size_t index, Int at) const {
        const Value total = totals(index).vector(at);
        return blends() ? total / lanes::convert<T>(reals(layout_.total_weights).vector(at))
                        : total;
    }

    /// What a blend of a single point comes to. It needs no other call first.
    [[nodiscard]] Value lone_result(std::size_t index, Int at) const {
        const Value value = values(results_[index].value).vector(at);
        return T{0} + (results_[index].order() == 0 ? value : value * T{0});
    }

private:
    [[nodiscard]] bool blends() const { return region_.combine() == Combine::blend; }

    [[nodiscard]] ArrayOf<M, f32> reals(std::size_t offset) const {
        return {work_.plus_bytes(offset)};
    }
    [[nodiscard]] ArrayOf<M, T> totals(std::size_t index) const {
        return {work_.plus_bytes(layout_.totals + index * layout_.value_bytes)};
    }

    void weigh_in(Int at, const formulas::Way<Real>& way, Real width) const {
        formulas::Way<Real> to_nearest{nearest(at), {}};
        for (std::size_t axis = 0; axis < offset_count(); ++axis) {
            to_nearest.offsets.at(axis) = reals(layout_.nearest_offsets.at(axis)).vector(at);
        }
        const Bool counts = way.distance - to_nearest.distance < width;
        const formulas::BlendWeights weights(region_, width, way, to_nearest);
        for (std::size_t i = 0; i < results_.size(); ++i) {
            const Value total = totals(i).vector(at);
            const Value next = formulas::weighed_in(total, values(results_[i].value).vector(at),
                                                    lanes::convert<T>(weights.of(results_[i])));
            totals(i).set_vector(at, select(counts, next, total));
        }
        const ArrayOf<M, f32> all = reals(layout_.total_weights);
        const Real so_far = all.vector(at);
        all.set_vector(at, select(counts, so_far + weights.of({}), so_far));
    }

    const FieldRegion& region_;
    std::span<const FieldResult> results_;
    const CellsWork& layout_;
    typename M::Pointer work_;
};

}  // namespace noisec::drivers
