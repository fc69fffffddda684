#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace noisec::lanes {

/// Calls `body` with 0 to Count - 1 as constants, so that small arrays stay in registers whatever
/// the compiler thinks of unrolling.
template <std::size_t Count, class Body>
constexpr void unrolled(Body body) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (body(std::integral_constant<std::size_t, Index>()), ...);
    }(std::make_index_sequence<Count>());
}

/// The array of `make(0)` to `make(Count - 1)`, called in that order.
template <std::size_t Count, class Make>
constexpr auto array_of(Make make) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array<decltype(make(std::integral_constant<std::size_t, 0>())), Count>{
            make(std::integral_constant<std::size_t, Index>())...};
    }(std::make_index_sequence<Count>());
}

}  // namespace noisec::lanes
