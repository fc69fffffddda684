#pragma once

#include <tuple>

#include "runtime/nested/lattice_blend.hpp"
#include "runtime/nested/lattice_pieces.hpp"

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
    using Pieces = LatticePieces<M>;

    explicit InterpolateDriver(const Host<M>& host)
        : host_(host), nested_(host.nested), layout_(host.nested), dims_(nested_.region.dims) {}

    void run() const {
        if (!host_.is_shared_by_span) {
            Pieces::served(host_.work).set(0, serves::one_tile);
        }
        M::when(Pieces::served(host_.work)[0] != serves::the_span, [&] {
            list_knots();
            const Pieces pieces(host_, layout_, host_.work);
            M::for_range(0, pieces.count(), 1, [&](Int number) {
                M::routine(
                    "lay_out_piece",
                    [this](Pointer work, Int own) { Pieces(host_, layout_, work).lay_out(own); },
                    host_.work, number);
                host_.run(pieces.piece());
            });
        });
        for (std::size_t i = 0; i < nested_.results.size(); ++i) {
            if (nested_.type == Type::f64) {
                blend<f64>(i);
            } else if (nested_.region.corners() > 1) {
                blend<f32>(i);
            } else {
                blend<u32>(i);
            }
        }
    }

private:
    void list_knots() const {
        const auto body = [this](Pointer work, Pointer uniforms, Real most_samples, Pointer x,
                                 Pointer y, Pointer z, auto... numbers) {
            const std::array all{numbers...};
            const auto three = [&](std::size_t first) {
                return IndicesOf<M>{all[first], all[first + 1], all[first + 2]};
            };
            Pieces(host_, layout_, work)
                .list({{{{x}, {y}, {z}}}, three(0), three(3), three(6), true, most_samples},
                      uniforms);
        };
        const Span<M>& span = host_.span;
        const auto positions = [&](std::size_t axis) {
            return std::cmp_less(axis, host_.shape.dims) ? span.positions.at(axis).start
                                                         : host_.work;
        };
        std::apply(
            [&](auto... numbers) {
                M::routine("list_lattice", body, host_.work, host_.uniforms, span.most_samples,
                           positions(0), positions(1), positions(2), numbers...);
            },
            std::tuple_cat(span.size, span.first, span.extent));
    }

    template <class T>
    void blend(std::size_t index) const {
        const FieldResult& wanted = nested_.results[index];
        const auto body = [&](Pointer work, Pointer lattice, Pointer result, auto... numbers) {
            const std::array all{numbers...};
            const Bool is_of_span = Pieces::served(work)[0] == serves::the_span;
            const auto first = lanes::array_of<3>([&](auto axis) {
                const std::optional<std::size_t> own = nested_.chains.at(axis).coordinate;
                return own ? select(is_of_span, all.at(*own), 0) : Int(0);
            });
            const LatticeBlend<M, T> blender(nested_, host_.shape, layout_, work, first,
                                             {all[3], all[4], all[5]}, wanted);
            const auto copy = [&] { blender.run(false, {lattice}, {result}); };
            if (nested_.region.corners() == 1) {
                copy();
                return;
            }
            if (nested_.region.sloped != 0) {
                blender.run(true, {lattice}, {result});
                return;
            }
            Bool blends = false;
            for (std::size_t axis = 0; axis < dims_; ++axis) {
                blends =
                    blends | Knots<M>(work.plus_bytes(layout_.knots.at(axis))).needs_blending();
            }
            M::when(blends, [&] { blender.run(true, {lattice}, {result}); }, copy);
        };
        const IndicesOf<M>& first = host_.span.first;
        const IndicesOf<M>& extent = host_.span.extent;
        M::routine("blend_lattice", body, host_.work,
                   host_.work.plus_bytes(layout_.lattices + wanted.value * layout_.lattice_bytes),
                   host_.result(index), first[0], first[1], first[2], extent[0], extent[1],
                   extent[2]);
    }

    const Host<M>& host_;
    const Nested& nested_;
    LatticeWork layout_;
    std::size_t dims_;
};

}  // namespace noisec::drivers
