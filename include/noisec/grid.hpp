#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "noisec/visibility.h"

namespace noisec {

template <std::size_t Dims>
using Point = std::array<double, Dims>;
using Point2 = Point<2>;
using Point3 = Point<3>;

/// A regular grid of samples. Along each axis, sample i lies at `origin + (start + i) * step`.
///
/// Cut a large grid into pieces by `start`, not by `origin`: the pieces then hold exactly the bits
/// of the whole, at any step.
///
///     noisec::Grid2 map{.size = {512, 512}, .step = {0.5, 0.5}};
///     auto chunk = noisec::Grid3::chunk({4, 0, -7}, 16);
template <std::size_t Dims>
struct Grid {
    static_assert(Dims == 2 || Dims == 3);
    using Indices = std::array<std::int64_t, Dims>;

    Indices size{};
    Point<Dims> origin{};
    Point<Dims> step = [] {
        Point<Dims> ones{};
        ones.fill(1);
        return ones;
    }();
    Indices start{};
    /// Samples between neighbours along each axis of a buffer. By default it is dense, x fastest.
    std::optional<Indices> strides{};

    /// Chunk `index` of an endless grid that is cut into squares or cubes of `size` samples a side.
    [[nodiscard]] NOISEC_API static Grid chunk(const Indices& index, std::int64_t size,
                                               double step = 1);

    /// The number of samples that a buffer for this grid needs. Each is one value, or a vector's
    /// few. Throws Error if the grid is invalid.
    [[nodiscard]] NOISEC_API std::size_t buffer_size() const;
};

extern template struct Grid<2>;
extern template struct Grid<3>;
using Grid2 = Grid<2>;
using Grid3 = Grid<3>;

}  // namespace noisec
