#include "compiler/backends/llvm/codegen.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>

#include "compiler/backends/llvm/versions.hpp"
#include "runtime/platform/jit_convention.hpp"
#include "runtime/support/internal_error.hpp"

namespace noisec::llvm_backend {

void check(llvm::Error error) {
    if (error) {
        throw Error("the JIT cannot run: " + llvm::toString(std::move(error)));
    }
}

void initialize_generators() {
    [[maybe_unused]] static const bool is_initialized = [] {
        llvm::InitializeNativeTarget();
        llvm::InitializeNativeTargetAsmPrinter();
#if LLVM_HAS_X86_TARGET
        LLVMInitializeX86TargetInfo();
        LLVMInitializeX86Target();
        LLVMInitializeX86TargetMC();
        LLVMInitializeX86AsmPrinter();
        LLVMInitializeX86AsmParser();
#endif
#if LLVM_HAS_AARCH64_TARGET
        LLVMInitializeAArch64TargetInfo();
        LLVMInitializeAArch64Target();
        LLVMInitializeAArch64TargetMC();
        LLVMInitializeAArch64AsmPrinter();
#endif
#if LLVM_HAS_WEBASSEMBLY_TARGET
        LLVMInitializeWebAssemblyTargetInfo();
        LLVMInitializeWebAssemblyTarget();
        LLVMInitializeWebAssemblyTargetMC();
        LLVMInitializeWebAssemblyAsmPrinter();
#endif
        return true;
    }();
}

llvm::orc::JITTargetMachineBuilder jit_target() {
    llvm::orc::JITTargetMachineBuilder builder =
        checked(llvm::orc::JITTargetMachineBuilder::detectHost());
    if (jit_convention_is_foreign) {
        builder.getTargetTriple() = llvm::Triple("x86_64-unknown-linux-gnu");
    }
    return builder;
}

void suit_to_this_system(llvm::Module& module) {
    if (jit_convention_is_foreign) {
        // Windows may overwrite what lies below the stack pointer, and grows a stack by one page.
        for (llvm::Function& function : module) {
            function.addFnAttr(llvm::Attribute::NoRedZone);
            function.addFnAttr("probe-stack", "inline-asm");
        }
    }
}

std::unique_ptr<llvm::TargetMachine> host_machine(std::optional<SimdLevel> level) {
    initialize_generators();
    llvm::orc::JITTargetMachineBuilder builder = jit_target();
    if (level && level != SimdLevel::neon) {
        builder.setFeatures("");
        builder.setCPU(level == SimdLevel::sse2   ? "x86-64"
                       : level == SimdLevel::avx2 ? "x86-64-v3"
                                                  : "x86-64-v4");
    }
    builder.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    builder.setRelocationModel(llvm::Reloc::PIC_);
    builder.setCodeModel(llvm::CodeModel::Small);
    builder.setCodeGenOptLevel(llvm::CodeGenOptLevel::Default);
    return checked(builder.createTargetMachine());
}

void optimize(llvm::Module& module, llvm::TargetMachine& machine) {
    std::string complaints;
    llvm::raw_string_ostream stream(complaints);
    if (llvm::verifyModule(module, &stream)) {
        throw InternalError("invalid LLVM IR: " + complaints);
    }

    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager call_graph;
    llvm::ModuleAnalysisManager modules;
    llvm::PassBuilder builder(&machine);
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(call_graph);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, call_graph, modules);

    llvm::ModulePassManager passes;
    check(builder.parsePassPipeline(passes, "function(mem2reg,early-cse,adce,simplifycfg)"));
    passes.run(module, modules);
}

std::string generate(llvm::Module& module, llvm::TargetMachine& machine,
                     llvm::CodeGenFileType type) {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream stream(bytes);
    llvm::legacy::PassManager passes;
    if (machine.addPassesToEmitFile(passes, stream, nullptr, type)) {
        throw Error("LLVM cannot make code for " + machine.getTargetTriple().str());
    }
    passes.run(module);
    return std::string(bytes);
}

}  // namespace noisec::llvm_backend
