#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/graph/graph.hpp"

// The rules that planning and the back ends take for granted, checked for a graph that the compiler
// did not make. A broken one is an Error. The rules are part of the program file's promise: they
// may be relaxed, but what passes now must always pass.

namespace noisec {

/// These bound the memory and the time that a graph can take.
namespace graph_limit {
inline constexpr std::size_t nodes = 1U << 15;
/// The bodies of all loops, each with the loops within it written out.
inline constexpr std::size_t loop_steps = 1U << 15;
/// Operations for one sample of everything, if each loop runs as often as it can.
inline constexpr std::uint64_t work = 1U << 24;
}  // namespace graph_limit

/// Checks all of `graph`, whose inputs include `parameters` parameters, and sets its dependence.
void verify(Graph& graph, std::size_t parameters);

/// Whether there is such a node, and it is one value. A source or a loop has several.
[[nodiscard]] bool is_value(const Graph& graph, NodeId id);

/// The part of `verify` that looks past a node's own operands. Each node has passed by itself.
void verify_flow(const Graph& graph);

[[noreturn]] void refuse_node(const Graph& graph, NodeId id, const std::string& reason);

}  // namespace noisec
