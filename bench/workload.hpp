#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "noisec/noisec.hpp"

namespace noisec::bench {

/// A box of samples at step 1, somewhere new each time.
struct Workload {
    int dims = 2;
    std::int64_t side = 512;
    /// If not 0, chunks come in columns of this many, from y = 0 up.
    std::int64_t column = 0;
    std::array<std::int64_t, 3> size{side, side, dims == 3 ? side : 1};
    /// If given, every fill starts at this y.
    std::optional<std::int64_t> bottom{};

    [[nodiscard]] std::size_t samples() const;
    /// As "512x512".
    [[nodiscard]] std::string name() const;
    /// The index of the first sample of the `n`th fill. It stays where an f32 is exact.
    [[nodiscard]] std::array<std::int64_t, 3> start(std::uint64_t n) const;

    void fill(const Generator& generator, std::uint64_t n, std::span<float> out,
              const FillOptions& options) const;
};

/// The text of a script in examples/.
[[nodiscard]] std::string example(const std::string& name);

/// A contestant does the `n`th piece of some work.
using Contestant = std::function<void(std::uint64_t n)>;

/// Lets the contestants take turns at the same `batch` pieces, once in each iteration of the
/// benchmark, so that the machine's moods fall on all alike. Returns the median seconds per piece.
[[nodiscard]] std::vector<double> take_turns(benchmark::State& state,
                                             std::span<const Contestant> contestants,
                                             std::uint64_t batch);

/// Reports the median milliseconds of `work`.
void time_once(benchmark::State& state, const Contestant& work);

[[nodiscard]] LoadOptions with_all_outputs(const Program& program, LoadOptions options = {});

/// Registers a benchmark that runs on the clock on the wall.
benchmark::internal::Benchmark* add(const std::string& name,
                                    const std::function<void(benchmark::State&)>& run);

}  // namespace noisec::bench
