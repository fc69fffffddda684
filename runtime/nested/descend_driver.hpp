#pragma once

#include "runtime/nested/driver.hpp"

namespace noisec::drivers {

/// The offsets in the memory of a `descend`.
struct DescendWork {
    /// The heights of one span. An `interpolate` in the body fills its lattice for all of them,
    /// which is wasted below the ground.
    static constexpr int span_heights = 128;

    explicit DescendWork(const Nested& nested) {
        WorkLayout layout;
        for (std::size_t& own : coordinates) {
            own = layout.take(max_tile_extent, sizeof(f64));
        }
        heights = layout.take(span_heights, sizeof(f64));
        hits = layout.take(max_tile_samples, sizeof(u32));
        maps = layout.take(nested.is_by_boxes
                               ? (nested.operand_axes.size() - nested.first_capture) * map_bytes
                               : 0,
                           1);
        bytes = layout.bytes();
    }

    std::array<std::size_t, 3> coordinates{};
    std::size_t heights = 0;
    std::size_t hits = 0;
    std::size_t maps = 0;
    std::size_t bytes = 0;
};

/// Runs a `descend`. On a grid, it takes boxes of 16 by 16 columns down slab by slab, until each
/// column has a hit. Elsewhere it takes one sample at a time, with its heights along the lanes.
template <class M>
class DescendDriver {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;

    explicit DescendDriver(const Host<M>& host)
        : host_(host),
          nested_(host.nested),
          layout_(host.nested),
          count_(max(host.template uniform<i32>(nested_.operands().count), Int(0))),
          columns_(host.columns(nested_.axes)),
          rows_(host.rows(nested_.axes)),
          width_(M::padded(columns_)),
          found_{host.result(0)} {}

    void run() const {
        for_vectors<M>(width_ * rows_, [&](Int i) { found_.set_vector(i, count_); });
        M::when(count_ > 0, [&] {
            if (nested_.is_by_boxes) {
                M::for_range(0, rows_, max_lanes, [&](Int row) {
                    M::for_range(0, columns_, max_lanes,
                                 [&](Int column) { descend_box(column, row); });
                });
            } else {
                M::for_range(0, rows_, 1, [&](Int row) { descend_row(row * width_); });
            }
        });
    }

private:
    [[nodiscard]] ArrayOf<M, bool> hits() const { return {host_.work.plus_bytes(layout_.hits)}; }

    [[nodiscard]] Piece<M> new_piece() const {
        Piece<M> piece;
        for (std::size_t axis = 0; axis < piece.coordinates.size(); ++axis) {
            piece.span.positions.at(axis) =
                piece.coordinates.at(axis) = {host_.work.plus_bytes(layout_.coordinates.at(axis))};
        }
        piece.outputs = hits().start;
        piece.maps = host_.work.plus_bytes(layout_.maps);
        return piece;
    }

    /// Runs pieces of `slab` heights along `axis`, from the top, while `scan` returns true. That
    /// gets the index of the piece's first height. Heights rise within a piece, as knots are shared
    /// best.
    template <class Scan>
    void descend(Piece<M>& piece, std::size_t axis, Int slab, Scan scan) const {
        const FieldOperands at = nested_.operands();
        const auto top = host_.template uniform<f64>(at.top);
        const auto step = host_.template uniform<f64>(at.step);
        Span<M>& span = piece.span;
        const ArrayOf<M, f64> heights =
            span.positions.at(axis) = {host_.work.plus_bytes(layout_.heights)};
        auto passed = M::uniform(Int(0));
        auto is_searching = M::uniform(Bool(true));
        M::repeat([&] {
            const Int length = span.size.at(axis) =
                min(count_ - passed.get(), Int(DescendWork::span_heights));
            const Int lowest = passed.get() + length - 1;
            for_vectors<M>(length, [&](Int j) {
                heights.set_vector(j,
                                   top - step * lanes::convert<f64>(lowest - j - M::lane_index()));
            });
            auto left = M::uniform(length);
            M::repeat([&] {
                const Int end = left.get();
                const Int first = span.first.at(axis) = max(end - slab, Int(0));
                span.is_new = end == length;
                piece.size.at(axis) = span.extent.at(axis) = end - first;
                piece.plane_stride = piece.row_stride * piece.size[1];
                copy_padded<M, f64>(heights.from(first), end - first, piece.coordinates.at(axis));
                host_.run(piece);
                is_searching.set(scan(lowest - first));
                left.set(first);
                return is_searching.get() & (first > 0);
            });
            passed.set(lowest + 1);
            return is_searching.get() & (lowest + 1 < count_);
        });
    }

    void descend_row(Int start) const {
        M::for_range(start, start + columns_, 1, [&](Int sample) {
            Piece<M> piece = new_piece();
            piece.sample = sample;
            descend(piece, 0, max_tile_extent, [&](Int first_index) {
                lanes::Variable<L, i32> least(count_);
                for_vectors<M>(piece.size[0], [&](Int j) {
                    const Int own = j + M::lane_index();
                    least.set(select(hits().vector(j) & (own < piece.size[0]), first_index - own,
                                     least.get()));
                });
                const Int found = M::least(least.get());
                found_.set(sample, found);
                return found == count_;
            });
        });
        // A row's padding repeats its last sample.
        M::for_range(start + columns_ - 1, start + width_, 1,
                     [&](Int i) { found_.set(i, found_[start + columns_ - 1]); });
    }

    void descend_box(Int column, Int row) const {
        Piece<M> piece = new_piece();
        for (const std::size_t axis : {0U, 2U}) {
            const Int first = axis == 0 ? column : row;
            const Int size = min((axis == 0 ? columns_ : rows_) - first, Int(max_lanes));
            piece.size.at(axis) = piece.span.size.at(axis) = piece.span.extent.at(axis) = size;
            const ArrayOf<M, f64> all{host_.values_of(nested_.first_capture - 2 + axis / 2)};
            copy_padded<M, f64>(all.from(first), size, piece.coordinates.at(axis));
        }
        piece.row_stride = M::padded(piece.size[0]);
        const Int corner = row * width_ + column;
        for (const Step& step : nested_.body.steps) {
            if (step.op == Op::captured && Capture::unpack(step.immediate).is_map) {
                const Capture capture = Capture::unpack(step.immediate);
                step.type == Type::f64 ? copy_map<f64>(capture, corner, piece)
                                       : copy_map<u32>(capture, corner, piece);
            }
        }
        const Int slab = select(piece.size[2] <= 4, Int(max_tile_extent), max_lanes);
        descend(piece, 1, slab,
                [&](Int first_index) { return scan_box(piece, corner, first_index); });
    }

    template <class T>
    void copy_map(const Capture& capture, Int corner, const Piece<M>& piece) const {
        const ArrayOf<M, T> all{host_.values_of(nested_.operand_of(capture))};
        const ArrayOf<M, T> own{
            piece.maps.plus_bytes((capture.index - Capture::first_operand) * map_bytes)};
        M::for_range(0, piece.size[2], 1, [&](Int k) {
            for_vectors<M>(piece.size[0], [&](Int i) {
                own.set_vector(k * piece.row_stride + i, all.vector(corner + k * width_ + i));
            });
        });
    }

    /// Returns whether some column still has no hit.
    [[nodiscard]] Bool scan_box(const Piece<M>& piece, Int corner, Int first_index) const {
        lanes::Variable<L, bool> is_open(false);
        M::for_range(0, piece.size[2], 1, [&](Int k) {
            for_vectors<M>(piece.size[0], [&](Int i) {
                // Only the tile's own samples were stored, and its padding repeats the last.
                const Int own = min(i + M::lane_index(), piece.size[0] - 1) - i;
                const ArrayOf<M, bool> column = hits().from(k * piece.plane_stride + i);
                lanes::Variable<L, i32> least(count_);
                M::for_range(0, piece.size[1], 1, [&](Int j) {
                    least.set(
                        select(column.vector(j * piece.row_stride), first_index - j, least.get()));
                });
                const ArrayOf<M, i32> found = found_.from(corner + k * width_ + i);
                found.set_vector(0, min(least.get(), found.vector(0)));
                const Int all = M::gather(found, own);
                found.set_vector(0, all);
                is_open.set(is_open.get() | (all == count_));
            });
        });
        return M::any(is_open.get());
    }

    const Host<M>& host_;
    const Nested& nested_;
    DescendWork layout_;
    Int count_;
    Int columns_;
    Int rows_;
    Int width_;
    ArrayOf<M, i32> found_;
};

}  // namespace noisec::drivers
