#pragma once

#include <span>

#include "noisec/grid.hpp"
#include "runtime/fill/channels.hpp"

namespace noisec {

/// If a list starts with long rows that lie side by side, as the vertices of a mesh do, their
/// length. Otherwise it is 0. A wrong guess costs only time.
template <std::size_t Dims>
[[nodiscard]] std::int64_t row_length_of(std::span<const Point<Dims>> points);

/// Cuts a list of points into tiles. Sources share work among any 8 vectors that follow each other
/// in a tile and lie close together. So a list of rows is cut into bands of 8 rows, and each band
/// into blocks that are one vector wide. What is left of the rows' ends, and then the rest of the
/// list, gets tiles of its own.
class ListTiles {
public:
    /// A tile holds at most `most` points. `row_length` is 0 for a list that has no rows.
    ListTiles(std::int64_t count, std::int64_t most, std::int64_t row_length, std::int64_t lanes);

    [[nodiscard]] std::int64_t count() const;

    /// The places in the list of a tile's points.
    [[nodiscard]] Placement operator[](std::int64_t index) const;

private:
    std::int64_t count_;
    std::int64_t most_;
    std::int64_t row_length_;
    std::int64_t lanes_;
    /// Those that make whole bands.
    std::int64_t rows_ = 0;
    std::int64_t tiles_in_band_ = 0;
    std::int64_t band_tiles_ = 0;
    std::int64_t end_tiles_ = 0;
};

}  // namespace noisec
