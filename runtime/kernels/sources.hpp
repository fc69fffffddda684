#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/kernels/cell_points.hpp"
#include "runtime/kernels/cellular.hpp"
#include "runtime/kernels/perlin.hpp"
#include "runtime/kernels/simplex.hpp"
#include "runtime/kernels/value.hpp"

namespace noisec::lanes {

/// Picks the kernel's class for `dims`, among the dimensions that its row gives it.
template <class L, Kernel Kind, template <class, std::size_t> class Class, std::size_t Dims = 2,
          class Visit>
decltype(auto) with_dims(std::size_t dims, Visit& visit) {
    static_assert(Class<L, Dims>::results == row_of(Kind).results.count(Dims),
                  "the class and the row of a kernel disagree about its results");
    if constexpr (Dims < row_of(Kind).costs.max_dims) {
        if (dims > Dims) {
            return with_dims<L, Kind, Class, Dims + 1>(dims, visit);
        }
    }
    return visit(std::type_identity<Class<L, Dims>>(), std::integral_constant<std::size_t, Dims>());
}

/// Calls `visit(std::type_identity<K>, dims)` with the kernel class K that `spec` names.
///
/// A kernel class is made from a SourceSpec and SourceArguments, and is then called with the
/// Position of a sample to give an array of `results` values.
template <class L, class Visit>
decltype(auto) with_kernel(const SourceSpec& spec, Visit visit) {
    switch (spec.kernel) {
#define NOISEC_ROW(name, number, key, Class, ...) \
    case Kernel::name: return with_dims<L, Kernel::name, Class>(spec.dims, visit);
        NOISEC_KERNELS(NOISEC_ROW)
#undef NOISEC_ROW
    }
    __builtin_unreachable();
}

}  // namespace noisec::lanes
