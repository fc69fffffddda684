#include "runtime/interpreter/instructions_for.hpp"
#include "runtime/lanes/simd.hpp"

namespace noisec {

constinit const InstructionSet avx2_instructions =
    lanes::InstructionsFor<lanes::Simd<xsimd::avx2>>::set();

}  // namespace noisec
