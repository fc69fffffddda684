#include "noisec/engine.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "runtime/fill/generator_state.hpp"
#include "runtime/interpreter/interpreter.hpp"
#include "runtime/interpreter/simd_levels.hpp"

namespace noisec {

struct Engine::State {
    std::shared_ptr<Backend> jit;
    std::shared_ptr<Backend> scalar = make_interpreter(scalar_instructions);

    /// The interpreter at the level asked for, or else at the best that passes its check.
    std::shared_ptr<Backend> simd(std::optional<SimdLevel> asked) {
        const std::vector<SimdLevel> levels = simd_levels();
        if (asked) {
            const std::string name(to_string(*asked));
            if (std::ranges::find(levels, *asked) == levels.end()) {
                throw Error("this CPU cannot run the SIMD level " + name);
            }
            if (auto backend = checked(*asked)) {
                return backend;
            }
            throw Error("the SIMD level " + name +
                        " does not give the bits of 'scalar' on this CPU");
        }
        for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
            if (auto backend = checked(*level)) {
                return backend;
            }
        }
        return scalar;
    }

private:
    std::shared_ptr<Backend> checked(SimdLevel level) {
        const std::scoped_lock lock(mutex_);
        const auto [entry, is_new] = checked_levels_.try_emplace(level);
        if (is_new && agrees_with_scalar(instructions_for(level))) {
            entry->second = make_interpreter(instructions_for(level));
        }
        return entry->second;
    }

    std::mutex mutex_;
    std::map<SimdLevel, std::shared_ptr<Backend>> checked_levels_;
};

Engine::Engine(std::shared_ptr<Backend> jit) : state_(std::make_shared<State>()) {
    state_->jit = std::move(jit);
}

Generator Engine::load(const Program& program, const LoadOptions& options) const {
    auto state = std::make_shared<Generator::State>();
    state->program = program.data();
    for (const std::string& name : options.outputs) {
        state->outputs.push_back(state->program->find_output(name));
    }
    if (state->outputs.empty()) {
        state->outputs.push_back(0);
    }

    switch (options.backend) {
        case BackendKind::scalar: state->backend = state_->scalar; break;
        case BackendKind::simd: state->backend = state_->simd(options.simd_level); break;
        case BackendKind::jit:
            if (!state_->jit) {
                throw Error(
                    "there is no JIT: the engine was given none, or noisec was built without LLVM");
            }
            state->backend = state_->jit;
            break;
        case BackendKind::automatic:
            state->fallback = state_->simd(options.simd_level);
            state->backend = state_->jit ? state_->jit : state->fallback;
            break;
    }
    return Generator(std::move(state));
}

}  // namespace noisec
