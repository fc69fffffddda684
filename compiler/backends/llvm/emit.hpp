#pragma once

#include <memory>
#include <string>
#include <vector>

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/backends/llvm/values.hpp"
#include "compiler/loop_ir/ir.hpp"

namespace noisec::llvm_backend {

/// The vectors and the special instructions that code for `machine` may use.
[[nodiscard]] loops::Target target_of(const llvm::TargetMachine& machine);

[[nodiscard]] std::unique_ptr<llvm::Module> new_module(const std::string& name,
                                                       const llvm::TargetMachine& machine,
                                                       llvm::LLVMContext& context);

/// Prints loop IR as LLVM IR for the CPU of `machine`. Returns each routine's function, which only
/// the module can see.
std::vector<llvm::Function*> emit(loops::Module loops, const llvm::TargetMachine& machine,
                                  llvm::Module& module);

/// As `emit`, for some routines of loop IR whose long routines have been cut. Other modules can
/// call them by their `symbols`.
void emit_part(const loops::Module& loops, std::span<const std::size_t> routines,
               KernelSymbols& symbols, const llvm::TargetMachine& machine, llvm::Module& module);

}  // namespace noisec::llvm_backend
