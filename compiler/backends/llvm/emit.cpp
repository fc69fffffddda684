#include "compiler/backends/llvm/emit.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "compiler/backends/llvm/versions.hpp"
#include "compiler/loop_ir/pieces.hpp"

namespace noisec::llvm_backend {
namespace {

using loops::Code;
using loops::Id;
using loops::Instruction;

/// Gives the function of the routine with this index.
using FunctionOf = llvm::function_ref<llvm::Function*(std::size_t)>;

class RoutineEmitter {
public:
    RoutineEmitter(const loops::Routine& routine, llvm::Function* function, FunctionOf function_of,
                   ValueEmitter& pure, llvm::IRBuilder<>& builder)
        : routine_(routine),
          function_(function),
          function_of_(function_of),
          pure_(pure),
          builder_(builder),
          values_(routine.instructions.size()) {}

    void run() {
        variables_ = new_block();
        llvm::BasicBlock* const start = new_block();
        builder_.SetInsertPoint(start);
        for (const Id id : routine_.arguments) {
            values_[id] =
                function_->getArg(static_cast<unsigned>(routine_.instructions[id].immediate));
        }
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

    llvm::Value* on_stack(std::size_t bytes) {
        return llvm::IRBuilder<>(variables_)
            .CreateAlloca(llvm::ArrayType::get(builder_.getDoubleTy(), (bytes + 7) / 8));
    }

    llvm::Value* value(Id id) {
        const Instruction& instruction = routine_.instructions[id];
        return instruction.code == Code::constant
                   ? pure_.constant(instruction.type, instruction.immediate)
                   : values_[id];
    }

    void emit_block(std::span<const Id> block) {
        for (const Id id : block) {
            const Instruction& instruction = routine_.instructions[id];
            std::vector<llvm::Value*> in(instruction.operands.size());
            std::ranges::transform(instruction.operands, in.begin(),
                                   [this](Id operand) { return value(operand); });
            const Type first =
                in.empty() ? instruction.type : routine_.instructions[instruction.operands[0]].type;
            values_[id] = effect_of(instruction.code) == loops::Effect::none
                              ? pure_.emit(instruction, first, in)
                              : emit_effect(instruction, in);
        }
    }

    llvm::Value* emit_effect(const Instruction& instruction, const std::vector<llvm::Value*>& in) {
        llvm::Type* const type = pure_.type_of(instruction.type, instruction.shape);
        switch (instruction.code) {
            case Code::read:
            case Code::load: return load(type, instruction.immediate, in[0]);
            case Code::gather: return gather(type, instruction.immediate, in[0], in[1]);
            case Code::write:
            case Code::store:
                if (const Bits bytes = instruction.immediate; bytes != 0) {
                    return builder_.CreateAlignedStore(builder_.CreateTrunc(in[1], narrow(bytes)),
                                                       in[0], llvm::Align(1));
                }
                return builder_.CreateAlignedStore(in[1], in[0], loose);
            case Code::store_first: store_first(in[0], in[1], in[2]); break;
            case Code::prefetch: prefetch(in[0], in[1]); break;
            case Code::stack: return on_stack(instruction.immediate);
            case Code::return_value:
                builder_.CreateRet(in[0]);
                builder_.SetInsertPoint(new_block());
                break;
            case Code::variable: {
                llvm::Value* const variable = llvm::IRBuilder<>(variables_).CreateAlloca(type);
                builder_.CreateStore(in[0], variable);
                return variable;
            }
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
            default: return builder_.CreateCall(function_of_(instruction.immediate), in);
        }
        return nullptr;
    }

    llvm::Type* narrow(Bits bytes) { return builder_.getIntNTy(static_cast<unsigned>(8 * bytes)); }

    llvm::Value* load(llvm::Type* type, Bits bytes, llvm::Value* from) {
        if (bytes != 1 && bytes != 2) {
            return builder_.CreateAlignedLoad(type, from, loose);
        }
        return builder_.CreateZExt(
            builder_.CreateAlignedLoad(type->getWithNewType(narrow(bytes)), from, llvm::Align(1)),
            type);
    }

    /// A load for each lane is as fast as a CPU's own gather, which some take long over.
    llvm::Value* gather(llvm::Type* type, Bits bytes, llvm::Value* start, llvm::Value* indices) {
        llvm::Value* all = llvm::PoisonValue::get(type);
        for (unsigned lane = 0; lane < llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
             ++lane) {
            llvm::Value* const index = builder_.CreateZExt(
                builder_.CreateExtractElement(indices, lane), builder_.getInt64Ty());
            llvm::Value* const place = builder_.CreateGEP(narrow(bytes), start, index);
            all =
                builder_.CreateInsertElement(all, load(type->getScalarType(), bytes, place), lane);
        }
        return all;
    }

    void prefetch(llvm::Value* start, llvm::Value* bytes) {
        // For reading, into every cache, as data.
        builder_.CreateIntrinsic(
            llvm::Intrinsic::prefetch, {start->getType()},
            {builder_.CreateGEP(builder_.getInt8Ty(), start, bytes), builder_.getInt32(0),
             builder_.getInt32(3), builder_.getInt32(1)});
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

    static constexpr llvm::Align loose = llvm::Align::Constant<4>();

    const loops::Routine& routine_;
    llvm::Function* function_;
    FunctionOf function_of_;
    ValueEmitter& pure_;
    llvm::IRBuilder<>& builder_;
    std::vector<llvm::Value*> values_;
    /// The entry block, which holds the stack slots.
    llvm::BasicBlock* variables_ = nullptr;
    llvm::BasicBlock* after_loop_ = nullptr;
};

/// Returns the functions by routine, with those of other modules that these call.
std::unordered_map<std::size_t, llvm::Function*> emit_routines(
    const loops::Module& loops, std::span<const std::size_t> routines, KernelSymbols* symbols,
    const llvm::TargetMachine& machine, llvm::Module& module) {
    llvm::IRBuilder<> builder(module.getContext());
    ValueEmitter pure(loops, module, builder, machine, symbols);

    std::unordered_map<std::size_t, llvm::Function*> functions;
    const auto function_of = [&](std::size_t index) {
        llvm::Function*& function = functions[index];
        if (function != nullptr) {
            return function;
        }
        const loops::Routine& routine = loops.routines[index];
        std::vector<llvm::Type*> types(routine.arguments.size());
        std::ranges::transform(routine.arguments, types.begin(), [&](Id id) {
            return pure.type_of(routine.instructions[id].type, routine.instructions[id].shape);
        });
        function = llvm::Function::Create(
            llvm::FunctionType::get(routine.has_result ? builder.getInt32Ty() : builder.getVoidTy(),
                                    types, false),
            symbols != nullptr ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage,
            symbols != nullptr ? symbols->routines[index] : routine.name, module);
        function->setDSOLocal(std::ranges::binary_search(routines, index));
        function->addFnAttr("target-cpu", machine.getTargetCPU());
        function->addFnAttr("target-features", machine.getTargetFeatureString());
        function->setDoesNotThrow();
        // Otherwise LLVM splits 512-bit vectors on the CPUs where it prefers 256.
        function->addFnAttr("prefer-vector-width", "512");
        return function;
    };
    for (const std::size_t i : routines) {
        RoutineEmitter(loops.routines[i], function_of(i), function_of, pure, builder).run();
    }
    return functions;
}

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
    module->setTargetTriple(triple_argument<21>(machine.getTargetTriple()));
    return module;
}

std::vector<llvm::Function*> emit(loops::Module loops, const llvm::TargetMachine& machine,
                                  llvm::Module& module) {
    const std::vector<std::size_t> places =
        loops::cut_long_routines(loops, machine.getPointerSize(0));
    std::vector<std::size_t> routines(loops.routines.size());
    std::iota(routines.begin(), routines.end(), 0);
    const auto all = emit_routines(loops, routines, nullptr, machine, module);
    std::vector<llvm::Function*> functions(places.size());
    std::ranges::transform(places, functions.begin(), [&](std::size_t i) { return all.at(i); });
    return functions;
}

void emit_part(const loops::Module& loops, std::span<const std::size_t> routines,
               KernelSymbols& symbols, const llvm::TargetMachine& machine, llvm::Module& module) {
    emit_routines(loops, routines, &symbols, machine, module);
}

}  // namespace noisec::llvm_backend
