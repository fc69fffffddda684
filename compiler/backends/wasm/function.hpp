#pragma once

#include "compiler/backends/wasm/encoding.hpp"
#include "compiler/backends/wasm/kernel_data.hpp"
#include "compiler/loop_ir/ir.hpp"

namespace noisec::wasm {

/// The locals and the code of one of the module's routines.
[[nodiscard]] Bytes function_body(const loops::Routine& routine, const loops::Module& module,
                                  KernelData& data);

}  // namespace noisec::wasm
