#include "runtime/fill/list_tiles.hpp"

#include <algorithm>

#include "runtime/backend/backend.hpp"

namespace noisec {
namespace {

constexpr std::int64_t band_rows = 8;

/// The square of the length of `a - b - (c - d)`.
template <std::size_t Dims>
f64 mismatch(const Point<Dims>& a, const Point<Dims>& b, const Point<Dims>& c = {},
             const Point<Dims>& d = {}) {
    f64 sum = 0;
    for (std::size_t axis = 0; axis < Dims; ++axis) {
        const f64 difference = a[axis] - b[axis] - (c[axis] - d[axis]);
        sum += difference * difference;
    }
    return sum;
}

}  // namespace

template <std::size_t Dims>
std::int64_t row_length_of(std::span<const Point<Dims>> points) {
    // Shorter rows make compact blocks as they are.
    constexpr std::size_t shortest = 2 * std::size_t{max_lanes};
    const std::size_t longest = points.size() / band_rows;
    if (longest < shortest) {
        return 0;
    }
    // A row ends where the next point is several steps from where the row leads.
    const f64 far = 16 * mismatch(points[1], points[0]);
    std::size_t length = 2;
    while (length <= longest && mismatch(points[length], points[length - 1], points[length - 1],
                                         points[length - 2]) < far) {
        if (++length == shortest && mismatch(points[length - 1], points[0]) < far) {
            return 0;
        }
    }
    const bool is_beside_the_next = length >= shortest && length <= longest &&
                                    mismatch(points[length], points[0]) < far &&
                                    mismatch(points[2 * length], points[length]) < far;
    return is_beside_the_next ? static_cast<std::int64_t>(length) : 0;
}

template std::int64_t row_length_of(std::span<const Point2>);
template std::int64_t row_length_of(std::span<const Point3>);

ListTiles::ListTiles(std::int64_t count, std::int64_t most, std::int64_t row_length,
                     std::int64_t lanes)
    : count_(count), most_(most), row_length_(row_length), lanes_(lanes) {
    if (row_length > 0) {
        const std::int64_t bands = count / row_length / band_rows;
        const std::int64_t end = row_length % lanes;
        rows_ = bands * band_rows;
        tiles_in_band_ = pieces(row_length - end, most / band_rows);
        band_tiles_ = bands * tiles_in_band_;
        end_tiles_ = end == 0 ? 0 : pieces(rows_, most / end);
    }
}

std::int64_t ListTiles::count() const {
    return band_tiles_ + end_tiles_ + pieces(count_ - rows_ * row_length_, most_);
}

Placement ListTiles::operator[](std::int64_t index) const {
    if (index < band_tiles_) {
        const std::int64_t width = most_ / band_rows;
        const std::int64_t column = index % tiles_in_band_ * width;
        return {{lanes_, band_rows, std::min(width, row_length_ - column) / lanes_},
                index / tiles_in_band_ * band_rows * row_length_ + column,
                {1, row_length_, lanes_}};
    }
    if (index < band_tiles_ + end_tiles_) {
        const std::int64_t end = row_length_ % lanes_;
        const std::int64_t row = (index - band_tiles_) * (most_ / end);
        return {{end, std::min(most_ / end, rows_ - row), 1},
                (row + 1) * row_length_ - end,
                {1, row_length_, 0}};
    }
    const std::int64_t first = rows_ * row_length_ + (index - band_tiles_ - end_tiles_) * most_;
    return {{std::min(most_, count_ - first), 1, 1}, first};
}

}  // namespace noisec
