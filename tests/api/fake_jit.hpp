#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>
#include <utility>

#include "noisec/jit.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/interpreter/interpreter.hpp"

namespace noisec::test {

/// A JIT whose compiles can be counted, held up and made to fail. Its kernels are those of the real
/// one, or the scalar interpreter's in a build without it.
class FakeJit final : public Backend {
public:
    std::atomic<int> compiles = 0;
    std::atomic<int> live_kernels = 0;
    std::atomic<bool> fails = false;
    std::atomic<std::thread::id> last_thread;

    /// Compiles that begin from now on do not end until `release`.
    void hold() { is_held_ = true; }
    void release() {
        is_held_ = false;
        is_held_.notify_all();
    }

    void await_compiles(int count) const {
        for (int seen = compiles; seen < count; seen = compiles) {
            compiles.wait(seen);
        }
    }

    [[nodiscard]] std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                                            Layout layout) override {
        last_thread = std::this_thread::get_id();
        ++compiles;
        compiles.notify_all();
        is_held_.wait(true);
        if (fails) {
            throw Error("no memory may be executed here");
        }
        return std::make_shared<CountedKernel>(inner_->compile(std::move(plan), layout),
                                               live_kernels);
    }

private:
    class CountedKernel final : public TileKernel {
    public:
        CountedKernel(std::shared_ptr<const TileKernel> inner, std::atomic<int>& live)
            : inner_(std::move(inner)), live_(live) {
            ++live_;
        }
        ~CountedKernel() override { --live_; }

        [[nodiscard]] BackendKind backend() const override { return BackendKind::jit; }
        [[nodiscard]] std::size_t scratch_bytes() const override { return inner_->scratch_bytes(); }
        [[nodiscard]] bool needs_spans() const override { return inner_->needs_spans(); }
        void run(const Tile& tile) const override { inner_->run(tile); }

    private:
        std::shared_ptr<const TileKernel> inner_;
        std::atomic<int>& live_;
    };

    std::atomic<bool> is_held_ = false;
    std::shared_ptr<Backend> inner_ = jit() ? jit() : make_interpreter(scalar_instructions);
};

/// Returns once `auto` has switched to the JIT of its own accord.
inline void await_switch(const Generator& generator, int dims) {
    while (generator.backend(dims) != BackendKind::jit) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace noisec::test
