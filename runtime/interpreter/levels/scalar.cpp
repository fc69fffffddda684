#include "runtime/lanes/scalar.hpp"

#include "runtime/interpreter/instructions_for.hpp"

namespace noisec {

constinit const InstructionSet scalar_instructions = lanes::InstructionsFor<lanes::Scalar>::set();

}  // namespace noisec
