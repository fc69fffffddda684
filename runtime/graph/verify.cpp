#include "runtime/graph/verify.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "noisec/error.hpp"
#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {
namespace {

/// Whether `bits` is a value as GraphBuilder would hold it, which has one NaN for each type.
bool is_canonical(Type type, Bits bits) {
    return with_type(type, [bits]<class T>(T) {
        const T value = from_bits<T>(bits);
        if constexpr (Float<T>) {
            if (std::isnan(value)) {
                return bits == to_bits(std::numeric_limits<T>::quiet_NaN());
            }
        }
        return bits == to_bits(value);
    });
}

bool is_valid(const SourceSpec& spec) {
    using enum KernelRow::Settings;
    const KernelRow& row = spec.row();
    return spec.dims >= 2 && spec.derivatives < SourceSpec::along(spec.dims) &&
           (spec.derivatives == 0 || row.is_smooth()) && spec.dims <= row.costs.max_dims &&
           spec.tiled_axes >> spec.dims == 0 &&
           (row.settings != no_settings ||
            (spec.distance == Distance::euclidean && !spec.poisson)) &&
           (row.settings == points_and_returns ||
            spec.returns <= (row.settings == points_and_rank ? Returns::f4 : Returns::f1));
}

bool is_valid(Op op, const FieldRegion& region) {
    if (op == Op::descend) {
        return region.pack() == FieldRegion{.level = region.level}.pack();
    }
    if (region.dims < 2 || region.dims > max_grid_dims || region.axes >> region.dims != 0) {
        return false;
    }
    const bool has_weights =
        region.weighs_along(op, 0) || region.weighs_along(op, 1) || region.weighs_along(op, 2);
    const bool chooses = op == Op::over_cells &&
                         (region.combine() == Combine::min || region.combine() == Combine::max);
    if (region.curved > region.sloped || (region.sloped != 0 && !has_weights) ||
        (region.leaders != 0 && !chooses)) {
        return false;
    }
    if (op == Op::interpolate) {
        return region.mode < filter_names.size() && region.reach == 0;
    }
    // The nearest point may be two cells away.
    return region.mode < combine_names.size() && region.reach <= max_cell_reach &&
           region.reach >= (region.combine() == Combine::blend ? 2 : 1);
}

/// Checks one node, given that those before it have passed.
class NodeCheck {
public:
    NodeCheck(const Graph& graph, NodeId id) : graph_(graph), id_(id), node_(graph[id]) {}

    void run(const InputSlots& slots) const {
        for (const NodeId operand : node_.operands) {
            require(operand < id_, "has an operand that does not come before it");
            require(node_.op == Op::result || is_value(graph_, operand),
                    "reads a source or a loop other than through 'result'");
        }
        const Bits immediate = node_.immediate;
        switch (node_.op) {
            case Op::constant:
                require(is_canonical(node_.type, immediate), "is no value of its type");
                require_types({node_.type});
                break;
            case Op::coordinate:
                require(immediate < max_grid_dims, "names no axis");
                require_types({Type::f64});
                break;
            case Op::input:
                require(slots.may_be_read(immediate), "names no input");
                require_types({input_slot::type_of(immediate)});
                break;
            case Op::index:
                require(immediate < max_loop_depth, "is nested too deeply");
                require_types({Type::i32});
                break;
            case Op::carried:
                require_types({node_.type, node_.type});
                require(is_outside(node_.operands[0], RegionSlot::unpack(immediate).level),
                        "starts from a value within its loop");
                break;
            case Op::lookup:
                require(immediate < graph_.tables.size(), "names no table");
                require_types({graph_.tables[immediate].type, Type::i32});
                break;
            case Op::position: require_types({Type::f64}); break;
            case Op::site:
                require_types(
                    {RegionSlot::unpack(immediate).slot == site_id_slot ? Type::u32 : Type::f64});
                break;
            case Op::pixel:
                require(slots.starts_data(immediate), "names no image or volume");
                require_types({Type::f32, Type::i32, Type::i32, Type::i32});
                break;
            case Op::interpolate:
            case Op::over_cells:
            case Op::descend: check_field_region(); break;
            case Op::loop: check_loop(); break;
            case Op::source: check_source(); break;
            case Op::result: check_result(); break;
            default: check_pointwise();
        }
    }

private:
    void require(bool holds, const char* otherwise) const {
        if (!holds) {
            refuse_node(graph_, id_, otherwise);
        }
    }

    /// The node's own, and then those of its operands.
    void require_types(const std::vector<Type>& types) const {
        require(node_.operands.size() + 1 == types.size(), "has the wrong number of operands");
        require(node_.type == types[0], "has the wrong type");
        for (std::size_t i = 1; i < types.size(); ++i) {
            require(operand(i - 1).type == types[i], "has an operand of the wrong type");
        }
    }

    [[nodiscard]] const Node& operand(std::size_t i) const { return graph_[node_.operands[i]]; }

    [[nodiscard]] bool is_outside(NodeId id, Bits level) const {
        return graph_.dependence[id].is_outside(level);
    }

    void check_pointwise() const {
        require(is_pointwise(node_.op), "is only for plans");
        require(node_.immediate == 0, "takes no immediate");
        require(!node_.operands.empty(), "has the wrong number of operands");
        const std::optional<PointwiseTypes> defined =
            types_of(node_.op, node_.type, operand(0).type);
        require(defined.has_value(), "has an operand of the wrong type");
        std::vector<Type> types{defined->result};
        types.insert(types.end(), defined->operands.begin(), defined->operands.end());
        require_types(types);
    }

    void check_loop() const {
        const std::vector<NodeId>& in = node_.operands;
        const Bits level = node_.immediate;
        require(level < max_loop_depth, "is nested too deeply");
        require(in.size() >= 3 && in.size() % 2 == 1, "has the wrong number of operands");
        require(node_.type == Type::i32, "has the wrong type");
        const LoopOperands loop(node_);
        require(graph_[loop.count()].type == Type::i32, "has an operand of the wrong type");
        require(is_outside(loop.count(), level), "is counted by a value within it");
        for (std::size_t slot = 0; slot < loop.slots(); ++slot) {
            const Node& carried = graph_[loop.carried(slot)];
            const NodeId next = loop.next(slot);
            require(
                carried.op == Op::carried && carried.immediate == RegionSlot{level, slot}.pack(),
                "lists a value that is not the carried one of that slot");
            require(graph_[next].type == carried.type, "has an operand of the wrong type");
            require(is_outside(next, level + 1), "hands on a value from within a deeper loop");
            // Back ends differ in the order in which they update the slots.
            require(next == loop.carried(slot) || graph_[next].op != Op::carried ||
                        is_outside(next, level),
                    "hands one carried value on to another");
        }
    }

    void check_field_region() const {
        const FieldRegion region = FieldRegion::unpack(node_.immediate);
        require(region.pack() == node_.immediate && is_valid(node_.op, region),
                "has settings that it cannot have");
        require(region.level + levels_taken(node_.op) <= max_loop_depth, "is nested too deeply");

        const FieldOperands at(node_.op, region.dims);
        const std::size_t count = node_.operands.size();
        require(count > at.values + region.leaders && count >= at.values + region.sloped &&
                    count <= at.values + max_field_results,
                "has the wrong number of operands");
        require(field_results(node_).size() <= max_field_results, "has too many results");
        std::vector<Type> types(1 + at.values, Type::f64);
        types.resize(1 + count, node_.type);
        types[0] = node_.type;
        if (node_.op == Op::descend) {
            types = {Type::i32, Type::i32, Type::f64, Type::f64, Type::boolean};
        } else if (node_.op == Op::over_cells) {
            types[1 + at.seed_low] = types[1 + at.seed_high] = types[1 + at.salt] = Type::u32;
            types[1 + at.jitter] = types[1 + at.distance] = Type::f32;
        }
        require_types(types);
        const bool only_copies =
            node_.op == Op::descend || (node_.op == Op::interpolate && region.corners() == 1);
        require(is_float(node_.type) || (only_copies && is_integer(node_.type)),
                "has the wrong type");
        for (std::size_t i = 0; i < count; ++i) {
            require(is_outside(node_.operands[i], region.level + (i < at.values ? 0U : 1U)),
                    "has an operand from within it");
        }
    }

    void check_source() const {
        const SourceSpec spec = SourceSpec::unpack(node_.immediate);
        require(is_valid(spec), "has settings that its kernel does not");
        const SourceOperands at = spec.operands();
        std::vector<Type> types(1 + at.count, Type::f64);
        types[0] = spec.result_type();
        types[1 + at.seed_low] = types[1 + at.seed_high] = types[1 + at.salt] = Type::u32;
        types[1 + at.jitter] = Type::f32;
        require_types(types);
        require(spec.dims > 2 || operand(at.position + 2).op == Op::constant,
                "is 2D, but its third coordinate is not a constant");
    }

    void check_result() const {
        require(node_.operands.size() == 1, "has the wrong number of operands");
        require(!is_value(graph_, node_.operands[0]), "is of neither a source nor a loop");
        const Node& whole = operand(0);
        const bool is_loop = whole.op == Op::loop;
        const std::size_t count = is_loop ? LoopOperands(whole).slots()
                                  : is_field_region(whole.op)
                                      ? field_results(whole).size()
                                      : result_count(whole.op, whole.immediate);
        require(node_.immediate < count, "names no value of its operand");
        require(node_.type == (is_loop ? graph_[LoopOperands(whole).carried(node_.immediate)].type
                                       : whole.type),
                "has the wrong type");
    }

    const Graph& graph_;
    NodeId id_;
    const Node& node_;
};

void verify_table(const Table& table) {
    if (table.values.empty()) {
        throw Error("a table is empty");
    }
    if (!std::ranges::all_of(table.values,
                             [&](Bits bits) { return is_canonical(table.type, bits); })) {
        throw Error("a table holds what is no value of its type");
    }
}

}  // namespace

void refuse_node(const Graph& graph, NodeId id, const std::string& reason) {
    throw Error("node " + std::to_string(id) + " (" + std::string(to_string(graph[id].op)) + ") " +
                reason);
}

bool is_value(const Graph& graph, NodeId id) {
    return id < graph.nodes.size() && !has_results(graph[id].op);
}

void verify_nodes(Graph& graph, const InputSlots& slots) {
    std::ranges::for_each(graph.tables, verify_table);
    graph.dependence.clear();
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        NodeCheck(graph, id).run(slots);
        graph.dependence.push_back(graph.dependence_of(graph[id]));
    }
}

}  // namespace noisec
