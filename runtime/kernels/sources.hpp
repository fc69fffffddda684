#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/kernels/cell_offsets.hpp"
#include "runtime/kernels/cell_points.hpp"
#include "runtime/kernels/cellular.hpp"
#include "runtime/kernels/perlin.hpp"
#include "runtime/kernels/simplex.hpp"
#include "runtime/kernels/value.hpp"

namespace noisec::lanes {

/// Picks the kernel's class for the dimensions and the derivatives of `spec`, among those that its
/// row gives it.
template <class L, Kernel Kind, template <class, std::size_t> class Class, std::size_t Dims = 2,
          class Visit>
decltype(auto) with_class(const SourceSpec& spec, Visit& visit) {
    static_assert(Class<L, Dims>::results == row_of(Kind).results.count(Dims),
                  "the class and the row of a kernel disagree about its results");
    if constexpr (Dims < row_of(Kind).costs.max_dims) {
        if (spec.dims > Dims) {
            return with_class<L, Kind, Class, Dims + 1>(spec, visit);
        }
    }
    constexpr std::integral_constant<std::size_t, Dims> dims;
    if constexpr (row_of(Kind).is_smooth()) {
        if (spec.derivatives != 0) {
            return visit(std::type_identity<typename Class<L, Dims>::WithGradient>(), dims);
        }
    }
    return visit(std::type_identity<Class<L, Dims>>(), dims);
}

/// Calls `visit(std::type_identity<K>, dims)` with the kernel class K that `spec` names.
///
/// A kernel class is made from a SourceSpec and SourceArguments, and is then called with the
/// Position of a sample to give an array of `results` values.
template <class L, class Visit>
decltype(auto) with_kernel(const SourceSpec& spec, Visit visit) {
    switch (spec.kernel) {
#define NOISEC_ROW(name, number, key, Class, ...) \
    case Kernel::name: return with_class<L, Kernel::name, Class>(spec, visit);
        NOISEC_KERNELS(NOISEC_ROW)
#undef NOISEC_ROW
    }
    __builtin_unreachable();
}

}  // namespace noisec::lanes
