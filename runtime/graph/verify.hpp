#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/graph/graph.hpp"
#include "runtime/graph/input_slots.hpp"

// The rules that planning and the back ends take for granted, checked for a graph that the compiler
// did not make. A broken one is an Error. The rules are part of the program file's promise: they
// may be relaxed, but what passes now must always pass.

namespace noisec {

/// Checks each node of `graph`, whose inputs are `slots`, and sets its
/// dependence.
void verify_nodes(Graph& graph, const InputSlots& slots);

/// Whether there is such a node, and it is one value. A source or a region has several.
[[nodiscard]] bool is_value(const Graph& graph, NodeId id);

/// Checks the rules that span many nodes: what a loop's body may read, and what may not vary with
/// position. It walks every body, so the program's size must have been checked first.
void verify_flow(const Graph& graph);

[[noreturn]] void refuse_node(const Graph& graph, NodeId id, const std::string& reason);

}  // namespace noisec
