#pragma once

#include <string>

#include "compiler/backends/wasm/encoding.hpp"
#include "compiler/backends/wasm/kernel_data.hpp"
#include "compiler/loop_ir/ir.hpp"

namespace noisec::wasm {

inline constexpr loops::Target target{.lanes = lanes};

/// The bytes of a module that imports `host.memory`, and exports the last routine as `run`. It is
/// right only for the memory that `data` lies in, and while that lives.
[[nodiscard]] std::string write_module(const loops::Module& loops, KernelData& data);

}  // namespace noisec::wasm
