#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// Vectors in one batch of a staged kernel.
inline constexpr int batch_vectors = 16;

/// Computes a kernel for a batch of vectors, one stage at a time. Its whole chain of steps is
/// longer than a CPU looks ahead, so in one loop it would wait on each result; short stages
/// overlap.
///
/// A Batch has `keep(make)`, which calls `make(i)` for each of its vectors and returns what gives
/// those arrays of u32 back by `i`, `replace(kept, make)`, which makes them anew, and `each(use)`,
/// which just calls `use(i)`.
template <class Kernel, class Batch, class Locate, class Put>
void finish_in_stages(const Kernel& kernel, Batch& batch, Locate located, Put put) {
    if constexpr (requires { typename Kernel::Corners; }) {
        const auto corners = batch.keep([&](auto i) { return kernel.corners(located(i)); });
        batch.each([&](auto i) { put(i, kernel.sum(corners[i])); });
    } else {
        batch.each([&](auto i) { put(i, kernel.at(located(i))); });
    }
}

/// As `finish_in_stages`, from the Position that `position(i)` gives.
template <class L, std::size_t Dims, class Kernel, class Batch, class GetPosition, class Put>
void run_in_stages(const Kernel& kernel, Batch& batch, GetPosition position, Put put) {
    if constexpr (requires { kernel.lattice(); }) {
        const auto& lattice = kernel.lattice();
        using Fixed = ToFixed<L>;
        const auto words_by = [&](auto split) {
            return [&, split](auto i) {
                const auto place = position(i);
                const auto at = array_of<Dims>(
                    [&](auto axis) { return split(lattice[axis].to_fixed(place[axis])); });
                return array_of<2 * Dims>([&](auto n) {
                    const auto own = Coordinate<L>::from(at[n % Dims]);
                    return n < Dims ? own.cell : bitcast<u32>(own.fraction);
                });
            };
        };
        // One test for the whole batch, since hardly any is so far out.
        Variable<L, u32> strays;
        auto words = batch.keep(words_by([&](const Fixed& fixed) {
            strays.set(strays.get() | fixed.stray_bits());
            return fixed.nearby();
        }));
        when_any(Fixed::any_strays(strays.get()), [&] {
            batch.replace(words, words_by([](const Fixed& fixed) { return fixed.anywhere(); }));
        });
        const auto located = [&](auto i) {
            const auto& own = words[i];
            return array_of<Dims>(
                [&](auto axis) { return Coordinate{own[axis], bitcast<i32>(own[Dims + axis])}; });
        };
        finish_in_stages(kernel, batch, located, put);
    } else {
        batch.each([&](auto i) { put(i, kernel(position(i))); });
    }
}

}  // namespace noisec::lanes
