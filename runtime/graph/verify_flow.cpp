#include <unordered_map>
#include <utility>

#include "runtime/graph/loop_bodies.hpp"
#include "runtime/graph/verify.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {
namespace {

/// A node's Dependence is too weak for this: a carried value varies if what is handed on to it
/// does.
void verify_uniform_operands(const Graph& graph) {
    std::unordered_map<NodeId, std::vector<NodeId>> handed_on;
    std::vector<std::pair<NodeId, NodeId>> open;  // A node, and one that needs it to be uniform.
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const std::vector<NodeId>& in = graph[id].operands;
        if (graph[id].op == Op::source) {
            for (std::size_t i = source_operand::zoom; i < in.size(); ++i) {
                open.emplace_back(in[i], id);
            }
        } else if (graph[id].op == Op::loop) {
            open.emplace_back(in[0], id);
            for (std::size_t i = 1; i < in.size(); i += 2) {
                handed_on[in[i]].push_back(in[i + 1]);
            }
        }
    }
    std::vector<bool> seen(graph.nodes.size());
    while (!open.empty()) {
        const auto [id, user] = open.back();
        open.pop_back();
        if (seen[id]) {
            continue;
        }
        seen[id] = true;
        if (graph.dependence[id].position) {
            refuse_node(graph, user, "has an operand that may not vary with position, but does");
        }
        for (const NodeId operand : graph[id].operands) {
            open.emplace_back(operand, user);
        }
        for (const NodeId next : handed_on[id]) {
            open.emplace_back(next, user);
        }
    }
}

void verify_carried_values(const Graph& graph) {
    LoopBodies bodies(graph);
    for (NodeId loop = 0; loop < graph.nodes.size(); ++loop) {
        if (graph[loop].op != Op::loop) {
            continue;
        }
        const std::vector<NodeId>& listed = graph[loop].operands;
        for (const NodeId id : bodies.of(loop).inside) {
            const Bits place = 1 + 2 * (graph[id].immediate / max_loop_depth);
            if (graph[id].op == Op::carried && (place >= listed.size() || listed[place] != id)) {
                refuse_node(graph, loop, "reads a value that another loop carries");
            }
        }
    }
}

}  // namespace

void verify_flow(const Graph& graph) {
    verify_carried_values(graph);
    verify_uniform_operands(graph);
}

}  // namespace noisec
