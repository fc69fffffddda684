#include <algorithm>
#include <map>
#include <span>

#include "compiler/backends/exporting/entries.hpp"
#include "compiler/backends/llvm/codegen.hpp"
#include "compiler/backends/llvm/emit.hpp"
#include "compiler/backends/llvm/llvm_scope.hpp"
#include "compiler/backends/llvm/object_target.hpp"
#include "compiler/backends/llvm/wasm_frames.hpp"
#include "compiler/backends/llvm/wrappers.hpp"
#include "runtime/lanes/float_mode.hpp"

namespace noisec {

ObjectKernel export_object(const Program& program, const KernelOptions& options,
                           const ObjectTarget& target) {
    const IeeeFloatMode mode;
    const llvm_backend::LlvmScope scope;
    scope.require_memory();
    const exporting::Interface interface(program, options);
    const auto machines = llvm_backend::machines_for(target);
    llvm::TargetMachine& plainest = *machines[0];
    llvm::LLVMContext context;
    const auto module = llvm_backend::new_module(interface.name(), plainest, context);

    std::size_t scratch_bytes = 0;
    // By the function's name, its code for each CPU.
    std::map<std::string_view, std::vector<llvm::Function*>> versions;
    for (const auto& machine : machines) {
        scope.require_memory();
        const exporting::Entries entries =
            trace_entries(interface, llvm_backend::target_of(*machine));
        const std::vector<llvm::Function*> functions =
            llvm_backend::emit(entries.module, *machine, *module);
        for (llvm::Function* const function : functions) {
            // For a profiler's sake, and so that none has the name of an entry.
            function->setName(interface.name() + "__" + function->getName());
        }
        for (const auto& [name, routine] : entries.functions) {
            versions[name].push_back(functions[routine]);
        }
        scratch_bytes = std::max(scratch_bytes, entries.module.scratch_bytes);
    }
    for (const auto& [name, own] : versions) {
        llvm_backend::add_wrapper((interface.name() + "_").append(name), own);
    }
    // Debuggers, profilers and Windows itself walk the stack by these tables.
    for (llvm::Function& function : *module) {
        if (!function.isDeclaration()) {
            function.setUWTableKind(llvm::UWTableKind::Async);
        }
    }

    scope.require_memory();
    llvm_backend::optimize(*module, plainest);
    scope.require_memory();
    if (plainest.getTargetTriple().isWasm()) {
        llvm_backend::move_large_frames_off_the_stack(*module);
    }
    const std::string object =
        llvm_backend::generate(*module, plainest, llvm::CodeGenFileType::ObjectFile);
    const std::span bytes = std::as_bytes(std::span(object));
    const std::string cpu =
        target.cpu.empty() ? "any CPU" : "the CPU " + plainest.getTargetCPU().str();
    // Not the whole triple, whose vendor may be any text.
    const std::string system =
        llvm::Triple::getOSTypeName(plainest.getTargetTriple().getOS()).str();
    const std::string architecture =
        llvm::Triple::getArchTypeName(plainest.getTargetTriple().getArch()).str();
    return {interface.header(scratch_bytes,
                             "It goes with an object file for " + architecture + " (" + system +
                                 ") and " + cpu + ".",
                             ""),
            {bytes.begin(), bytes.end()}};
}

}  // namespace noisec
