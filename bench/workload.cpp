#include "bench/workload.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>

namespace noisec::bench {

std::size_t Workload::samples() const {
    return static_cast<std::size_t>(size[0] * size[1] * size[2]);
}

std::string Workload::name() const {
    std::string text = std::to_string(size[0]);
    for (int axis = 1; axis < dims; ++axis) {
        text.append("x").append(std::to_string(size.at(static_cast<std::size_t>(axis))));
    }
    return text;
}

std::array<std::int64_t, 3> Workload::start(std::uint64_t n) const {
    const auto height = static_cast<std::uint64_t>(std::max<std::int64_t>(column, 1));
    std::uint64_t bits = (n / height + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93;
    const auto chunk = [&](int shift) {
        return (static_cast<std::int64_t>(bits >> shift & 0x3ff) - 512) * side;
    };
    return {chunk(54),
            bottom.value_or(column != 0 ? static_cast<std::int64_t>(n % height) * side : chunk(44)),
            chunk(34)};
}

void Workload::fill(const Generator& generator, std::uint64_t n, std::span<float> out,
                    const FillOptions& options) const {
    const auto [i, j, k] = start(n);
    if (dims == 2) {
        generator.fill(Grid2{.size = {size[0], size[1]}, .start = {i, j}}, out, options);
    } else {
        generator.fill(Grid3{.size = size, .start = {i, j, k}}, out, options);
    }
}

std::string example(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(NOISEC_EXAMPLES "/" + name).rdbuf();
    return text.str();
}

std::vector<double> take_turns(benchmark::State& state, std::span<const Contestant> contestants,
                               std::uint64_t batch) {
    using Clock = std::chrono::steady_clock;
    std::vector<std::vector<double>> times(contestants.size());
    for (std::uint64_t first = 0; state.KeepRunning(); first += batch) {
        for (std::size_t i = 0; i < contestants.size(); ++i) {
            const Clock::time_point begin = Clock::now();
            for (std::uint64_t n = first; n < first + batch; ++n) {
                contestants[i](n);
            }
            times[i].push_back(std::chrono::duration<double>(Clock::now() - begin).count() /
                               static_cast<double>(batch));
        }
    }
    std::vector<double> medians;
    for (std::vector<double>& own : times) {
        std::ranges::sort(own);
        medians.push_back(own[own.size() / 2]);
    }
    return medians;
}

void time_once(benchmark::State& state, const Contestant& work) {
    state.counters["median_ms"] = take_turns(state, std::array{work}, 1)[0] * 1e3;
}

LoadOptions with_all_outputs(const Program& program, LoadOptions options) {
    for (const Output& output : program.outputs()) {
        options.outputs.push_back(output.name);
    }
    return options;
}

benchmark::internal::Benchmark* add(const std::string& name,
                                    const std::function<void(benchmark::State&)>& run) {
    return benchmark::RegisterBenchmark(name.c_str(), run)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace noisec::bench
