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
/// those arrays of u32 back by `i`, and `each(use)`, which just calls `use(i)`.
template <class Kernel, class Batch, class Locate, class Put>
void finish_in_stages(const Kernel& kernel, Batch& batch, Locate located, Put put) {
    if constexpr (requires { typename Kernel::Corners; }) {
        const auto corners = batch.keep([&](auto i) { return kernel.corners(located(i)); });
        batch.each([&](auto i) { put(i, Kernel::sum(corners[i])); });
    } else {
        batch.each([&](auto i) { put(i, kernel.at(located(i))); });
    }
}

/// As `finish_in_stages`, from the Turns that `turns(i)` gives.
template <std::size_t Dims, class Kernel, class Batch, class GetTurns, class Put>
void run_in_stages(const Kernel& kernel, Batch& batch, GetTurns turns, Put put) {
    if constexpr (requires { kernel.lattice(); }) {
        const auto words = batch.keep([&](auto i) {
            const auto at = locate(kernel.lattice(), turns(i));
            return array_of<2 * Dims>([&](auto n) {
                return n < Dims ? at[n % Dims].cell : bitcast<u32>(at[n % Dims].fraction);
            });
        });
        const auto located = [&](auto i) {
            const auto& own = words[i];
            return array_of<Dims>(
                [&](auto axis) { return Coordinate{own[axis], bitcast<i32>(own[Dims + axis])}; });
        };
        finish_in_stages(kernel, batch, located, put);
    } else {
        batch.each([&](auto i) { put(i, kernel(turns(i))); });
    }
}

}  // namespace noisec::lanes
