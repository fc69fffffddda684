#include "runtime/program/find_maps.hpp"

#include <map>
#include <numeric>

#include "runtime/program/node_shapes.hpp"

namespace noisec {
namespace {

/// Each keeps a tile's worth of memory for as long as a span lasts.
constexpr std::size_t most_values = 64;
constexpr unsigned x_and_z = 0b101;

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    NodeId leader(NodeId id) {
        while (parents_[id] != id) {
            id = parents_[id] = parents_[parents_[id]];
        }
        return id;
    }

    void join(NodeId a, NodeId b) { parents_[leader(a)] = leader(b); }

private:
    std::vector<NodeId> parents_;
};

}  // namespace

std::vector<MapGroup> find_maps(const Fields& fields) {
    const Graph& graph = fields.graph;
    NodeShapes shapes(graph);
    DisjointSets sharing(graph.nodes.size());
    std::vector<bool> is_flat_noise(graph.nodes.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (shapes.coordinates(id) != x_and_z) {
            continue;
        }
        is_flat_noise[id] = graph[id].op == Op::source || is_field_region(graph[id].op);
        for (const NodeId operand : graph[id].operands) {
            if (is_flat_noise[operand]) {
                is_flat_noise[id] = true;
                sharing.join(id, operand);
            }
        }
    }

    std::vector<bool> is_read(graph.nodes.size());
    for (const NodeId root : fields.roots) {
        is_read[root] = true;
    }
    std::map<NodeId, MapGroup> groups;
    for (auto id = static_cast<NodeId>(graph.nodes.size()); id-- > 0;) {
        if (!is_read[id]) {
            continue;
        }
        if (is_flat_noise[id] && !graph.dependence[id].is_in_a_region()) {
            MapGroup& group = groups[sharing.leader(id)];
            group.values.push_back(id);
            if (graph[id].type != Type::f32 && graph[id].type != Type::boolean) {
                group.type = Type::f64;
            }
            continue;
        }
        for (const NodeId operand : graph[id].operands) {
            is_read[operand] = true;
        }
    }

    std::vector<MapGroup> kept;
    std::size_t values = 0;
    for (auto& [leader, group] : groups) {
        if (values + group.values.size() <= most_values) {
            values += group.values.size();
            kept.push_back(std::move(group));
        }
    }
    return kept;
}

}  // namespace noisec
