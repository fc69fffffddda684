#include "runtime/interpreter/instructions_for.hpp"
#include "runtime/lanes/simd.hpp"

namespace noisec {

constinit const InstructionSet avx512_instructions =
    lanes::InstructionsFor<lanes::Simd<xsimd::avx512bw>>::set();

}  // namespace noisec
