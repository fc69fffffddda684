#pragma once

#include "runtime/nested/driver.hpp"

namespace noisec::drivers {

/// The offsets in the memory of a `map`.
struct MapWork {
    explicit MapWork(const Nested& nested)
        : map_bytes(WorkLayout::room(max_tile_samples, size_of(nested.type))) {
        // It starts with what the maps serve.
        WorkLayout layout(64);
        for (std::size_t& list : coordinates) {
            list = layout.take(max_tile_extent, sizeof(f64));
        }
        maps = layout.take(nested.values * map_bytes, 1);
        bytes = layout.bytes();
    }

    std::size_t map_bytes;
    /// Along x and z.
    std::array<std::size_t, 2> coordinates{};
    /// One for each result, in rows of `max_tile_extent`.
    std::size_t maps = 0;
    std::size_t bytes = 0;
};

/// Runs a `map`. The first tile of a span that needs it computes it for the whole span, as one 2D
/// tile, and each tile copies its own part. If the span is too wide, each tile computes its own.
template <class M>
class MapDriver {
public:
    using Int = IntOf<M>;
    using Bool = lanes::Mask<typename M::Lanes>;
    using Pointer = typename M::Pointer;

    explicit MapDriver(const Host<M>& host) : host_(host), span_(host.span), layout_(host.nested) {}

    void run() const {
        const Bool is_of_span =
            (max(span_.size[0], span_.size[2]) <= max_tile_extent) &
            (lanes::convert<f32>(span_.size[0]) * lanes::convert<f32>(span_.size[2]) <=
             span_.most_samples);
        const ArrayOf<M, i32> served{host_.work};
        M::when(served[0] != serves::the_span, [&] {
            served.set(0, select(is_of_span, Int(serves::the_span), serves::one_tile));
            host_.run(lay_out(is_of_span));
        });
        const Int first = select(is_of_span, span_.first[2] * max_tile_extent + span_.first[0], 0);
        for (std::size_t i = 0; i < host_.nested.values; ++i) {
            const Pointer map = host_.work.plus_bytes(layout_.maps + i * layout_.map_bytes)
                                    .plus(first, size_of(host_.nested.type));
            M::routine("copy_map", host_.nested.type == Type::f64 ? copy<f64> : copy<u32>, map,
                       host_.result(i), host_.size[0], host_.size[2]);
        }
    }

private:
    template <class T>
    static void copy(Pointer map, Pointer result, Int columns, Int rows) {
        M::for_range(0, rows, 1, [&](Int k) {
            const auto from = ArrayOf<M, T>{map}.from(k * max_tile_extent);
            const auto to = ArrayOf<M, T>{result}.from(k * M::padded(columns));
            for_vectors<M>(columns, [&](Int i) { to.set_vector(i, from.vector(i)); });
        });
    }

    [[nodiscard]] Piece<M> lay_out(Bool is_of_span) const {
        Piece<M> piece;
        for (std::size_t own = 0; own < layout_.coordinates.size(); ++own) {
            const std::size_t axis = 2 * own;
            const Int count = select(is_of_span, span_.size.at(axis), span_.extent.at(axis));
            const Pointer list = host_.work.plus_bytes(layout_.coordinates.at(own));
            M::routine(
                "copy_positions",
                [](Pointer from, Int length, Pointer to) {
                    copy_padded<M, f64>({from}, length, {to});
                },
                span_.positions.at(axis)
                    .from(select(is_of_span, Int(0), span_.first.at(axis)))
                    .start,
                count, list);
            piece.coordinates.at(own) = {list};
            // The spare lanes of a row get real values too, since a tile's tests look at them.
            piece.size.at(own) = own == 0 ? M::padded(count) : count;
        }
        piece.row_stride = max_tile_extent;
        piece.outputs = host_.work.plus_bytes(layout_.maps);
        piece.output_bytes = layout_.map_bytes;
        piece.span = {.positions = piece.coordinates,
                      .size = piece.size,
                      .extent = piece.size,
                      .most_samples = span_.most_samples};
        return piece;
    }

    const Host<M>& host_;
    const Span<M>& span_;
    MapWork layout_;
};

}  // namespace noisec::drivers
