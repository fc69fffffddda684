#include "runtime/interpreter/instructions_for.hpp"
#include "runtime/lanes/simd.hpp"

namespace noisec {

constinit const InstructionSet wasm_instructions =
    lanes::InstructionsFor<lanes::Simd<xsimd::wasm>>::set();

}  // namespace noisec
