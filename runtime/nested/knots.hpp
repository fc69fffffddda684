#pragma once

#include "runtime/nested/driver.hpp"
#include "runtime/nested/formulas.hpp"

namespace noisec::drivers {

/// The *knots* that a list of positions needs along one axis of an `interpolate`: the places at
/// which its field is read. Neighbours share them, and a position on a knot needs no other
/// unless the blend is differentiated.
template <class M>
class Knots {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;
    using Double = lanes::F64<L>;

    static constexpr std::size_t bytes(int taps) {
        return knots_offset +
               WorkLayout::room(static_cast<std::size_t>(taps) * max_span_extent, sizeof(f64));
    }

    explicit Knots(typename M::Pointer memory) : memory_(memory) {}

    /// Where to put the positions before calling `list`.
    [[nodiscard]] ArrayOf<M, f64> positions() const { return {memory_.plus_bytes(header_bytes)}; }

    [[nodiscard]] Int count() const { return header()[0]; }
    [[nodiscard]] ArrayOf<M, f64> knots() const { return {memory_.plus_bytes(knots_offset)}; }
    /// For each position, the index of the knot at or below it. Its other knots lie around that.
    [[nodiscard]] ArrayOf<M, i32> places() const {
        return {memory_.plus_bytes(header_bytes + 2 * list_bytes)};
    }
    [[nodiscard]] ArrayOf<M, f32> fractions() const {
        return {memory_.plus_bytes(header_bytes + 3 * list_bytes)};
    }
    /// Whether any position needs more than one knot.
    [[nodiscard]] Bool needs_blending() const { return header()[1] != 0; }

    void list(const FieldRegion& region, std::size_t axis, Int size, Double step) const {
        M::routine(
            "list_knots",
            [&](typename M::Pointer memory, Int own_size, Double own_step) {
                const Knots own(memory);
                own.split(region, axis, own_size, own_step);
                own.share(region, axis, own_size, own_step);
            },
            memory_, size, step);
    }

private:
    static constexpr std::size_t header_bytes = 64;
    static constexpr std::size_t list_bytes = WorkLayout::room(max_span_extent, sizeof(f32));
    static constexpr std::size_t knots_offset = header_bytes + 4 * list_bytes;

    [[nodiscard]] ArrayOf<M, i32> header() const { return {memory_}; }

    static Bool are_same(Double a, Double b) {
        const auto first = lanes::to_words(a);
        const auto second = lanes::to_words(b);
        return (first.high == second.high) & (first.low == second.low);
    }

    /// Replaces each position with the knot at or below it.
    void split(const FieldRegion& region, std::size_t axis, Int size, Double step) const {
        for_vectors<M>(size, [&](Int i) {
            const Double position = positions().vector(i);
            const Double knot =
                region.has_axis(axis) ? formulas::knot_below(position, step) : position;
            positions().set_vector(i, knot);
            fractions().set_vector(
                i, region.taps(axis) > 1 ? formulas::fraction_past(knot, position, step) : 0.0F);
        });
    }

    void share(const FieldRegion& region, std::size_t axis, Int size, Double step) const {
        const int taps = region.taps(axis);
        const int lead = region.lead(axis);
        header().set(0, 0);
        header().set(1, 0);
        auto last_knot = M::uniform(Double(0.0));
        auto last_taps = M::uniform(Int(0));
        auto place = M::uniform(Int(0));
        M::for_range(0, size, 1, [&](Int i) {
            const Double knot = positions()[i];
            const Bool needs_all =
                region.sloped != 0 && taps > 1 ? Bool(true) : fractions()[i] > 0.0F;
            const Int needed = select(needs_all, Int(taps), 1);
            M::when((!are_same(knot, last_knot.get())) | (needed > last_taps.get()), [&] {
                M::when(
                    needs_all,
                    [&] {
                        header().set(1, 1);
                        place.set(add(taps, lead, taps, knot, step));
                    },
                    [&] { place.set(add(1, 0, taps, knot, step)); });
                last_knot.set(knot);
                last_taps.set(needed);
            });
            places().set(i, place.get());
        });
    }

    /// Makes the list hold a row of `taps` knots, of which its last `recent` may have some already.
    /// Returns where `knot` is.
    [[nodiscard]] Int add(int taps, int lead, int recent, Double knot, Double step) const {
        const auto tap = [&](int index) {
            return index == lead ? knot : knot + step * static_cast<f64>(index - lead);
        };
        const Int known = count();
        auto start = M::uniform(max(known - recent, Int(0)));
        M::repeat([&] {
            const Int first = start.get();
            Bool differs = false;
            for (int index = 0; index < taps; ++index) {
                differs = differs |
                          ((first + index < known) & !are_same(knots()[first + index], tap(index)));
            }
            start.set(select(differs, first + 1, first));
            return differs;
        });
        const Int first = start.get();
        for (int index = 0; index < taps; ++index) {
            knots().set(first + index, tap(index));
        }
        header().set(0, max(known, first + taps));
        return first + lead;
    }

    typename M::Pointer memory_;
};

}  // namespace noisec::drivers
