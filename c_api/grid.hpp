#pragma once

#include <bit>
#include <type_traits>

#include "c_api/boundary.hpp"
#include "noisec/grid.hpp"

namespace noisec::c_api {

/// Calls `use` with `dims` as a constant.
template <class Use>
auto with_dims(std::int32_t dims, Use use) {
    if (dims != 2 && dims != 3) {
        throw Error("'dims' must be 2 or 3, not " + std::to_string(dims));
    }
    return dims == 2 ? use(std::integral_constant<std::size_t, 2>())
                     : use(std::integral_constant<std::size_t, 3>());
}

template <std::size_t Dims>
Grid<Dims> to_grid(const noisec_grid& known) {
    Grid<Dims> grid;
    std::copy_n(known.size, Dims, grid.size.begin());
    std::copy_n(known.origin, Dims, grid.origin.begin());
    std::copy_n(known.start, Dims, grid.start.begin());
    // By its bits, since a host that flushes to zero would take a tiny step for 0.
    const auto is_set = [](auto value) { return std::bit_cast<std::uint64_t>(value) != 0; };
    if (known.has_step != 0 || std::any_of(known.step, known.step + Dims, is_set)) {
        std::copy_n(known.step, Dims, grid.step.begin());
    }
    if (std::any_of(known.strides, known.strides + Dims, is_set)) {
        std::copy_n(known.strides, Dims, grid.strides.emplace().begin());
    }
    return grid;
}

template <std::size_t Dims>
noisec_grid from_grid(const Grid<Dims>& known) {
    noisec_grid grid{};
    grid.struct_size = sizeof grid;
    grid.dims = Dims;
    grid.has_step = 1;
    std::ranges::copy(known.size, grid.size);
    std::ranges::copy(known.origin, grid.origin);
    std::ranges::copy(known.step, grid.step);
    std::ranges::copy(known.start, grid.start);
    if (known.strides) {
        std::ranges::copy(*known.strides, grid.strides);
    }
    return grid;
}

/// Calls `use` with the Grid2 or Grid3 that `given` describes.
template <class Use>
auto with_grid(const noisec_grid* given, Use use) {
    const noisec_grid known = read_struct(&required(given, "grid"), "grid");
    return with_dims(known.dims, [&](auto dims) { return use(to_grid<dims>(known)); });
}

}  // namespace noisec::c_api
