#include <regex>

#include "bench/suites.hpp"

namespace noisec::bench {
namespace {

/// From source text to machine code.
void add_compile(const Setup& setup, const std::string& name, const std::string& script) {
    for (const int dims : {2, 3}) {
        add("latency/jit_" + name + "/" + std::to_string(dims) + "d", [&setup, script, dims](
                                                                          benchmark::State& state) {
            time_once(state, [&](std::uint64_t) {
                benchmark::DoNotOptimize(setup.load(script, BackendKind::jit, dims));
            });
        })->Iterations(7);
    }
}

/// The same, while the engine still has the code from before an edit of one number.
void add_edit(const Setup& setup, const std::string& name, const std::string& script) {
    add("latency/jit_" + name + "/edited", [&setup, script](benchmark::State& state) {
        const Generator before = setup.load(script, BackendKind::jit, 2);
        const std::regex fraction(R"([ (]0\.[0-9]+)");
        const std::vector<std::smatch> numbers(
            std::sregex_iterator(script.begin(), script.end(), fraction), {});
        time_once(state, [&](std::uint64_t n) {
            const std::smatch& number = numbers.at(n * 17 % numbers.size());
            const std::string edited = std::string(script.begin(), number[0].second)
                                           .append("1")
                                           .append(number[0].second, script.end());
            benchmark::DoNotOptimize(setup.load(edited, BackendKind::jit, 2));
        });
    })->Iterations(21);
}

void add_first_chunk(const Setup& setup) {
    add("latency/first_chunk", [&setup](benchmark::State& state) {
        constexpr Workload chunk{3, 16};
        std::vector<float> out(chunk.samples());
        std::vector<Generator> kept;
        time_once(state, [&](std::uint64_t n) {
            chunk.fill(kept.emplace_back(setup.engine.load(compile(headline))), n, out, {});
        });
        // Or the background compiles would run on into the next benchmark.
        for (const Generator& generator : kept) {
            generator.prepare(chunk.dims);
        }
    })->Iterations(7);
}

/// The range over a cube, as a share of the fill that it may save.
void add_range(const Setup& setup, const std::string& name, const std::string& script,
               std::int64_t side) {
    const Workload cube{3, side};
    add(std::string("latency/range_").append(name).append("/").append(cube.name()),
        [&setup, script, cube](benchmark::State& state) {
            const Generator generator = setup.load(script, BackendKind::jit, 3);
            std::vector<float> out(cube.samples());
            const Contestant range = [&](std::uint64_t n) {
                benchmark::DoNotOptimize(
                    generator.range(Grid3{.size = cube.size, .start = cube.start(n)}));
            };
            const Contestant fill = [&](std::uint64_t n) {
                cube.fill(generator, n, out, {.threads = 1});
            };
            const std::vector<double> seconds = take_turns(state, std::array{range, fill}, 20);
            state.counters["range_us"] = seconds[0] * 1e6;
            state.counters["share"] = seconds[0] / seconds[1];
        })
        ->Iterations(21);
}

void add_single(const Setup& setup, const std::string& kernel, int dims) {
    add("latency/single_" + kernel + "/" + std::to_string(dims) + "d",
        [&setup, kernel, dims](benchmark::State& state) {
            const Generator generator =
                setup.load(kernel + "()", BackendKind::automatic, dims, Layout::single);
            const FillOptions options;
            const Contestant samples = [&](std::uint64_t n) {
                const auto x = static_cast<double>(n * 7919 % 65536);
                const auto y = static_cast<double>(n * 4421 % 65536);
                benchmark::DoNotOptimize(dims == 2 ? generator.sample(x, y, options)
                                                   : generator.sample(x, y, x - y, options));
            };
            state.counters["median_ns"] = take_turns(state, std::array{samples}, 100'000)[0] * 1e9;
        })
        ->Iterations(21);
}

}  // namespace

void register_latency(const Setup& setup) {
    for (const std::int64_t side : {16, 32, 64}) {
        add_range(setup, "map", "100 * flat(fbm(simplex(0.002), octaves: 8)) - y", side);
        add_range(setup, "volume", std::string("100 * ").append(headline).append(" - y"), side);
    }
    add_first_chunk(setup);
    add_compile(setup, "headline", std::string(headline));
    add_compile(setup, "planet", example("planet.noise"));
    add_edit(setup, "planet", std::regex_replace(example("planet.noise"), std::regex("#.*"), ""));
    for (const char* kernel :
         {"simplex", "simplex_smooth", "perlin", "value", "value_cubic", "cellular"}) {
        add_single(setup, kernel, 2);
        add_single(setup, kernel, 3);
    }
}

}  // namespace noisec::bench
