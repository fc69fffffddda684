#include "runtime/interpreter/instructions_for.hpp"
#include "runtime/lanes/simd.hpp"

namespace noisec {

constinit const InstructionSet neon_instructions =
    lanes::InstructionsFor<lanes::Simd<xsimd::neon64>>::set();

}  // namespace noisec
