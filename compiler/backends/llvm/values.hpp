#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/loop_ir/ir.hpp"

namespace noisec::llvm_backend {

/// `features` are as "+avx2,+bmi".
[[nodiscard]] bool is_x86_with(const llvm::TargetMachine& machine, const char* features);

/// How the LLVM modules of one kernel refer to each other's routines and long tables.
struct KernelSymbols {
    /// Each module has its own copy of a short table, which it can then address directly.
    static constexpr std::size_t longest_copied_table = 256;

    [[nodiscard]] std::string table(std::size_t index) const {
        return prefix + "table_" + std::to_string(index);
    }

    /// It starts every new name, and sets them apart from those of other kernels.
    std::string prefix;
    /// By index. Some may be those of other kernels.
    std::vector<std::string> routines{};
    /// Those that earlier modules have.
    std::unordered_set<std::size_t> defined_tables{};
};

/// Emits the instructions of the loop IR that have no effects. No fast-math flag is ever set.
class ValueEmitter {
public:
    /// `symbols` is null if `module` gets all of the routines.
    ValueEmitter(const loops::Module& loops, llvm::Module& module, llvm::IRBuilder<>& builder,
                 const llvm::TargetMachine& machine, KernelSymbols* symbols);

    [[nodiscard]] llvm::Type* type_of(Type type, loops::Shape shape) const;
    [[nodiscard]] llvm::Constant* constant(Type type, Bits bits) const;
    [[nodiscard]] llvm::Constant* lane_indices() const;

    /// `first` is the type of the first operand.
    llvm::Value* emit(const loops::Instruction& instruction, Type first,
                      std::span<llvm::Value* const> in);

private:
    llvm::Value* primitive(const loops::Instruction& instruction, Type first,
                           std::span<llvm::Value* const> in);
    llvm::Value* arithmetic(Primitive primitive, Type type, llvm::Value* a, llvm::Value* b);
    llvm::Value* compare(Primitive primitive, Type type, llvm::Value* a, llvm::Value* b);
    llvm::Value* converted(llvm::Value* value, Type from, Type to, llvm::Type* result);
    llvm::Value* floored(llvm::Value* value, Type type);
    llvm::Value* word(llvm::Value* wide, bool high);
    [[nodiscard]] std::vector<llvm::Constant*> elements_of(const Table& table) const;
    llvm::GlobalVariable* global_of(std::size_t table);
    llvm::Value* permuted(llvm::Value* values, llvm::Value* indices);
    llvm::Value* lookup_in_registers(const Table& table, llvm::Value* index);
    llvm::Value* lookup(std::size_t table, llvm::Value* index);

    const loops::Module& loops_;
    llvm::Module& module_;
    llvm::IRBuilder<>& builder_;
    bool is_x86_;
    bool has_floor_;
    unsigned lanes_;
    KernelSymbols* symbols_;
    std::unordered_map<std::size_t, llvm::GlobalVariable*> tables_;
};

}  // namespace noisec::llvm_backend
