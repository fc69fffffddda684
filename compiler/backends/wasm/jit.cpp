// The JIT of a noisec that is itself WebAssembly. It writes a module, which the host compiles.
#include "noisec/jit.hpp"

#include <array>
#include <utility>

#include "compiler/backends/wasm/module.hpp"
#include "compiler/loop_ir/pieces.hpp"
#include "compiler/schedule/schedule.hpp"
#include "compiler/schedule/tracing/tile_kernel.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/interpreter/simd_levels.hpp"

namespace noisec {
namespace {

using Entry = void(const Tile*);

}  // namespace

// These two are in linking.js. On failure the first writes the cause, and returns null.
extern "C" Entry* noisec_link_module(const char* bytes, std::size_t size, char* cause,
                                     std::size_t cause_size);
extern "C" void noisec_unlink_module(Entry* entry);

namespace {

class WasmKernel final : public TileKernel {
public:
    WasmKernel(const loops::Module& loops, bool needs_spans)
        : scratch_bytes_(loops.scratch_bytes), needs_spans_(needs_spans) {
        const std::string bytes = wasm::write_module(loops, data_);
        std::array<char, 256> cause{};
        entry_.reset(noisec_link_module(bytes.data(), bytes.size(), cause.data(), cause.size()));
        if (!entry_) {
            throw Error("the JIT cannot run: its WebAssembly was refused (" +
                        std::string(cause.data()) + "); use the back end 'auto' or 'simd'");
        }
    }

    [[nodiscard]] BackendKind backend() const override { return BackendKind::jit; }
    [[nodiscard]] std::size_t scratch_bytes() const override { return scratch_bytes_; }
    [[nodiscard]] bool needs_spans() const override { return needs_spans_; }
    [[nodiscard]] int lanes() const override { return wasm::lanes; }

    void run(const Tile& tile) const override { entry_.get()(&tile); }

private:
    std::size_t scratch_bytes_;
    bool needs_spans_;
    wasm::KernelData data_;
    std::unique_ptr<Entry, void (*)(Entry*)> entry_{nullptr, noisec_unlink_module};
};

class WasmBackend final : public Backend {
public:
    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                              Layout layout) override {
        loops::Module loops =
            loops::tile_kernel(loops::make_schedule(*plan, layout, {}), wasm::target);
        loops::cut_long_routines(loops, sizeof(void*));
        return std::make_shared<WasmKernel>(loops, plan->needs_spans());
    }
};

}  // namespace

std::shared_ptr<Backend> jit(std::optional<SimdLevel> level) {
    if (level) {
        check_runs_here(*level);
    }
    return std::make_shared<WasmBackend>();
}

}  // namespace noisec
