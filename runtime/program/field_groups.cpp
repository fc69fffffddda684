#include "runtime/program/field_groups.hpp"

#include <functional>
#include <map>
#include <numeric>

#include "runtime/kernels/source_spec.hpp"
#include "runtime/program/node_shapes.hpp"

namespace noisec {
namespace {

/// Each takes a tile's worth of memory.
constexpr std::size_t most_values = 64;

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

bool is_noise(const Node& node) {
    return node.op == Op::source || is_field_region(node.op);
}

/// Walks down from the roots, and stops at each node to which `group_of` gives a group.
std::map<NodeId, FieldGroup> outermost(
    const Fields& fields, const std::function<std::optional<NodeId>(NodeId)>& group_of) {
    const Graph& graph = fields.graph;
    std::vector<bool> is_read(graph.nodes.size());
    for (const NodeId root : fields.roots) {
        is_read[root] = true;
    }
    std::map<NodeId, FieldGroup> groups;
    for (auto id = static_cast<NodeId>(graph.nodes.size()); id-- > 0;) {
        if (!is_read[id]) {
            continue;
        }
        if (const std::optional<NodeId> key = group_of(id);
            key && !graph.dependence[id].is_in_a_region()) {
            FieldGroup& group = groups[*key];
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
    return groups;
}

std::vector<FieldGroup> as_many_as_fit(std::map<NodeId, FieldGroup> groups) {
    std::vector<FieldGroup> kept;
    std::size_t values = 0;
    for (auto& [key, group] : groups) {
        if (values + group.values.size() <= most_values) {
            values += group.values.size();
            kept.push_back(std::move(group));
        }
    }
    return kept;
}

/// How a node follows the position.
struct Following {
    enum class Kind : std::uint8_t { not_at_all, through_a_center, otherwise };
    Kind kind = Kind::not_at_all;
    NodeId center = 0;
    /// Whether there is any between that centre and the node.
    bool has_noise = false;

    void join(const Following& other) {
        if (kind == Kind::not_at_all) {
            *this = other;
        } else if (other.kind == Kind::through_a_center && other.center == center) {
            has_noise = has_noise || other.has_noise;
        } else if (other.kind != Kind::not_at_all) {
            kind = Kind::otherwise;
        }
    }
};

bool is_center(const Node& node) {
    return node.op == Op::source &&
           SourceSpec::unpack(node.immediate).kernel == Kernel::cell_center &&
           SourceSpec::unpack(node.immediate).dims <= max_grid_dims;
}

}  // namespace

std::vector<FieldGroup> find_maps(const Fields& fields) {
    const Graph& graph = fields.graph;
    NodeShapes shapes(graph);
    DisjointSets sharing(graph.nodes.size());
    std::vector<bool> is_flat_noise(graph.nodes.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (shapes.coordinates(id) != x_and_z) {
            continue;
        }
        is_flat_noise[id] = is_noise(graph[id]);
        for (const NodeId operand : graph[id].operands) {
            if (is_flat_noise[operand]) {
                is_flat_noise[id] = true;
                sharing.join(id, operand);
            }
        }
    }
    return as_many_as_fit(outermost(fields, [&](NodeId id) {
        return is_flat_noise[id] ? std::optional(sharing.leader(id)) : std::nullopt;
    }));
}

std::vector<FieldGroup> find_fields_of_cells(const Fields& fields, const TileShape& shape) {
    using enum Following::Kind;
    const Graph& graph = fields.graph;
    if (std::ranges::none_of(graph.nodes, is_center)) {
        return {};
    }
    NodeShapes shapes(graph);
    std::vector<Following> nodes(graph.nodes.size());
    for (NodeId id = 0; id < nodes.size(); ++id) {
        Following& own = nodes[id];
        // The group's plan could not read what this one captures.
        own.kind =
            graph[id].op == Op::coordinate || graph[id].op == Op::captured ? otherwise : not_at_all;
        for (const NodeId operand : graph[id].operands) {
            own.join(nodes[operand]);
        }
        own.has_noise = own.has_noise || (own.kind == through_a_center && is_noise(graph[id]));
        // The driver compares each row with the one before, so there must be rows.
        if (own.kind == otherwise && is_center(graph[id]) &&
            !graph.dependence[id].is_in_a_region() &&
            std::popcount(shape.axes_of(shapes.coordinates(id))) > 1) {
            own = {through_a_center, id};
        }
    }
    std::map<NodeId, FieldGroup> groups = outermost(fields, [&](NodeId id) {
        const Following& own = nodes[id];
        return own.kind == through_a_center && own.has_noise ? std::optional(own.center)
                                                             : std::nullopt;
    });
    for (auto& [center, group] : groups) {
        group.center = center;
    }
    return as_many_as_fit(std::move(groups));
}

}  // namespace noisec
