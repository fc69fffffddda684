#pragma once

#include "compiler/schedule/traversals/box.hpp"

namespace noisec::loops {

/// A table of what each axis contributes to a sample's term, for each item of a list of vertices or
/// points. A squared distance is dx² + dy² + dz², so for a 16³ tile 48 numbers for each item leave
/// just two additions for each sample. There are `Columns` such quantities.
template <std::size_t Dims, int Columns>
class AxisRecords {
public:
    AxisRecords(const Box<Dims>& box, int capacity, Locals& locals)
        : column_floats_(capacity * int{Dims} * max_tile_extent + stagger),
          memory_(locals.take<f32>(Columns * column_floats_)),
          is_packed_(box.is_packed) {
        // Dense, so that the records of a small box take few cache lines.
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            starts_[axis] = length_;
            length_ = length_ + padded(box.size[axis], max_lanes);
        }
    }

    /// Column `column` of `item`, from position `first` along `axis`.
    [[nodiscard]] Array<f32> of(Int item, std::size_t axis, std::size_t column, Int first) const {
        return memory_.from(starts_[axis] + first)
            .from(item * length_)
            .from(static_cast<i32>(column) * column_floats_);
    }

    /// Each axis's contribution, for each of the `Rows` rows of the block at `block`.
    template <std::size_t Rows>
    [[nodiscard]] std::array<std::array<Real, Dims>, Rows> rows(
        Int item, std::size_t column, const std::array<Int, 3>& block) const {
        std::array<Real, Dims> values{of(item, 0, column, block[0]).vector(0)};
        if constexpr (Dims == 4) {
            values[3] = of(item, 3, column, 0).vector(0);
        }
        if constexpr (Dims >= 3) {
            values[2] = is_packed_ ? of(item, 2, column, block[0]).vector(0)
                                   : in_all_lanes(of(item, 2, column, block[2])[0]);
        }
        return array_of<Rows>([&](auto row) {
            values[1] = of(item, 1, column, block[1])[static_cast<i32>(row)];
            return values;
        });
    }

private:
    /// Keeps the columns off each other's cache sets.
    static constexpr int stagger = 512;

    int column_floats_;
    Array<f32> memory_;
    bool is_packed_;
    std::array<Int, Dims> starts_;
    Int length_ = 0;
};

}  // namespace noisec::loops
