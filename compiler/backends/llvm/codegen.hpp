#pragma once

#include <memory>
#include <optional>
#include <string>

#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

#include "noisec/engine.hpp"

namespace noisec::llvm_backend {

/// Throws an LLVM error as an Error.
void check(llvm::Error error);

template <class T>
T checked(llvm::Expected<T> result) {
    check(result.takeError());
    return std::move(*result);
}

/// Makes LLVM know this machine, and the targets of object files.
void initialize_generators();

/// This CPU, with the object format and the calling convention of the JIT's code.
[[nodiscard]] llvm::orc::JITTargetMachineBuilder jit_target();

/// Makes the JIT's functions use the stack as this system requires.
void suit_to_this_system(llvm::Module& module);

/// A code generator for this CPU, or for one that has no more than `level`. One thread may use it.
[[nodiscard]] std::unique_ptr<llvm::TargetMachine> host_machine(std::optional<SimdLevel> level);

/// Runs only a few cheap passes, since the recorder has already merged and hoisted instructions.
void optimize(llvm::Module& module, llvm::TargetMachine& machine);

/// The bytes of an object file, or the text of an assembly file.
[[nodiscard]] std::string generate(llvm::Module& module, llvm::TargetMachine& machine,
                                   llvm::CodeGenFileType type);

}  // namespace noisec::llvm_backend
