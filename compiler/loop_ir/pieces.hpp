#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "compiler/loop_ir/ir.hpp"

/// Cuts loop IR into portions that each take a code generator little time.
namespace noisec::loops {

/// That time grows with the square of a function's length, so this cuts each very long routine
/// into pieces. A piece is a run of instructions from one block, moved to a routine of its own.
/// Values that cross between pieces are spilled to a frame on the stack, which all are given:
///
///     before:   a = …; b = f(a); …; c = g(a, b)
///     after:    frame = stack; piece_1(frame); piece_2(frame)
///
/// Returns the new index of each routine. `poll` is called after each piece, and may throw.
/// Throws Error if a frame would be too large.
std::vector<std::size_t> cut_long_routines(Module& module, std::size_t pointer_bytes,
                                           const std::function<void()>& poll = {});

/// LLVM cannot be interrupted, so the JIT gives it a large kernel as several small modules. Returns
/// how many of `routines`, from the first, make the next one.
[[nodiscard]] std::size_t routines_in_module(const Module& module,
                                             std::span<const std::size_t> routines);

}  // namespace noisec::loops
