#include "noisec/engine.hpp"

#include <map>
#include <ranges>
#include <utility>

#include "runtime/fill/generator_state.hpp"
#include "runtime/fill/kernel_cache.hpp"
#include "runtime/interpreter/interpreter.hpp"
#include "runtime/interpreter/simd_levels.hpp"
#include "runtime/platform/fork.hpp"
#include "runtime/support/text.hpp"

namespace noisec {

struct Engine::State {
    std::shared_ptr<Backend> jit;
    std::shared_ptr<Accelerator> accelerator;
    std::shared_ptr<KernelCache> cache;
    std::shared_ptr<Background> background;
    std::shared_ptr<Backend> scalar = make_interpreter(scalar_instructions);

    /// The interpreter at the level asked for, or else at the best that passes its check.
    std::shared_ptr<Backend> simd(std::optional<SimdLevel> asked) {
        if (asked) {
            check_runs_here(*asked);
            if (auto backend = checked(*asked)) {
                return backend;
            }
            throw Error("the SIMD level " + std::string(to_string(*asked)) +
                        " does not give the bits of 'scalar' on this CPU");
        }
        const std::vector<SimdLevel> levels = simd_levels();
        for (const SimdLevel level : std::views::reverse(levels)) {
            if (auto backend = checked(level)) {
                return backend;
            }
        }
        return scalar;
    }

private:
    std::shared_ptr<Backend> checked(SimdLevel level) {
        const std::scoped_lock lock(mutex_);
        if (!checked_levels_.contains(level)) {
            const InstructionSet& instructions = instructions_for(level);
            checked_levels_.emplace(
                level, agrees_with_scalar(instructions) ? make_interpreter(instructions) : nullptr);
        }
        return checked_levels_.at(level);
    }

    Mutex mutex_;
    std::map<SimdLevel, std::shared_ptr<Backend>> checked_levels_;
};

Engine::Engine(std::shared_ptr<Backend> jit, const EngineOptions& options)
    : state_(std::make_shared<State>()) {
    state_->jit = std::move(jit);
    state_->accelerator = options.accelerator;
    state_->cache = std::make_shared<KernelCache>(options.cache_capacity);
    state_->background = options.background_compile ? std::make_shared<Background>() : nullptr;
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

    state->channels = {channels_of(*state->program, state->outputs, 2),
                       channels_of(*state->program, state->outputs, 3)};
    for (const std::size_t output : std::views::reverse(state->outputs)) {
        const Output& own = state->program->outputs[output];
        state->scatter = own.is_scatter ? &own : state->scatter;
    }
    if (state->scatter != nullptr && state->outputs.size() > 1) {
        throw Error("output " + quoted(state->scatter->name) +
                    " is a scatter, which must be its generator's only output");
    }

    BackendKind kind = options.backend;
    if (kind == BackendKind::gpu) {
        std::vector<std::string> names;
        for (const std::size_t output : state->outputs) {
            names.push_back(state->program->outputs[output].name);
        }
        state->accelerator_dispatch =
            std::make_unique<AcceleratorDispatch>(state_->accelerator, program, std::move(names));
        kind = BackendKind::automatic;
    }
    if (kind == BackendKind::jit && !state_->jit) {
        throw Error("there is no JIT: the engine was given none, or noisec was built without LLVM");
    }
    if (kind != BackendKind::jit) {
        state->interpreter =
            kind == BackendKind::scalar ? state_->scalar : state_->simd(options.simd_level);
        state->skips = kind != BackendKind::scalar;
    }
    if (state_->jit && (kind == BackendKind::jit || kind == BackendKind::automatic)) {
        state->jit = state_->jit;
        state->compiled = state_->cache->find_or_add(*state->program, state->outputs);
        state->background = state_->background;
    }
    return Generator(std::move(state));
}

}  // namespace noisec
