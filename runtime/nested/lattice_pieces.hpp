#pragma once

#include "runtime/nested/lattice_work.hpp"

namespace noisec::drivers {

/// The knots of an `interpolate`, and the pieces in which their lattice is filled. All its state is
/// in the driver's memory, so that its code can be in routines that every `interpolate` shares.
template <class M>
class LatticePieces {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;
    using Real = lanes::F32<L>;
    using Pointer = typename M::Pointer;

    LatticePieces(const Host<M>& host, const LatticeWork& layout, Pointer work)
        : host_(host),
          nested_(host.nested),
          layout_(layout),
          work_(work),
          dims_(nested_.region.dims) {}

    static ArrayOf<M, i32> served(Pointer work) { return {work}; }

    [[nodiscard]] Knots<M> knots(std::size_t axis) const {
        return Knots<M>(work_.plus_bytes(layout_.knots.at(axis)));
    }

    /// Lists the knots of the span if they fit, and otherwise those of the tile.
    void list(const Span<M>& span, Pointer uniforms) const {
        M::repeat([&] {
            // A span that is itself a lattice may be longer than a list of positions can be.
            const Bool tries_span =
                (served(work_)[0] == serves::nothing) &
                (max(max(span.size[0], span.size[1]), span.size[2]) <= max_span_extent);
            for (std::size_t axis = 0; axis < dims_; ++axis) {
                list_along(axis, span, uniforms, tries_span);
            }
            const Real count =
                lanes::convert<f32>(size(0) * size(1)) * lanes::convert<f32>(size(2));
            const Bool is_kept =
                tries_span &
                (count <= min(most_knots(span), Real(static_cast<f32>(layout_.capacity))));
            served(work_).set(0, select(is_kept, Int(serves::the_span), serves::one_tile));
            return tries_span & !is_kept;
        });
        const IndicesOf<M> longest = piece_extent();
        state().set(count_place, pieces_in(size(0), longest[0]) * pieces_in(size(1), longest[1]) *
                                     pieces_in(size(2), longest[2]));
    }

    [[nodiscard]] Int count() const { return state()[count_place]; }

    /// Makes `piece` give the piece of this number. Its columns lie side by side in the lattice, as
    /// in a packed tile.
    void lay_out(Int number) const {
        const IndicesOf<M> longest = piece_extent();
        IndicesOf<M> first{0, 0, 0};
        IndicesOf<M> extent{1, 1, 1};
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            const Int pieces = pieces_in(size(axis), longest.at(axis));
            const Int rest = -pieces_in(-number, pieces);
            first.at(axis) = (number - rest * pieces) * longest.at(axis);
            extent.at(axis) = min(longest.at(axis), size(axis) - first.at(axis));
            number = rest;
        }
        M::for_range(0, extent[2], 1, [&](Int k) {
            for_vectors<M>(extent[0], [&](Int i) {
                coordinates(0).set_vector(k * extent[0] + i, knots(0).knots().vector(first[0] + i));
                if (dims_ == 3) {
                    coordinates(2).set_vector(k * extent[0] + i, knots(2).knots()[first[2] + k]);
                }
            });
        });
        for (std::size_t axis = 0; axis < dims_; axis += 2) {
            pad<M, f64>(coordinates(axis), extent[0] * extent[2]);
        }
        copy_padded<M, f64>(knots(1).knots().from(first[1]), extent[1], coordinates(1));
        for (i32 axis = 0; axis < 3; ++axis) {
            state().set(first_place + axis, first.at(static_cast<std::size_t>(axis)));
            state().set(extent_place + axis, extent.at(static_cast<std::size_t>(axis)));
        }
        state().set(offset_place, (first[1] * size(2) + first[2]) * size(0) + first[0]);
    }

    [[nodiscard]] Piece<M> piece() const {
        Piece<M> piece;
        Span<M>& span = piece.span;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            piece.coordinates.at(axis) = coordinates(axis);
            span.positions.at(axis) = knots(axis).knots();
            span.size.at(axis) = size(axis);
            span.first.at(axis) = state()[first_place + static_cast<i32>(axis)];
            span.extent.at(axis) = state()[extent_place + static_cast<i32>(axis)];
        }
        const Int offset = state()[offset_place];
        span.is_new = offset == 0;
        span.most_samples = most_knots(host_.span);
        piece.size = {span.extent[0] * span.extent[2], span.extent[1], 1};
        piece.row_stride = span.size[0] * span.size[2];
        piece.outputs = work_.plus_bytes(layout_.lattices)
                            .plus(offset + LatticeWork::margin, size_of(nested_.type));
        piece.output_bytes = layout_.lattice_bytes;
        return piece;
    }

private:
    // After `served`.
    static constexpr i32 count_place = 1;
    static constexpr i32 offset_place = 2;
    static constexpr i32 first_place = 3;
    static constexpr i32 extent_place = 6;

    [[nodiscard]] ArrayOf<M, i32> state() const { return {work_}; }
    [[nodiscard]] ArrayOf<M, f64> coordinates(std::size_t axis) const {
        return {work_.plus_bytes(layout_.coordinates.at(axis))};
    }
    [[nodiscard]] Int size(std::size_t axis) const {
        return axis < dims_ ? knots(axis).count() : 1;
    }
    [[nodiscard]] Real most_knots(const Span<M>& span) const {
        return span.most_samples * static_cast<f32>(nested_.region.corners());
    }

    void list_along(std::size_t axis, const Span<M>& span, Pointer uniforms, Bool of_span) const {
        const Chain& chain = nested_.chains.at(axis);
        const ArrayOf<M, f64> positions = knots(axis).positions();
        Int count = 1;
        if (const std::optional<std::size_t> own = chain.coordinate) {
            count = select(of_span, span.size.at(*own), span.extent.at(*own));
            const auto all =
                span.positions.at(*own).from(select(of_span, Int(0), span.first.at(*own)));
            for_vectors<M>(count, [&](Int i) {
                positions.set_vector(i, host_.follow(chain, uniforms, all.vector(i)));
            });
        } else {
            positions.set_vector(0, host_.follow(chain, uniforms, 0.0));
        }
        knots(axis).list(
            nested_.region, axis, count,
            ArrayOf<M, f64>{uniforms}[static_cast<i32>(nested_.operands().steps + axis)]);
    }

    [[nodiscard]] IndicesOf<M> piece_extent() const {
        const auto even = [](Int whole, Int longest) {
            return pieces_in(whole, pieces_in(whole, longest));
        };
        const Int width = min(M::padded(even(size(0), max_tile_extent)), size(0));
        return {width, even(size(1), max_tile_extent),
                even(size(2), -pieces_in(Int(-max_tile_extent), width))};
    }

    const Host<M>& host_;
    const Nested& nested_;
    const LatticeWork& layout_;
    Pointer work_;
    std::size_t dims_;
};

}  // namespace noisec::drivers
