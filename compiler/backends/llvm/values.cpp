#include "compiler/backends/llvm/values.hpp"

#include <array>
#include <numeric>

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/MC/MCSubtargetInfo.h>

#include "runtime/support/internal_error.hpp"

namespace noisec::llvm_backend {

using loops::Code;
using loops::Shape;

bool is_x86_with(const llvm::TargetMachine& machine, const char* features) {
    return machine.getTargetTriple().isX86() &&
           machine.getMCSubtargetInfo()->checkFeatures(features);
}

ValueEmitter::ValueEmitter(const loops::Module& loops, llvm::Module& module,
                           llvm::IRBuilder<>& builder, const llvm::TargetMachine& machine,
                           KernelSymbols* symbols)
    : loops_(loops),
      module_(module),
      builder_(builder),
      is_x86_(machine.getTargetTriple().isX86()),
      has_floor_(!is_x86_ || is_x86_with(machine, "+sse4.1")),
      lanes_(static_cast<unsigned>(loops.target.lanes.value())),
      symbols_(symbols) {}

llvm::Type* ValueEmitter::type_of(Type type, Shape shape) const {
    if (shape == Shape::pointer) {
        return builder_.getPtrTy();
    }
    llvm::Type* element = builder_.getIntNTy(type == Type::boolean ? 1 : 32);
    if (is_float(type)) {
        element = type == Type::f32 ? builder_.getFloatTy() : builder_.getDoubleTy();
    }
    return shape == Shape::varying ? llvm::FixedVectorType::get(element, lanes_) : element;
}

llvm::Constant* ValueEmitter::constant(Type type, Bits bits) const {
    if (!is_float(type)) {
        return llvm::ConstantInt::get(type_of(type, Shape::uniform), bits);
    }
    const bool is_single = type == Type::f32;
    return llvm::ConstantFP::get(
        module_.getContext(),
        llvm::APFloat(is_single ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble(),
                      llvm::APInt(is_single ? 32 : 64, bits)));
}

llvm::Constant* ValueEmitter::lane_indices() const {
    std::vector<std::uint32_t> indices(lanes_);
    std::iota(indices.begin(), indices.end(), 0);
    return llvm::ConstantDataVector::get(module_.getContext(), indices);
}

llvm::Value* ValueEmitter::emit(const loops::Instruction& instruction, Type first,
                                std::span<llvm::Value* const> in) {
    switch (instruction.code) {
        case Code::primitive: return primitive(instruction, first, in);
        case Code::splat: return builder_.CreateVectorSplat(lanes_, in[0]);
        case Code::lane_index: return lane_indices();
        case Code::lookup: return lookup(instruction.immediate, in[0]);
        case Code::lane_bits:
            return builder_.CreateZExt(builder_.CreateBitCast(in[0], builder_.getIntNTy(lanes_)),
                                       builder_.getInt32Ty());
        case Code::lowest_bit:
            return builder_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, in[0], builder_.getTrue());
        case Code::least: return builder_.CreateIntMinReduce(in[0], true);
        case Code::permute: return permuted(in[0], in[1]);
        case Code::offset:
            // No offset is negative, and knowing so saves extending its sign.
            return builder_.CreateGEP(
                llvm::ArrayType::get(builder_.getInt8Ty(), instruction.immediate), in[0],
                builder_.CreateZExt(in[1], builder_.getInt64Ty()));
        case Code::is_null: return builder_.CreateIsNull(in[0]);
        case Code::address: return builder_.CreatePtrToInt(in[0], builder_.getInt32Ty());
        default: throw InternalError("an instruction with effects was taken for a value");
    }
}

llvm::Value* ValueEmitter::primitive(const loops::Instruction& instruction, Type first,
                                     std::span<llvm::Value* const> in) {
    using enum Primitive;
    const auto which = static_cast<Primitive>(instruction.immediate);
    llvm::Type* const result = type_of(instruction.type, instruction.shape);
    llvm::Type* const wide = result->getWithNewType(builder_.getInt64Ty());
    switch (which) {
        case negate:
            return is_float(first) ? builder_.CreateFNeg(in[0]) : builder_.CreateNeg(in[0]);
        case abs: return builder_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, in[0]);
        case floor: return floored(in[0], first);
        case sqrt: return builder_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, in[0]);
        case min: return builder_.CreateSelect(compare(less, first, in[0], in[1]), in[0], in[1]);
        case max: return builder_.CreateSelect(compare(less, first, in[1], in[0]), in[0], in[1]);
        case less:
        case less_equal:
        case equal: return compare(which, first, in[0], in[1]);
        case select: return builder_.CreateSelect(in[0], in[1], in[2]);
        case convert: return converted(in[0], first, instruction.type, result);
        case bitcast: return builder_.CreateBitCast(in[0], result);
        case high_word: return word(builder_.CreateBitCast(in[0], wide), true);
        case low_word: return word(builder_.CreateBitCast(in[0], wide), false);
        case from_words: {
            llvm::Value* const high = builder_.CreateShl(builder_.CreateZExt(in[0], wide), 32);
            return builder_.CreateBitCast(builder_.CreateOr(high, builder_.CreateZExt(in[1], wide)),
                                          result);
        }
        default: return arithmetic(which, first, in[0], in[1]);
    }
}

llvm::Value* ValueEmitter::arithmetic(Primitive primitive, Type type, llvm::Value* a,
                                      llvm::Value* b) {
    using enum Primitive;
    using I = llvm::Instruction;
    const bool floats = is_float(type);
    switch (primitive) {
        case add: return builder_.CreateBinOp(floats ? I::FAdd : I::Add, a, b);
        case subtract: return builder_.CreateBinOp(floats ? I::FSub : I::Sub, a, b);
        case multiply: return builder_.CreateBinOp(floats ? I::FMul : I::Mul, a, b);
        case divide: return builder_.CreateFDiv(a, b);
        case bit_and: return builder_.CreateAnd(a, b);
        case bit_or: return builder_.CreateOr(a, b);
        case bit_xor: return builder_.CreateXor(a, b);
        case shift_left: return builder_.CreateShl(a, b);
        default: return builder_.CreateBinOp(type == Type::i32 ? I::AShr : I::LShr, a, b);
    }
}

llvm::Value* ValueEmitter::compare(Primitive primitive, Type type, llvm::Value* a, llvm::Value* b) {
    using C = llvm::CmpInst;
    const auto by_type = [&](C::Predicate floats, C::Predicate with_sign, C::Predicate without) {
        return builder_.CreateCmp(is_float(type)      ? floats
                                  : type == Type::i32 ? with_sign
                                                      : without,
                                  a, b);
    };
    if (primitive == Primitive::equal) {
        return by_type(C::FCMP_OEQ, C::ICMP_EQ, C::ICMP_EQ);
    }
    return primitive == Primitive::less ? by_type(C::FCMP_OLT, C::ICMP_SLT, C::ICMP_ULT)
                                        : by_type(C::FCMP_OLE, C::ICMP_SLE, C::ICMP_ULE);
}

llvm::Value* ValueEmitter::converted(llvm::Value* value, Type from, Type to, llvm::Type* result) {
    if (!is_float(from)) {
        return builder_.CreateSIToFP(value, result);
    }
    return is_float(to) ? builder_.CreateFPCast(value, result)
                        : builder_.CreateFPToSI(value, result);
}

llvm::Value* ValueEmitter::floored(llvm::Value* value, Type type) {
    if (has_floor_) {
        return builder_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, value);
    }
    // LLVM would call the math library for each lane. Floats from `whole` on have no fraction, so
    // adding it and taking it away again rounds to the nearest integer.
    llvm::Value* const whole =
        llvm::ConstantFP::get(value->getType(), type == Type::f32 ? 0x1p23 : 0x1p52);
    llvm::Value* const size = builder_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
    llvm::Value* const nearest = builder_.CreateCopySign(
        builder_.CreateFSub(builder_.CreateFAdd(size, whole), whole), value);
    llvm::Value* const below = builder_.CreateSelect(
        builder_.CreateFCmpOLT(value, nearest),
        builder_.CreateFSub(nearest, llvm::ConstantFP::get(value->getType(), 1)), nearest);
    return builder_.CreateSelect(builder_.CreateFCmpOLT(size, whole), below, value);
}

llvm::Value* ValueEmitter::word(llvm::Value* wide, bool high) {
    if (!wide->getType()->isVectorTy()) {
        return builder_.CreateTrunc(high ? builder_.CreateLShr(wide, 32) : wide,
                                    builder_.getInt32Ty());
    }
    llvm::Value* const words =
        builder_.CreateBitCast(wide, llvm::FixedVectorType::get(builder_.getInt32Ty(), 2 * lanes_));
    return builder_.CreateShuffleVector(words, llvm::createStrideMask(high ? 1 : 0, 2, lanes_));
}

std::vector<llvm::Constant*> ValueEmitter::elements_of(const Table& table) const {
    std::vector<llvm::Constant*> values;
    values.reserve(table.values.size());
    for (const Bits bits : table.values) {
        values.push_back(constant(table.type, bits));
    }
    return values;
}

llvm::GlobalVariable* ValueEmitter::global_of(std::size_t table) {
    llvm::GlobalVariable*& global = tables_[table];
    if (global != nullptr) {
        return global;
    }
    const Table& source = loops_.tables[table];
    const bool is_shared =
        symbols_ != nullptr && source.values.size() > KernelSymbols::longest_copied_table;
    llvm::ArrayType* const type =
        llvm::ArrayType::get(type_of(source.type, Shape::uniform), source.values.size());
    global = llvm::cast<llvm::GlobalVariable>(module_.getOrInsertGlobal(
        is_shared ? symbols_->table(table) : "table_" + std::to_string(module_.global_size()),
        type));
    global->setConstant(true);
    if (!is_shared) {
        global->setInitializer(llvm::ConstantArray::get(type, elements_of(source)));
        global->setLinkage(llvm::GlobalValue::PrivateLinkage);
    } else if (symbols_->defined_tables.insert(table).second) {
        global->setInitializer(llvm::ConstantArray::get(type, elements_of(source)));
        global->setDSOLocal(true);
    }
    return global;
}

/// Only x86 has eight lanes or more, and fewer are never permuted.
llvm::Value* ValueEmitter::permuted(llvm::Value* values, llvm::Value* indices) {
    llvm::Value* const floats = builder_.CreateBitCast(values, type_of(Type::f32, Shape::varying));
    const auto permute =
        lanes_ == 8 ? llvm::Intrinsic::x86_avx2_permps : llvm::Intrinsic::x86_avx512_permvar_sf_512;
    return builder_.CreateBitCast(builder_.CreateIntrinsic(permute, {}, {floats, indices}),
                                  values->getType());
}

llvm::Value* ValueEmitter::lookup_in_registers(const Table& table, llvm::Value* index) {
    // A permute ignores the high bits of its indices, so a mask of them can go.
    namespace pattern = llvm::PatternMatch;
    llvm::Value* unmasked = nullptr;
    const bool is_masked = pattern::match(
        index, pattern::m_And(pattern::m_Value(unmasked), pattern::m_SpecificInt(lanes_ - 1)));
    std::vector<llvm::Constant*> values = elements_of(table);
    values.resize(llvm::alignTo(values.size(), lanes_), values[0]);
    llvm::Value* found = nullptr;
    for (unsigned first = 0; first < values.size(); first += lanes_) {
        llvm::Value* const own =
            permuted(llvm::ConstantVector::get(llvm::ArrayRef(values).slice(first, lanes_)),
                     is_masked ? unmasked : index);
        found = first == 0 ? own
                           : builder_.CreateSelect(
                                 builder_.CreateICmpSLT(
                                     index, llvm::ConstantInt::get(index->getType(), first)),
                                 found, own);
    }
    return found;
}

llvm::Value* ValueEmitter::lookup(std::size_t table, llvm::Value* index) {
    const Table& source = loops_.tables[table];
    llvm::Type* const element = type_of(source.type, Shape::uniform);
    const bool varies = index->getType()->isVectorTy();

    // Past this many permutes, a load for each lane is faster.
    constexpr std::size_t most_vectors = 8;
    if (varies && is_x86_ && lanes_ >= 8 && source.values.size() <= most_vectors * lanes_ &&
        element->getPrimitiveSizeInBits() == 32) {
        return lookup_in_registers(source, index);
    }
    llvm::GlobalVariable* const global = global_of(table);
    const auto load = [&](llvm::Value* place) {
        return builder_.CreateLoad(element, builder_.CreateGEP(element, global, place));
    };
    if (!varies) {
        return load(index);
    }
    llvm::Value* gathered = llvm::PoisonValue::get(type_of(source.type, Shape::varying));
    for (unsigned lane = 0; lane < lanes_; ++lane) {
        gathered = builder_.CreateInsertElement(
            gathered, load(builder_.CreateExtractElement(index, lane)), lane);
    }
    return gathered;
}

}  // namespace noisec::llvm_backend
