#include "bench/suites.hpp"
#include "tests/support/hostile_scripts.hpp"

namespace noisec::bench {

void register_limits() {
    for (const test::HostileScript& script : test::hostile_scripts()) {
        add("limits/" + script.name, [script](benchmark::State& state) {
            const Contestant work = [text = script.text(), &script](std::uint64_t) {
                benchmark::DoNotOptimize(check(text, script.options()));
            };
            state.counters["median_ms"] = take_turns(state, std::array{work}, 1)[0] * 1e3;
        })->Iterations(3);
    }
}

}  // namespace noisec::bench
