#include "runtime/interpreter/instructions_for.hpp"
#include "runtime/lanes/simd.hpp"

namespace noisec {

constinit const InstructionSet sse2_instructions =
    lanes::InstructionsFor<lanes::Simd<xsimd::sse2>>::set();

}  // namespace noisec
