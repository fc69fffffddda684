#pragma once

#include <limits>

#include "runtime/nested/driver.hpp"

namespace noisec::drivers {

/// The offsets in the memory of a `per_cell`.
struct PerCellWork {
    explicit PerCellWork(const Nested& nested)
        : value_bytes(WorkLayout::room(max_tile_samples, size_of(nested.type))) {
        WorkLayout layout;
        entries = layout.take(max_tile_samples, sizeof(i32));
        for (std::size_t& list : centers) {
            list = layout.take(max_tile_samples, sizeof(f64));
        }
        values = layout.take(nested.values * value_bytes, 1);
        bytes = layout.bytes();
    }

    std::size_t value_bytes;
    /// For each sample, the place of its centre in the list.
    std::size_t entries = 0;
    /// The list, by axis, and each of the body's values for it.
    std::array<std::size_t, max_grid_dims> centers{};
    std::size_t values = 0;
    std::size_t bytes = 0;
};

/// Runs a `per_cell`. It goes down each column of the tile, and lists a sample's centre only if it
/// differs from that of the sample above. The body runs on that list, which for cells that are 100
/// samples wide has about one entry for 30 samples.
template <class M>
class PerCellDriver {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;

    explicit PerCellDriver(const Host<M>& host)
        : host_(host),
          layout_(host.nested),
          dims_(host.nested.first_capture),
          width_(M::padded(host.columns(host.nested.axes))),
          samples_(width_ * host.rows(host.nested.axes)) {}

    void run() const {
        const Int count = list_centers();
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            pad<M, f64>(centers(axis), count);
        }
        M::for_range(0, count, max_tile_points, [&](Int first) {
            Piece<M> piece;
            for (std::size_t axis = 0; axis < dims_; ++axis) {
                piece.coordinates.at(axis) = centers(axis).from(first);
            }
            piece.size[0] = min(count - first, Int(max_tile_points));
            piece.outputs = values(0).plus(first, size_of(host_.nested.type));
            piece.output_bytes = layout_.value_bytes;
            host_.run(piece);
        });
        for (std::size_t i = 0; i < host_.nested.values; ++i) {
            M::routine("hand_out", host_.nested.type == Type::f64 ? hand_out<f64> : hand_out<u32>,
                       values(i), entries().start, host_.result(i), width_, samples_);
        }
    }

private:
    using Pointer = typename M::Pointer;

    [[nodiscard]] ArrayOf<M, i32> entries() const {
        return {host_.work.plus_bytes(layout_.entries)};
    }

    [[nodiscard]] ArrayOf<M, f64> centers(std::size_t axis) const {
        return {host_.work.plus_bytes(layout_.centers.at(axis))};
    }

    [[nodiscard]] Pointer values(std::size_t i) const {
        return host_.work.plus_bytes(layout_.values + i * layout_.value_bytes);
    }

    [[nodiscard]] Int list_centers() const {
        const auto given = [&](std::size_t axis) { return ArrayOf<M, f64>{host_.values_of(axis)}; };
        auto count = M::uniform(Int(0));
        for_vectors<M>(width_, [&](Int column) {
            // No centre equals NaN, and none is -0, so equal centres have equal bits.
            auto above = lanes::array_of<max_grid_dims>([](auto) {
                return lanes::Variable<L, f64>(std::numeric_limits<f64>::quiet_NaN());
            });
            lanes::Variable<L, i32> entry;
            M::for_range(column, samples_, width_, [&](Int at) {
                lanes::Mask<L> is_new = false;
                for (std::size_t axis = 0; axis < dims_; ++axis) {
                    const lanes::F64<L> own = given(axis).vector(at);
                    is_new = is_new | (own != above.at(axis).get());
                    above.at(axis).set(own);
                }
                M::for_lanes(is_new, [&](Int lane) {
                    const Int next = count.get();
                    for (std::size_t axis = 0; axis < dims_; ++axis) {
                        centers(axis).set(next, given(axis)[at + lane]);
                    }
                    entry.set(select(M::lane_index() == lane, next, entry.get()));
                    count.set(next + 1);
                });
                entries().set_vector(at, entry.get());
            });
        });
        return count.get();
    }

    template <class T>
    static void hand_out(Pointer values, Pointer entries, Pointer result, Int width, Int samples) {
        for_vectors<M>(width, [&](Int column) {
            lanes::Variable<L, i32> above(-1);
            lanes::Variable<L, T> value;
            M::for_range(column, samples, width, [&](Int at) {
                const Int own = ArrayOf<M, i32>{entries}.vector(at);
                M::when(M::any(own != above.get()), [&] {
                    value.set(M::gather(ArrayOf<M, T>{values}, own));
                    above.set(own);
                });
                ArrayOf<M, T>{result}.set_vector(at, value.get());
            });
        });
    }

    const Host<M>& host_;
    PerCellWork layout_;
    std::size_t dims_;
    /// Of the tile, with their padding.
    Int width_;
    Int samples_;
};

}  // namespace noisec::drivers
