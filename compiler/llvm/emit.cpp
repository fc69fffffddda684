#include "compiler/llvm/emit.hpp"

#include <algorithm>
#include <utility>

#include "compiler/llvm/values.hpp"

namespace noisec::llvm_backend {
namespace {

using loops::Code;
using loops::Id;
using loops::Instruction;

class RoutineEmitter {
public:
    RoutineEmitter(const loops::Routine& routine, std::span<llvm::Function* const> functions,
                   ValueEmitter& pure, llvm::IRBuilder<>& builder)
        : routine_(routine),
          functions_(functions),
          function_(functions.back()),
          pure_(pure),
          builder_(builder),
          values_(routine.instructions.size()) {}

    void run() {
        variables_ = new_block();
        llvm::BasicBlock* const start = new_block();
        builder_.SetInsertPoint(start);
        emit_block(routine_.body);
        if (routine_.has_result) {
            builder_.CreateUnreachable();
        } else {
            builder_.CreateRetVoid();
        }
        builder_.SetInsertPoint(variables_);
        builder_.CreateBr(start);
    }

private:
    llvm::BasicBlock* new_block() {
        return llvm::BasicBlock::Create(builder_.getContext(), "", function_);
    }

    llvm::Value* value(Id id) {
        const Instruction& instruction = routine_.instructions[id];
        if (instruction.code == Code::constant) {
            return pure_.constant(instruction.type, instruction.immediate);
        }
        return instruction.code == Code::argument
                   ? function_->getArg(static_cast<unsigned>(instruction.immediate))
                   : values_[id];
    }

    void emit_block(const std::vector<Id>& block) {
        for (const Id id : block) {
            const Instruction& instruction = routine_.instructions[id];
            std::vector<llvm::Value*> in(instruction.operands.size());
            std::ranges::transform(instruction.operands, in.begin(),
                                   [this](Id operand) { return value(operand); });
            const Type first =
                in.empty() ? instruction.type : routine_.instructions[instruction.operands[0]].type;
            values_[id] = instruction.code < Code::load ? pure_.emit(instruction, first, in)
                                                        : emit_effect(instruction, in);
        }
    }

    llvm::Value* emit_effect(const Instruction& instruction, const std::vector<llvm::Value*>& in) {
        const llvm::Align loose(4);
        llvm::Type* const type = pure_.type_of(instruction.type, instruction.shape);
        switch (instruction.code) {
            case Code::load: return builder_.CreateAlignedLoad(type, in[0], loose);
            case Code::store: return builder_.CreateAlignedStore(in[1], in[0], loose);
            case Code::store_first: store_first(in[0], in[1], in[2]); break;
            case Code::stack:
                return llvm::IRBuilder<>(variables_)
                    .CreateAlloca(llvm::ArrayType::get(builder_.getDoubleTy(),
                                                       (instruction.immediate + 7) / 8));
            case Code::give:
                builder_.CreateRet(in[0]);
                builder_.SetInsertPoint(new_block());
                break;
            case Code::variable: {
                llvm::Value* const variable = llvm::IRBuilder<>(variables_).CreateAlloca(type);
                builder_.CreateStore(in[0], variable);
                return variable;
            }
            case Code::read: return builder_.CreateLoad(type, in[0]);
            case Code::write: return builder_.CreateStore(in[1], in[0]);
            case Code::when:
                branch(
                    in[0], [&] { emit_block(instruction.body); },
                    [&] { emit_block(instruction.other); });
                break;
            case Code::loop: loop(instruction.body); break;
            case Code::leave_unless: {
                llvm::BasicBlock* const next = new_block();
                builder_.CreateCondBr(in[0], next, after_loop_);
                builder_.SetInsertPoint(next);
                break;
            }
            default: return builder_.CreateCall(functions_[instruction.immediate], in);
        }
        return nullptr;
    }

    void branch(llvm::Value* condition, llvm::function_ref<void()> body,
                llvm::function_ref<void()> other) {
        const std::array sides{new_block(), new_block()};
        llvm::BasicBlock* const after = new_block();
        builder_.CreateCondBr(condition, sides[0], sides[1]);
        for (llvm::BasicBlock* side : sides) {
            builder_.SetInsertPoint(side);
            (side == sides[0] ? body : other)();
            builder_.CreateBr(after);
        }
        builder_.SetInsertPoint(after);
    }

    void loop(const std::vector<Id>& body) {
        llvm::BasicBlock* const head = new_block();
        llvm::BasicBlock* const outer = std::exchange(after_loop_, new_block());
        builder_.CreateBr(head);
        builder_.SetInsertPoint(head);
        emit_block(body);
        builder_.CreateBr(head);
        builder_.SetInsertPoint(std::exchange(after_loop_, outer));
    }

    /// A masked store is slow on some CPUs, so whole vectors do without.
    void store_first(llvm::Value* to, llvm::Value* vector, llvm::Value* count) {
        const unsigned lanes =
            llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
        branch(
            builder_.CreateICmpSGE(count, builder_.getInt32(lanes)),
            [&] { builder_.CreateAlignedStore(vector, to, llvm::Align(4)); },
            [&] {
                llvm::Value* const mask = builder_.CreateICmpSLT(
                    pure_.lane_indices(), builder_.CreateVectorSplat(lanes, count));
                builder_.CreateMaskedStore(vector, to, llvm::Align(4), mask);
            });
    }

    const loops::Routine& routine_;
    std::span<llvm::Function* const> functions_;
    llvm::Function* function_;
    ValueEmitter& pure_;
    llvm::IRBuilder<>& builder_;
    std::vector<llvm::Value*> values_;
    llvm::BasicBlock* variables_ = nullptr;
    llvm::BasicBlock* after_loop_ = nullptr;
};

}  // namespace

loops::Target target_of(const llvm::TargetMachine& machine) {
    const auto has = [&](const char* features) { return is_x86_with(machine, features); };
    if (has("+avx512f,+avx512dq,+avx512bw,+avx512vl")) {
        return {.lanes = 16};
    }
    return has("+avx2") ? loops::Target{.lanes = 8, .lookup_width = 8} : loops::Target{};
}

std::unique_ptr<llvm::Module> new_module(const std::string& name,
                                         const llvm::TargetMachine& machine,
                                         llvm::LLVMContext& context) {
    auto module = std::make_unique<llvm::Module>(name, context);
    module->setDataLayout(machine.createDataLayout());
    module->setTargetTriple(machine.getTargetTriple().str());
    return module;
}

std::vector<llvm::Function*> emit(const loops::Module& loops, const llvm::TargetMachine& machine,
                                  llvm::Module& module) {
    llvm::IRBuilder<> builder(module.getContext());
    ValueEmitter pure(loops, module, builder, machine);

    std::vector<llvm::Function*> functions;
    for (const loops::Routine& routine : loops.routines) {
        std::vector<llvm::Type*> types(routine.arguments.size());
        std::ranges::transform(routine.arguments, types.begin(), [&](Id id) {
            return pure.type_of(routine.instructions[id].type, routine.instructions[id].shape);
        });
        llvm::Function* const function = llvm::Function::Create(
            llvm::FunctionType::get(routine.has_result ? builder.getInt32Ty() : builder.getVoidTy(),
                                    types, false),
            llvm::Function::InternalLinkage, routine.name, module);
        function->addFnAttr("target-cpu", machine.getTargetCPU());
        function->addFnAttr("target-features", machine.getTargetFeatureString());
        function->setDoesNotThrow();
        // Or LLVM splits 512-bit vectors on the CPUs where it prefers 256.
        function->addFnAttr("prefer-vector-width", "512");
        functions.push_back(function);
        RoutineEmitter(routine, functions, pure, builder).run();
    }
    return functions;
}

}  // namespace noisec::llvm_backend
