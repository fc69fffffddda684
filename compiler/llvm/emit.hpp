#pragma once

#include <memory>
#include <string>

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/loops/ir.hpp"

namespace noisec::llvm_backend {

/// The vectors and the special instructions that code for `machine` may use.
[[nodiscard]] loops::Target target_of(const llvm::TargetMachine& machine);

/// Prints loop IR as LLVM IR. Only the entry routine is visible, as `entry_name`.
[[nodiscard]] std::unique_ptr<llvm::Module> emit(const loops::Module& loops,
                                                 const std::string& entry_name,
                                                 const llvm::TargetMachine& machine,
                                                 llvm::LLVMContext& context);

}  // namespace noisec::llvm_backend
