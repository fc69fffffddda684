#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/kernels/cellular.hpp"
#include "runtime/kernels/perlin.hpp"
#include "runtime/kernels/simplex.hpp"
#include "runtime/kernels/value.hpp"

namespace noisec::lanes {

/// A kernel is a class that is made from a SourceSpec and SourceArguments, and is then called with
/// the Position of a sample to give an array of `results` values.
template <class L, std::size_t Dims, class Visit>
decltype(auto) with_kernel_in(Kernel kernel, Visit& visit) {
    const auto as = [&]<class K>() -> decltype(auto) {
        return visit(std::type_identity<K>(), std::integral_constant<std::size_t, Dims>());
    };
    using enum Kernel;
    switch (kernel) {
        case simplex: return as.template operator()<Simplex<L, Dims, simplex>>();
        case simplex_smooth: return as.template operator()<Simplex<L, Dims, simplex_smooth>>();
        case perlin: return as.template operator()<Interpolated<L, Dims, PerlinShape<L, Dims>>>();
        case value: return as.template operator()<Interpolated<L, Dims, ValueShape<L>>>();
        case value_cubic:
            return as.template operator()<Interpolated<L, Dims, ValueCubicShape<L, Dims>>>();
        case white: return as.template operator()<Interpolated<L, Dims, WhiteShape<L>>>();
        case cellular: return as.template operator()<Cellular<L, Dims>>();
        case cell_center: return as.template operator()<CellCenter<L, Dims>>();
        case warp_simplex: return as.template operator()<Simplex<L, Dims, warp_simplex>>();
        case warp_simplex_reduced:
            return as.template operator()<Simplex<L, Dims, warp_simplex_reduced>>();
        case warp_grid: break;
    }
    return as.template operator()<Interpolated<L, Dims, GridWarpShape<L, Dims>>>();
}

/// Calls `visit(std::type_identity<K>, dims)` with the kernel class K that `spec` names.
template <class L, class Visit>
decltype(auto) with_kernel(const SourceSpec& spec, Visit visit) {
    return spec.dims == 2 ? with_kernel_in<L, 2>(spec.kernel, visit)
                          : with_kernel_in<L, 3>(spec.kernel, visit);
}

}  // namespace noisec::lanes
