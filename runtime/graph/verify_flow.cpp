#include <algorithm>

#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/graph/verify.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {
namespace {

/// The nodes that a node needs to be the same for all samples.
std::vector<NodeId> uniform_needs(const Graph& graph, Regions& regions, NodeId id) {
    const Node& node = graph[id];
    std::span<const NodeId> in = node.operands;
    std::vector<NodeId> needs;
    if (node.op == Op::source) {
        in = in.subspan(SourceSpec::unpack(node.immediate).operands().zoom);
    } else if (node.op == Op::loop) {
        in = in.first(1);
    } else if (is_closed(node.op)) {
        const FieldOperands at = FieldOperands::of(node.op, node.immediate);
        in = in.first(at.values).subspan(node.op == Op::interpolate ? at.steps : at.periods);
        needs = regions.of(id).body_captures;
    } else {
        in = in.first(node.op == Op::descend ? in.size() - 1 : 0);
    }
    needs.insert(needs.end(), in.begin(), in.end());
    return needs;
}

/// Whether `region` gives this argument to its body.
bool gives(const Node& region, NodeId id, const Node& argument) {
    const Bits slot = RegionSlot::unpack(argument.immediate).slot;
    if (region.op == Op::loop) {
        const LoopOperands listed(region);
        return argument.op == Op::index || (slot < listed.slots() && listed.carried(slot) == id);
    }
    const bool is_axis = slot < FieldRegion::unpack(region.immediate).dims;
    return (argument.op == Op::position && is_axis) ||
           (argument.op == Op::site && region.op == Op::over_cells &&
            (is_axis || slot == site_id_slot));
}

void verify_body(const Graph& graph, NodeId region, std::span<const NodeId> body) {
    const auto level_of = [&](NodeId id) { return RegionSlot::unpack(graph[id].immediate).level; };
    for (const NodeId id : body) {
        if (row_of(graph[id].op).form == OpRow::Form::region_argument &&
            !gives(graph[region], id, graph[id])) {
            refuse_node(graph, region,
                        graph[id].op == Op::carried ? "reads a value that another loop carries"
                                                    : "reads an argument that it does not give");
        }
        if (is_region(graph[id].op) &&
            level_of(id) < level_of(region) + levels_taken(graph[region].op)) {
            refuse_node(graph, region, "holds a region at one of its own levels");
        }
    }
}

}  // namespace

void verify_flow(const Graph& graph) {
    Regions regions(graph);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (is_region(graph[id].op)) {
            verify_body(graph, id, regions.of(id).body);
        }
    }
    const std::vector<std::uint32_t> levels = varying_levels(graph);
    const auto varies = [&](NodeId id) { return graph.dependence[id].position || levels[id] != 0; };
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (std::ranges::any_of(uniform_needs(graph, regions, id), varies)) {
            refuse_node(graph, id, "has an operand that may not vary with position, but does");
        }
    }
}

}  // namespace noisec
