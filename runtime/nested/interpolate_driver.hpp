#pragma once

#include "runtime/nested/lattice_blend.hpp"

namespace noisec::drivers {

/// Runs an `interpolate` on a grid. The first tile of a span that needs it lists the knots of the
/// whole span and fills their lattice. Each tile then only blends. If that lattice is too large, or
/// may differ from tile to tile, each tile makes its own.
template <class M>
class InterpolateDriver {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;
    using Real = lanes::F32<L>;
    using Pointer = typename M::Pointer;

    /// Each tile must call it first, whether or not it then runs the step.
    static void start_tile(Pointer work, Bool is_new_span) {
        M::when(is_new_span, [&] { ArrayOf<M, i32>{work}.set(0, unknown); });
    }

    explicit InterpolateDriver(const Host<M>& host)
        : host_(host), nested_(host.nested), layout_(host.nested), dims_(nested_.region.dims) {}

    void run() const {
        if (!host_.shares_lattice) {
            state().set(0, for_one_tile);
        }
        M::when(state()[0] != for_the_span, [&] {
            M::repeat([&] {
                const Bool tries_span = (state()[0] == unknown) & can_list_span();
                list_knots(tries_span);
                const Bool is_kept = tries_span & has_room();
                state().set(0, select(is_kept, Int(for_the_span), for_one_tile));
                return tries_span & !is_kept;
            });
            fill_lattice();
        });
        if (nested_.type == Type::f64) {
            blend<f64>();
        } else if (nested_.region.corners() > 1) {
            blend<f32>();
        } else {
            blend<u32>();
        }
    }

private:
    /// What the lattice in memory serves.
    static constexpr i32 unknown = 0;
    static constexpr i32 for_the_span = 1;
    static constexpr i32 for_one_tile = 2;

    [[nodiscard]] ArrayOf<M, i32> state() const { return {host_.work}; }
    [[nodiscard]] Knots<M> knots(std::size_t axis) const {
        return Knots<M>(host_.work.plus_bytes(layout_.knots.at(axis)));
    }
    [[nodiscard]] Int knot_count(std::size_t axis) const {
        return axis < dims_ ? knots(axis).count() : 1;
    }

    [[nodiscard]] Real most_knots() const {
        return host_.span.most_samples * static_cast<f32>(nested_.region.corners());
    }

    /// A span that is itself a lattice may be longer than a list of positions can be.
    [[nodiscard]] Bool can_list_span() const {
        const IndicesOf<M>& size = host_.span.size;
        return max(max(size[0], size[1]), size[2]) <= max_span_extent;
    }

    void list_knots(Bool of_span) const {
        const Span<M>& span = host_.span;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            const Chain& chain = nested_.chains.at(axis);
            Int size = 1;
            if (const std::optional<std::size_t> own = chain.coordinate) {
                size = select(of_span, span.size.at(*own), span.extent.at(*own));
                const auto coordinates =
                    span.positions.at(*own).from(select(of_span, Int(0), span.first.at(*own)));
                for_vectors<M>(size, [&](Int i) {
                    knots(axis).positions().set_vector(i,
                                                       host_.follow(chain, coordinates.vector(i)));
                });
            } else {
                knots(axis).positions().set_vector(0, host_.follow(chain, 0.0));
            }
            knots(axis).list(nested_.region, axis, size,
                             host_.template uniform<f64>(nested_.operands().steps + axis));
        }
    }

    [[nodiscard]] Bool has_room() const {
        const Real count =
            lanes::convert<f32>(knot_count(0) * knot_count(1)) * lanes::convert<f32>(knot_count(2));
        return count <= min(most_knots(), Real(static_cast<f32>(layout_.capacity)));
    }

    /// Cuts the lattice into pieces whose columns lie side by side in it, as in a packed tile.
    void fill_lattice() const {
        Piece<M> piece;
        Span<M>& span = piece.span;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            piece.coordinates.at(axis) = {host_.work.plus_bytes(layout_.coordinates.at(axis))};
            span.positions.at(axis) = knots(axis).knots();
            span.size.at(axis) = knot_count(axis);
        }
        span.most_samples = most_knots();
        piece.row_stride = span.size[0] * span.size[2];
        piece.output_bytes = layout_.lattice_bytes;

        const auto even = [](Int whole, Int longest) {
            return pieces_in(whole, pieces_in(whole, longest));
        };
        const Int width = min(M::padded(even(span.size[0], max_tile_extent)), span.size[0]);
        const Int depth = even(span.size[2], -pieces_in(Int(-max_tile_extent), width));
        const Int height = even(span.size[1], max_tile_extent);
        const auto cut = [&](std::size_t axis, Int length, auto body) {
            M::for_range(0, span.size.at(axis), length, [&](Int first) {
                span.first.at(axis) = first;
                span.extent.at(axis) = min(length, span.size.at(axis) - first);
                body();
            });
        };
        cut(2, depth, [&] {
            cut(0, width, [&] {
                lay_out_columns(piece);
                cut(1, height, [&] { fill_piece(piece); });
            });
        });
    }

    void lay_out_columns(Piece<M>& piece) const {
        const Span<M>& span = piece.span;
        piece.size[0] = span.extent[0] * span.extent[2];
        M::for_range(0, span.extent[2], 1, [&](Int k) {
            for_vectors<M>(span.extent[0], [&](Int i) {
                const Int column = k * span.extent[0] + i;
                piece.coordinates[0].set_vector(column,
                                                span.positions[0].vector(span.first[0] + i));
                if (dims_ == 3) {
                    piece.coordinates[2].set_vector(column, span.positions[2][span.first[2] + k]);
                }
            });
        });
        for (std::size_t axis = 0; axis < dims_; axis += 2) {
            pad<M, f64>(piece.coordinates.at(axis), piece.size[0]);
        }
    }

    void fill_piece(Piece<M>& piece) const {
        Span<M>& span = piece.span;
        piece.size[1] = span.extent[1];
        copy_padded<M, f64>(span.positions[1].from(span.first[1]), piece.size[1],
                            piece.coordinates[1]);
        const Int first =
            span.first[1] * piece.row_stride + span.first[2] * span.size[0] + span.first[0];
        span.is_new = first == 0;
        piece.outputs = host_.work.plus_bytes(layout_.lattices)
                            .plus(first + LatticeWork::margin, size_of(nested_.type));
        host_.run(piece);
    }

    template <class T>
    void blend() const {
        const Bool is_of_span = state()[0] == for_the_span;
        const auto first = lanes::array_of<3>([&](auto axis) {
            const std::optional<std::size_t> own = nested_.chains.at(axis).coordinate;
            return own ? select(is_of_span, host_.span.first.at(*own), 0) : Int(0);
        });
        const auto body = [this](Pointer work, Pointer lattice, Pointer result, Int x, Int y, Int z,
                                 Int width, Int height, Int depth) {
            const LatticeBlend<M, T> blender(nested_, host_.shape, layout_, work, {x, y, z},
                                             {width, height, depth});
            const auto copy = [&] { blender.run(false, {lattice}, {result}); };
            if (nested_.region.corners() == 1) {
                copy();
                return;
            }
            Bool blends = false;
            for (std::size_t axis = 0; axis < dims_; ++axis) {
                blends =
                    blends | Knots<M>(work.plus_bytes(layout_.knots.at(axis))).needs_blending();
            }
            M::when(blends, [&] { blender.run(true, {lattice}, {result}); }, copy);
        };
        const IndicesOf<M>& extent = host_.span.extent;
        for (std::size_t i = 0; i < nested_.results; ++i) {
            M::routine("blend_lattice", body, host_.work,
                       host_.work.plus_bytes(layout_.lattices + i * layout_.lattice_bytes),
                       host_.result(i), first[0], first[1], first[2], extent[0], extent[1],
                       extent[2]);
        }
    }

    const Host<M>& host_;
    const Nested& nested_;
    LatticeWork layout_;
    std::size_t dims_;
};

}  // namespace noisec::drivers
