#include "compiler/backends/llvm/jit.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <utility>

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/Memory.h>

#include "compiler/backends/llvm/codegen.hpp"
#include "compiler/backends/llvm/emit.hpp"
#include "compiler/backends/llvm/linked_code.hpp"
#include "compiler/backends/llvm/llvm_scope.hpp"
#include "compiler/loop_ir/pieces.hpp"
#include "compiler/schedule/tracing/tile_kernel.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/interpreter/simd_levels.hpp"
#include "runtime/platform/fork.hpp"
#include "runtime/platform/jit_convention.hpp"

namespace noisec {
namespace {

using llvm_backend::checked;
using llvm_backend::LinkedRoutine;
using llvm_backend::LlvmScope;
using llvm_backend::RoutineIndex;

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

class JitKernel final : public TileKernel {
public:
    /// The last of `routines` is the entry.
    JitKernel(std::vector<LinkedRoutine> routines, const loops::Module& loops, bool needs_spans)
        : scratch_bytes_(loops.scratch_bytes),
          lanes_(loops.target.lanes.value_or(1)),
          needs_spans_(needs_spans),
          entry_(routines.back()
                     .object->address_of(routines.back().symbol)
                     .toPtr<JitFunction<const Tile*>*>()) {
        for (LinkedRoutine& routine : routines) {
            objects_.insert(std::move(routine.object));
        }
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
    std::set<std::shared_ptr<const llvm_backend::LinkedObject>> objects_;
    std::size_t scratch_bytes_;
    int lanes_;
    bool needs_spans_;
    JitFunction<const Tile*>* entry_;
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
        loops::cut_long_routines(loops, sizeof(void*), poll);

        return std::make_shared<JitKernel>(link(loops, *machine, poll), loops, plan->needs_spans());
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
        llvm_backend::suit_to_this_system(*module);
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

    /// Makes code for those routines that no live kernel has.
    std::vector<LinkedRoutine> link(const loops::Module& loops, llvm::TargetMachine& machine,
                                    const std::function<void()>& poll) {
        index_.forget_freed();
        llvm_backend::KernelSymbols symbols{"noisec_" + std::to_string(kernels_made_++) + "_"};
        std::vector<LinkedRoutine> routines;
        std::vector<RoutineIndex::Key> keys;
        std::vector<std::size_t> missing;
        for (std::size_t i = 0; i < loops.routines.size(); ++i) {
            poll();
            keys.push_back(RoutineIndex::key_of(loops, i, symbols));
            routines.push_back(
                index_.find(keys.back())
                    .value_or(LinkedRoutine{symbols.prefix + loops.routines[i].name}));
            symbols.routines.push_back(routines.back().symbol);
            if (!routines.back().object) {
                missing.push_back(i);
            }
        }

        for (std::span<const std::size_t> rest = missing; !rest.empty();) {
            poll();
            const std::span part = rest.first(loops::routines_in_module(loops, rest));
            rest = rest.subspan(part.size());
            const std::string& name = symbols.routines[part.back()];
            llvm::LLVMContext context;
            const auto module = llvm_backend::new_module(name, machine, context);
            llvm_backend::emit_part(loops, part, symbols, machine, *module);
            llvm_backend::suit_to_this_system(*module);
            llvm_backend::optimize(*module, machine);
            poll();
            const auto object = std::make_shared<const llvm_backend::LinkedObject>(
                session(),
                llvm_backend::generate(*module, machine, llvm::CodeGenFileType::ObjectFile), name);
            for (const std::size_t i : part) {
                routines[i].object = object;
                index_.add(keys[i], routines[i]);
            }
        }
        return routines;
    }

    std::shared_ptr<llvm::orc::LLJIT> session() {
        const std::scoped_lock lock(mutex_);
        if (!session_) {
            auto made = checked(llvm::orc::LLJITBuilder()
                                    .setJITTargetMachineBuilder(llvm_backend::jit_target())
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
    RoutineIndex index_;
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
