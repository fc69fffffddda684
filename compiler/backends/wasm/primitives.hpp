#pragma once

#include <cstddef>

#include "compiler/backends/wasm/locals.hpp"

namespace noisec::wasm {

/// Writes the code that pushes one part of the result of a `primitive` instruction.
void write_primitive(const loops::Instruction& instruction, std::size_t part, const Locals& locals,
                     Bytes& code);

}  // namespace noisec::wasm
