#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "noisec/generator.hpp"

namespace noisec::cli {

/// The most samples held at once: enough to keep many threads busy.
inline constexpr std::int64_t band_samples = std::int64_t{1} << 20;

/// Fills `grid` piece by piece, and calls `use(values)` for each, in the order of a dense buffer.
/// A piece is whole rows, unless a single row is too long.
template <std::size_t Dims, class Use>
void fill_in_bands(const Generator& generator, const Grid<Dims>& grid, const FillOptions& options,
                   const Use& use) {
    // Once one axis is cut short there is room for 1 along the later ones, so a band is contiguous.
    typename Grid<Dims>::Indices most{};
    std::int64_t room = band_samples;
    for (std::size_t axis = 0; axis < Dims; ++axis) {
        most[axis] = std::min(grid.size[axis], room);
        room /= most[axis];
    }

    std::vector<float> values;
    typename Grid<Dims>::Indices done{};
    while (done.back() < grid.size.back()) {
        Grid<Dims> band = grid;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            band.start[axis] += done[axis];
            band.size[axis] = std::min(most[axis], grid.size[axis] - done[axis]);
        }
        values.resize(band.buffer_size());
        generator.fill(band, values, options);
        use(std::span<const float>(values));

        done[0] += most[0];
        for (std::size_t axis = 0; axis + 1 < Dims && done[axis] >= grid.size[axis]; ++axis) {
            done[axis] = 0;
            done[axis + 1] += most[axis + 1];
        }
    }
}

}  // namespace noisec::cli
