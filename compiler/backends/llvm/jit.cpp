#include "compiler/backends/llvm/jit.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/Memory.h>

#include "compiler/backends/llvm/codegen.hpp"
#include "compiler/backends/llvm/emit.hpp"
#include "compiler/backends/llvm/llvm_scope.hpp"
#include "compiler/backends/llvm/pieces.hpp"
#include "compiler/schedule/tracing/tile_kernel.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/interpreter/simd_levels.hpp"
#include "runtime/platform/fork.hpp"

namespace noisec {
namespace {

using llvm_backend::check;
using llvm_backend::checked;
using llvm_backend::LlvmScope;

/// Checked first, since LLVM's linker would fail only after all the work, and not name the cause.
void require_executable_memory() {
    using llvm::sys::Memory;
    std::error_code error;
    const llvm::sys::OwningMemoryBlock page(
        Memory::allocateMappedMemory(1, nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
    if (error) {
        throw std::bad_alloc();
    }
    error = Memory::protectMappedMemory(page.getMemoryBlock(), Memory::MF_READ | Memory::MF_EXEC);
    if (error) {
        throw Error("the JIT cannot run: this process is denied executable memory (" +
                    error.message() + "); use the back end 'auto' or 'simd', or export a kernel");
    }
}

/// Machine code in the JIT's memory, which is freed with this.
class JitKernel final : public TileKernel {
public:
    JitKernel(std::shared_ptr<llvm::orc::LLJIT> session, const loops::Module& loops,
              bool needs_spans)
        : session_(std::move(session)),
          scratch_bytes_(loops.scratch_bytes),
          lanes_(loops.target.lanes.value_or(1)),
          needs_spans_(needs_spans) {
        code_.tracker = session_->getMainJITDylib().createResourceTracker();
    }

    /// Links an object file, which may use those before it. The kernel's entry is the `function`
    /// of the last.
    void link(const std::string& object, const std::string& function) {
        check(session_->addObjectFile(code_.tracker,
                                      llvm::MemoryBuffer::getMemBufferCopy(object, function)));
        entry_ = checked(session_->lookup(function)).toPtr<void(const Tile*)>();
    }

    [[nodiscard]] BackendKind backend() const override { return BackendKind::jit; }
    [[nodiscard]] std::size_t scratch_bytes() const override { return scratch_bytes_; }
    [[nodiscard]] bool needs_spans() const override { return needs_spans_; }
    [[nodiscard]] int lanes() const override { return lanes_; }

#if defined(__clang__)
    // Its sanitizer looks for a signature before a function's first byte, which ours lack.
    [[clang::no_sanitize("function")]]
#endif
    void run(const Tile& tile) const override {
        entry_(&tile);
    }

private:
    struct Code {
        Code() = default;
        Code(const Code&) = delete;
        Code& operator=(const Code&) = delete;
        ~Code() {
            const LlvmScope scope;
            llvm::orc::ExecutionSession& session = tracker->getJITDylib().getExecutionSession();
            llvm::consumeError(tracker->remove());
            tracker.reset();
            session.getSymbolStringPool()->clearDeadEntries();
        }

        llvm::orc::ResourceTrackerSP tracker;
    };

    std::shared_ptr<llvm::orc::LLJIT> session_;
    Code code_;
    std::size_t scratch_bytes_;
    int lanes_;
    bool needs_spans_;
    void (*entry_)(const Tile*) = nullptr;
};

class JitBackend final : public Backend {
public:
    JitBackend(std::optional<SimdLevel> level, const JitOptions& options)
        : level_(level), options_(options) {}

    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                              Layout layout) override {
        return compile_unless({}, std::move(plan), layout);
    }

    std::shared_ptr<const TileKernel> compile_unless(const std::function<bool()>& is_abandoned,
                                                     std::shared_ptr<const Plan> plan,
                                                     Layout layout) override {
        const LlvmScope scope;
        require_executable_memory();
        const std::function<void()> poll = [&] {
            scope.require_memory();
            if (is_abandoned && is_abandoned()) {
                throw Error("the code is no longer wanted");
            }
        };

        poll();
        const auto machine = llvm_backend::host_machine(level_);
        loops::Module loops = trace(*plan, layout, *machine, poll);
        llvm_backend::cut_long_routines(loops, sizeof(void*), poll);

        const auto kernel = std::make_shared<JitKernel>(session(), loops, plan->needs_spans());
        llvm_backend::KernelSymbols symbols{"noisec_" + std::to_string(kernels_made_++) + "_"};
        for (std::size_t first = 0, end = 0; first < loops.routines.size(); first = end) {
            poll();
            end = llvm_backend::end_of_module(loops, first);
            const std::string name = symbols.prefix + loops.routines[end - 1].name;
            llvm::LLVMContext context;
            const auto module = llvm_backend::new_module(name, *machine, context);
            llvm_backend::emit_part(loops, first, end, symbols, *machine, *module);
            llvm_backend::optimize(*module, *machine);
            poll();
            kernel->link(
                llvm_backend::generate(*module, *machine, llvm::CodeGenFileType::ObjectFile), name);
        }
        return kernel;
    }

    std::optional<std::string> dump(const Plan& plan, Layout layout,
                                    std::string_view stage) override {
        const LlvmScope scope;
        scope.require_memory();
        if (stage == "schedule") {
            return loops::make_schedule(plan, layout, options_.schedule).to_string();
        }
        if (stage != "loops" && stage != "llvm" && stage != "asm") {
            return std::nullopt;
        }
        const auto machine = llvm_backend::host_machine(level_);
        loops::Module loops = trace(plan, layout, *machine, [] {});
        if (stage == "loops") {
            return loops.to_string();
        }
        scope.require_memory();

        // One module reads better than several.
        llvm::LLVMContext context;
        const auto module = llvm_backend::new_module("noisec_tile", *machine, context);
        llvm::Function* const entry =
            llvm_backend::emit(std::move(loops), *machine, *module).back();
        entry->setName(module->getName());
        entry->setLinkage(llvm::Function::ExternalLinkage);
        llvm_backend::optimize(*module, *machine);
        scope.require_memory();
        if (stage == "asm") {
            return llvm_backend::generate(*module, *machine, llvm::CodeGenFileType::AssemblyFile);
        }
        std::string text;
        llvm::raw_string_ostream(text) << *module;
        return text;
    }

private:
    [[nodiscard]] loops::Module trace(const Plan& plan, Layout layout,
                                      const llvm::TargetMachine& machine,
                                      const std::function<void()>& poll) const {
        const loops::Schedule schedule = loops::make_schedule(plan, layout, options_.schedule);
        poll();
        return loops::tile_kernel(schedule, llvm_backend::target_of(machine), poll,
                                  options_.counts_paths);
    }

    std::shared_ptr<llvm::orc::LLJIT> session() {
        const std::scoped_lock lock(mutex_);
        if (!session_) {
            auto made = checked(llvm::orc::LLJITBuilder()
                                    .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                                    .create());
            session_.reset(made.release(), [](llvm::orc::LLJIT* ended) {
                const LlvmScope scope;  // Ending a session allocates.
                delete ended;
            });
            // LLVM would print each error, which the failed lookup reports to us anyway.
            session_->getExecutionSession().setErrorReporter(
                [](llvm::Error error) { llvm::consumeError(std::move(error)); });
        }
        return session_;
    }

    std::optional<SimdLevel> level_;
    JitOptions options_;
    std::atomic<std::uint64_t> kernels_made_ = 0;
    Mutex mutex_;
    std::shared_ptr<llvm::orc::LLJIT> session_;
};

}  // namespace

std::shared_ptr<Backend> jit(std::optional<SimdLevel> level) {
    return jit_with(level, {});
}

std::shared_ptr<Backend> jit_with(std::optional<SimdLevel> level, const JitOptions& options) {
    if (level) {
        check_runs_here(*level);
    }
    return std::make_shared<JitBackend>(level, options);
}

}  // namespace noisec
