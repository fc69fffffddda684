#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/graph/op.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {

/// A value's place in scratch memory.
struct Register {
    std::uint32_t offset = 0;
    /// Bytes from one vector to the next; 0 if one vector serves all samples.
    std::uint32_t stride = 0;
};

/// One step, over a block of samples.
struct Instruction {
    using Run = void (*)(const Instruction&, std::byte* scratch, std::size_t vectors);

    Run run = nullptr;
    SourceSpec spec{};
    std::array<Register, max_source_results> results{};
    std::array<Register, max_source_operands> operands{};
};

/// The precompiled code of one lane family.
struct InstructionSet {
    std::size_t width;
    /// Null if there is no such operation.
    Instruction::Run (*pointwise)(Op op, Type result, Type first);
    Instruction::Run (*source)(const SourceSpec& spec);
    /// The `least` or the `greatest` of the floats in some vectors.
    Bits (*extreme)(Op op, Type type, const std::byte* memory, std::size_t vectors);
    /// Writes one value to every lane of some vectors.
    void (*splat)(Type type, Bits bits, std::byte* memory, std::size_t vectors);
};

// Each is in a file of its own, compiled for its instruction set.
extern const InstructionSet scalar_instructions;
#if defined(__x86_64__)
extern const InstructionSet sse2_instructions;
extern const InstructionSet avx2_instructions;
extern const InstructionSet avx512_instructions;
#elif defined(__aarch64__)
extern const InstructionSet neon_instructions;
#elif defined(__wasm_simd128__)
extern const InstructionSet wasm_instructions;
#endif

}  // namespace noisec
