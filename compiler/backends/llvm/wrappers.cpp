#include "compiler/backends/llvm/wrappers.hpp"

#include <array>
#include <cstdint>
#include <vector>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsAArch64.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

namespace noisec::llvm_backend {
namespace {

using llvm::Value;

/// Code for one function, with branches.
class Builder : public llvm::IRBuilder<> {
public:
    explicit Builder(llvm::Function& function)
        : IRBuilder(llvm::BasicBlock::Create(function.getContext(), "", &function)),
          function_(function) {}

    /// `body` may return from the function.
    void when(Value* condition, llvm::function_ref<void()> body) {
        llvm::BasicBlock* const inside = llvm::BasicBlock::Create(getContext(), "", &function_);
        llvm::BasicBlock* const after = llvm::BasicBlock::Create(getContext(), "", &function_);
        CreateCondBr(condition, inside, after);
        SetInsertPoint(inside);
        body();
        if (GetInsertBlock()->getTerminator() == nullptr) {
            CreateBr(after);
        }
        SetInsertPoint(after);
    }

private:
    llvm::Function& function_;
};

/// A function that gives 1 for plain x86-64, 2 for its level v3, and 3 for v4.
llvm::Function* level_finder(llvm::Module& module) {
    constexpr const char* name = "find_x86_level";
    if (llvm::Function* const known = module.getFunction(name)) {
        return known;
    }
    llvm::Type* const word = llvm::Type::getInt32Ty(module.getContext());
    llvm::Function* const finder = llvm::Function::Create(
        llvm::FunctionType::get(word, false), llvm::Function::InternalLinkage, name, module);
    finder->setDoesNotThrow();
    Builder code(*finder);
    const auto run = [&](const char* instruction, std::uint32_t eax) {
        auto* const type = llvm::FunctionType::get(llvm::StructType::get(word, word, word, word),
                                                   {word, word}, false);
        return code.CreateCall(
            llvm::InlineAsm::get(type, instruction, "={ax},={bx},={cx},={dx},0,2", true),
            {code.getInt32(eax), code.getInt32(0)});
    };
    const auto need = [&](Value* registers, unsigned which, std::uint32_t bits,
                          std::uint32_t otherwise) {
        Value* const missing =
            code.CreateAnd(code.CreateNot(code.CreateExtractValue(registers, which)), bits);
        code.when(code.CreateIsNotNull(missing), [&] { code.CreateRet(code.getInt32(otherwise)); });
    };
    constexpr unsigned eax = 0;
    constexpr unsigned ebx = 1;
    constexpr unsigned ecx = 2;
    need(run("cpuid", 1), ecx, 0x38d81201,
         1);  // SSE3 to 4.2, FMA, MOVBE, POPCNT, OSXSAVE, AVX, F16C
    need(run("cpuid", 0x80000001), ecx, 0x20, 1);  // LZCNT
    Value* const saved = run("xgetbv", 0);
    Value* const extended = run("cpuid", 7);
    need(saved, eax, 0x6, 1);       // The system saves the registers of AVX.
    need(extended, ebx, 0x128, 1);  // BMI, AVX2, BMI2
    need(saved, eax, 0xe0, 2);
    need(extended, ebx, 0xd0030000, 2);  // AVX-512 F, DQ, CD, BW, VL
    code.CreateRet(code.getInt32(3));
    return finder;
}

/// The CPU's level. It is cached in a global, since `cpuid` takes microseconds in a virtual
/// machine.
Value* x86_level(Builder& code, llvm::Module& module) {
    auto* const kept =
        llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal("x86_level", code.getInt32Ty()));
    kept->setInitializer(code.getInt32(0));
    kept->setLinkage(llvm::GlobalValue::InternalLinkage);
    const auto load = [&] {
        llvm::LoadInst* const level = code.CreateLoad(code.getInt32Ty(), kept);
        level->setAtomic(llvm::AtomicOrdering::Monotonic);
        return level;
    };
    code.when(code.CreateIsNull(load()), [&] {
        code.CreateStore(code.CreateCall(level_finder(module)), kept)
            ->setAtomic(llvm::AtomicOrdering::Monotonic);
    });
    return load();
}

/// As IeeeFloatMode. WebAssembly has only that mode.
Value* in_ieee_mode(Builder& code, const llvm::Triple& triple, llvm::function_ref<Value*()> body) {
    if (triple.isWasm()) {
        return body();
    }
    Value* const cell = code.CreateAlloca(code.getInt32Ty());
    const auto write = [&](Value* mode) {
        if (triple.isX86()) {
            code.CreateStore(mode, cell);
            code.CreateIntrinsic(llvm::Intrinsic::x86_sse_ldmxcsr, {}, {cell});
        } else {
            code.CreateIntrinsic(llvm::Intrinsic::aarch64_set_fpcr, {}, {mode});
        }
    };
    if (triple.isX86()) {
        code.CreateIntrinsic(llvm::Intrinsic::x86_sse_stmxcsr, {}, {cell});
    }
    Value* const saved = triple.isX86()
                             ? static_cast<Value*>(code.CreateLoad(code.getInt32Ty(), cell))
                             : code.CreateIntrinsic(llvm::Intrinsic::aarch64_get_fpcr,
                                                    llvm::ArrayRef<llvm::Type*>(), {});
    Value* const standard = triple.isX86() ? code.getInt32(0x1f80) : code.getInt64(0);
    Value* const differs =
        code.CreateICmpNE(triple.isX86() ? code.CreateAnd(saved, 0xffffffc0) : saved, standard);
    code.when(differs, [&] { write(standard); });
    Value* const result = body();
    code.when(differs, [&] { write(saved); });
    return result;
}

}  // namespace

void add_wrapper(const std::string& name, std::span<llvm::Function* const> versions) {
    llvm::Module& module = *versions[0]->getParent();
    llvm::Function* const wrapper = llvm::Function::Create(
        versions[0]->getFunctionType(), llvm::Function::ExternalLinkage, name, module);
    wrapper->setAttributes(versions[0]->getAttributes());
    std::vector<Value*> arguments;
    for (llvm::Argument& argument : wrapper->args()) {
        arguments.push_back(&argument);
    }
    Builder code(*wrapper);
    code.CreateRet(in_ieee_mode(code, llvm::Triple(module.getTargetTriple()), [&] {
        Value* best = versions[0];
        Value* const level = versions.size() > 1 ? x86_level(code, module) : nullptr;
        for (std::uint32_t i = 1; i < versions.size(); ++i) {
            best =
                code.CreateSelect(code.CreateICmpUGT(level, code.getInt32(i)), versions[i], best);
        }
        return code.CreateCall(wrapper->getFunctionType(), best, arguments);
    }));
}

}  // namespace noisec::llvm_backend
