#pragma once

#include "runtime/nested/cell_totals.hpp"

namespace noisec::drivers {

/// Runs an `over_cells` point by point, so that the body sees one site for a whole piece.
///
/// It cuts the tile into *parts* that meet few cells. For each point near a part, it finds the box
/// of samples for which that point counts, and runs the body on that box alone. A list, or a warped
/// grid, is one long row, and its parts are as long as its samples stay together.
template <class M, std::size_t Dims, class T>
class CellsDriver {
public:
    using L = typename M::Lanes;
    using Int = IntOf<M>;
    using Bool = lanes::Mask<L>;
    using Real = lanes::F32<L>;
    using Double = lanes::F64<L>;

    explicit CellsDriver(const Host<M>& host)
        : host_(host),
          nested_(host.nested),
          at_(nested_.operands()),
          layout_(nested_),
          combine_(nested_.region.combine()),
          part_axes_(nested_.is_by_boxes ? Dims : 1),
          sites_(host, host.work.plus_bytes(layout_.sites)),
          totals_(nested_, layout_, host.work) {
        size_[0] = M::padded(host.columns(nested_.axes)) *
                   (nested_.is_by_boxes ? 1 : host.rows(nested_.axes));
        for (std::size_t axis = 1; axis < part_axes_; ++axis) {
            const Axes own = nested_.operand_axes[axis];
            size_.at(axis) = own != 0 ? host.columns(own) : 1;
        }
    }

    void run() {
        for_parts(2, [&] { for_parts(1, [&] { for_parts(0, [&] { run_part(); }); }); });
    }

private:
    using Sites = NearSites<M, Dims>;
    using Site = typename Sites::Site;
    using Offsets = typename CellTotals<M, T>::Offsets;

    /// Some samples of the part. Along the lanes, `first` starts a vector.
    struct Box {
        IndicesOf<M> first;
        IndicesOf<M> end;

        [[nodiscard]] Bool is_empty() const {
            return (end[0] <= first[0]) | (end[1] <= first[1]) | (end[2] <= first[2]);
        }
    };

    template <class Own>
    [[nodiscard]] ArrayOf<M, Own> work(std::size_t offset) const {
        return {host_.work.plus_bytes(offset)};
    }

    /// The axis of the part along which a coordinate changes.
    [[nodiscard]] std::size_t along(std::size_t axis) const {
        return nested_.is_by_boxes ? axis : 0;
    }

    [[nodiscard]] Double operand(std::size_t index, Int at) const {
        const ArrayOf<M, f64> all{host_.values_of(index)};
        return nested_.operand_axes[index] != 0 ? all.vector(at) : all[0];
    }

    [[nodiscard]] Double in_cells(std::size_t axis, Int at) const {
        return formulas::within_cells(operand(at_.in_cells + axis, at), Double(0.0));
    }

    template <class Body>
    void for_parts(std::size_t axis, Body body) {
        if (axis >= part_axes_) {
            body();
            return;
        }
        auto next = M::uniform(Int(0));
        M::repeat([&] {
            const Int first = first_.at(axis) = next.get();
            extent_.at(axis) = length_from(axis, first);
            for (std::size_t own = 0; own < Dims; ++own) {
                if (along(own) == axis) {
                    bound(own, first, extent_.at(axis));
                }
            }
            next.set(first + extent_.at(axis));
            body();
            return next.get() < size_.at(axis);
        });
    }

    [[nodiscard]] Double first_cell(std::size_t axis, Int first) const {
        const ArrayOf<M, f64> all{host_.values_of(at_.in_cells + axis)};
        const Double position = all[nested_.operand_axes[at_.in_cells + axis] != 0 ? first : 0];
        return floor(formulas::within_cells(position, Double(0.0)) + sites_.shift(axis));
    }

    /// How many samples from `first` on lie in its cell or next to it.
    [[nodiscard]] Int length_from(std::size_t axis, Int first) const {
        auto length = M::uniform(min(size_.at(axis) - first, Int(max_tile_points)));
        auto passed = M::uniform(Int(0));
        const auto cells = lanes::array_of<Dims>(
            [&](auto own) { return along(own) == axis ? first_cell(own, first) : Double(0.0); });
        M::repeat([&] {
            const Int i = passed.get();
            Bool strays = false;
            for (std::size_t own = 0; own < Dims; ++own) {
                if (along(own) == axis) {
                    strays = strays | (abs(floor(in_cells(own, first + i) + sites_.shift(own)) -
                                           cells[own]) > 1.0);
                }
            }
            M::when(M::any(strays), [&] {
                length.set(
                    min(length.get(), M::least(select(strays, i + M::lane_index(), length.get()))));
            });
            passed.set(i + M::lane_count());
            return passed.get() < length.get();
        });
        return length.get();
    }

    void bound(std::size_t axis, Int first, Int length) {
        // Only integers can be reduced across lanes.
        constexpr f64 scale = 1024;
        const Double cell = first_cell(axis, first);
        auto least = lanes::array_of<4>([](auto) { return lanes::Variable<L, i32>(1 << 20); });
        for_vectors<M>(length, [&](Int i) {
            const Bool is_in = i + M::lane_index() < length;
            const Double shifted = in_cells(axis, first + i) + sites_.shift(axis);
            const Int own = lanes::convert<i32>(select(is_in, floor(shifted) - cell, 0.0));
            const Int place = lanes::convert<i32>(select(is_in, (shifted - cell) * scale, 0.0));
            const std::array now{own, -own, place, -place};
            lanes::unrolled<4>([&](auto n) {
                least[n].set(select(is_in, min(now[n], least[n].get()), least[n].get()));
            });
        });
        const auto all = lanes::array_of<4>([&](auto n) { return M::least(least[n].get()); });
        const auto unscaled = [](Int place) {
            return lanes::convert<f32>(place) * static_cast<f32>(1 / scale);
        };
        bounds_.at(axis) = {cell, all[0], -all[1], unscaled(all[2] - 1), unscaled(1 - all[3])};
    }

    /// Calls `row(j, k, index)` for each row of a box, with where it starts in the part's buffers.
    template <class Row>
    void for_rows(const Box& box, Row row) const {
        const auto cover = [&](std::size_t axis, auto body) {
            axis < part_axes_ ? M::for_range(box.first.at(axis), box.end.at(axis), 1, body)
                              : body(Int(0));
        };
        const Int width = M::padded(extent_[0]);
        cover(2, [&](Int k) { cover(1, [&](Int j) { row(j, k, (k * extent_[1] + j) * width); }); });
    }

    template <class Body>
    void for_whole_part(Body body) const {
        for_vectors<M>(M::padded(extent_[0]) * extent_[1] * extent_[2], body);
    }

    [[nodiscard]] Box whole_part() const { return {{0, 0, 0}, extent_}; }

    void run_part() const {
        const Int count = sites_.list(bounds_);
        // One point has all the weight, as in the middle of a biome.
        const Bool is_alone = combine_ == Combine::blend
                                  ? (count == 1) & (sites_.limit() >= formulas::least_width)
                                  : false;
        M::when(!is_alone, [&] { start_totals(count); });
        M::when(count > 0, [&] {
            M::for_range(0, count, 1, [&](Int index) {
                auto first = lanes::array_of<3>([](auto) { return M::uniform(Int(0)); });
                auto end = lanes::array_of<3>([&](auto axis) { return M::uniform(extent_[axis]); });
                M::when(!is_alone, [&] {
                    share_squares(sites_[index]);
                    const Box counted = find_box();
                    lanes::unrolled<3>([&](auto axis) {
                        first[axis].set(counted.first[axis]);
                        end[axis].set(counted.end[axis]);
                    });
                });
                const Box box{lanes::array_of<3>([&](auto axis) { return first[axis].get(); }),
                              lanes::array_of<3>([&](auto axis) { return end[axis].get(); })};
                M::when(!box.is_empty(), [&] {
                    run_body(sites_[index], box);
                    M::when(!is_alone, [&] { add_to_totals(box); });
                });
            });
        });
        for (std::size_t result = 0; result < nested_.results.size(); ++result) {
            const auto finish = [&] {
                write_result(result, [&](Int at) { return totals_.result(result, at); });
            };
            const auto copy = [&] {
                write_result(result, [&](Int at) { return totals_.lone_result(result, at); });
            };
            combine_ == Combine::blend ? M::when(is_alone, copy, finish) : finish();
        }
    }

    void start_totals(Int count) const {
        if (combine_ == Combine::blend) {
            M::when(count > 0, [&] {
                M::for_range(0, count, 1, [&](Int index) {
                    share_squares(sites_[index]);
                    for_squares(whole_part(), [&](Int at, Real square, const Offsets& offsets) {
                        totals_.look_at(at, index == 0, square, offsets);
                    });
                });
            });
        }
        for_whole_part([&](Int at) { totals_.start(at); });
    }

    [[nodiscard]] ArrayOf<M, f32> squares(std::size_t axis) const {
        return work<f32>(layout_.squares.at(axis));
    }

    /// Stores each axis's share of the squared distance to the site. It is infinite in the padding,
    /// and for a sample that does not search the site's cell.
    void share_squares(const Site& site) const {
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            const std::size_t own = along(axis);
            const Double cell = site.cell()[static_cast<i32>(axis)];
            const Double position = site.position()[static_cast<i32>(axis)];
            for_vectors<M>(extent_.at(own), [&](Int i) {
                const Double sample = in_cells(axis, first_.at(own) + i);
                const Bool is_searched = (abs(floor(sample + sites_.shift(axis)) - cell) <=
                                          static_cast<f64>(nested_.region.reach)) &
                                         (i + M::lane_index() < extent_.at(own));
                const Real offset = to_f32(position - sample);
                const Real square = select(is_searched, offset * offset, lanes::unreached);
                squares(own).set_vector(i, own == axis ? square : squares(own).vector(i) + square);
                if (axis < totals_.offset_count()) {
                    work<f32>(layout_.offsets.at(axis)).set_vector(i, offset);
                }
            });
        }
    }

    /// Calls `visit(index in the part's buffers, squared distance, offsets)` for each vector of a
    /// box.
    template <class Visit>
    void for_squares(const Box& box, Visit visit) const {
        for_rows(box, [&](Int j, Int k, Int start) {
            const Real along_y = squares(1)[j];
            const Real along_z = squares(2)[k];
            M::for_range(box.first[0], box.end[0], M::lane_count(), [&](Int i) {
                const Real along_x = squares(0).vector(i);
                visit(start + i,
                      part_axes_ == 1   ? along_x
                      : part_axes_ == 2 ? along_x + along_y
                                        : along_x + along_y + along_z,
                      offsets_at({i, j, k}));
            });
        });
    }

    [[nodiscard]] Offsets offsets_at(const IndicesOf<M>& at) const {
        Offsets offsets{};
        for (std::size_t axis = 0; axis < totals_.offset_count(); ++axis) {
            const ArrayOf<M, f32> all = work<f32>(layout_.offsets.at(axis));
            offsets.at(axis) = along(axis) == 0 ? all.vector(at[0]) : all[at.at(axis)];
        }
        return offsets;
    }

    /// It compares squares, with room for their rounding, so that no roots are taken.
    [[nodiscard]] Bool may_count_in(const Box& box) const {
        const Real limit = sites_.limit() + 0x1p-16F;
        lanes::Variable<L, bool> counts(false);
        for_squares(box, [&](Int at, Real square, const Offsets& /*offsets*/) {
            const Real reach = combine_ == Combine::blend ? totals_.nearest(at) + limit : limit;
            counts.set(counts.get() | (square < reach * reach));
        });
        return M::any(counts.get());
    }

    /// Shrinks the box along one axis, from both ends, to the samples for which the site may count.
    /// So the samples within what is left are never looked at.
    [[nodiscard]] Box trimmed(Box box, std::size_t axis) const {
        const Int step = axis == 0 ? M::lane_count() : 1;
        auto first = M::uniform(box.first.at(axis));
        auto end = M::uniform(axis == 0 ? M::padded(box.end[0]) : box.end.at(axis));
        auto ends_found = M::uniform(Int(0));
        M::when(!box.is_empty(), [&] {
            M::repeat([&] {
                const Bool is_at_first = ends_found.get() == 0;
                Box slice = box;
                slice.first.at(axis) = select(is_at_first, first.get(), end.get() - step);
                slice.end.at(axis) = slice.first.at(axis) + step;
                M::when(
                    may_count_in(slice), [&] { ends_found.set(ends_found.get() + 1); },
                    [&] {
                        first.set(first.get() + select(is_at_first, step, 0));
                        end.set(end.get() - select(is_at_first, Int(0), step));
                    });
                return (ends_found.get() < 2) & (first.get() < end.get());
            });
        });
        box.first.at(axis) = first.get();
        box.end.at(axis) = min(end.get(), box.end.at(axis));
        return box;
    }

    [[nodiscard]] Box find_box() const {
        Box box = whole_part();
        for (std::size_t axis = part_axes_; axis-- > 0;) {
            box = trimmed(box, axis);
        }
        return box;
    }

    void run_body(const Site& site, const Box& box) const {
        Piece<M> piece;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            const std::size_t own = along(axis);
            const Int size = box.end.at(own) - box.first.at(own);
            piece.size.at(own) = piece.span.size.at(own) = piece.span.extent.at(own) = size;
            const ArrayOf<M, f64> coordinates = work<f64>(layout_.coordinates.at(axis));
            for_vectors<M>(size, [&](Int i) {
                coordinates.set_vector(
                    i, operand(at_.position + axis, first_.at(own) + box.first.at(own) + i));
            });
            pad<M, f64>(coordinates, size);
            piece.span.positions.at(axis) = piece.coordinates.at(axis) = coordinates;
            piece.site.at(axis) = site.shown()[static_cast<i32>(axis)];
        }
        piece.site_id = site.id()[0];
        piece.row_stride = M::padded(extent_[0]);
        piece.plane_stride = piece.row_stride * extent_[1];
        piece.outputs = totals_.values(0)
                            .from(box.first[2] * piece.plane_stride +
                                  box.first[1] * piece.row_stride + box.first[0])
                            .start;
        piece.output_bytes = layout_.value_bytes;
        host_.run(piece);
    }

    void add_to_totals(const Box& box) const {
        for_squares(box, [&](Int at, Real square, const Offsets& offsets) {
            totals_.add(at, {sqrt(square), offsets}, sites_.limit());
        });
    }

    template <class Compute>
    void write_result(std::size_t result, Compute compute) const {
        for_rows(whole_part(), [&](Int j, Int k, Int start) {
            const ArrayOf<M, T> row = ArrayOf<M, T>{host_.result(result)}.from(
                ((first_[2] + k) * size_[1] + first_[1] + j) * size_[0] + first_[0]);
            for_vectors<M>(extent_[0], [&](Int i) {
                row.set_vector(
                    i, select(i + M::lane_index() < extent_[0], compute(start + i), row.vector(i)));
            });
        });
    }

    const Host<M>& host_;
    const Nested& nested_;
    FieldOperands at_;
    CellsWork layout_;
    Combine combine_;
    std::size_t part_axes_;
    Sites sites_;
    CellTotals<M, T> totals_;
    /// The tile along the axes of its parts, with its padding.
    IndicesOf<M> size_{1, 1, 1};

    // The part that is being run.
    IndicesOf<M> first_{0, 0, 0};
    IndicesOf<M> extent_{1, 1, 1};
    typename Sites::Box bounds_{};
};

}  // namespace noisec::drivers
