#include "runtime/graph/builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "runtime/graph/regions.hpp"

namespace noisec {

std::size_t GraphBuilder::Hash::operator()(const Node& node) const {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    std::uint64_t hash =
        static_cast<std::uint64_t>(node.op) << 8 | static_cast<unsigned>(node.type);
    hash = hash * odd ^ node.immediate;
    for (const NodeId operand : node.operands) {
        hash = (hash ^ hash >> 32) * odd + operand;
    }
    // Where a size has 32 bits, it would lose all that tells most f64 constants apart.
    return static_cast<std::size_t>(hash ^ hash >> 32);
}

NodeId GraphBuilder::add(Node node) {
    ++requests_;
    if (const auto same = folded(node)) {
        return *same;
    }
    if (const auto same = simplified(node)) {
        return *same;
    }
    const auto [entry, is_new] = known_.try_emplace(node, static_cast<NodeId>(graph_.nodes.size()));
    if (is_new) {
        graph_.dependence.push_back(graph_.dependence_of(node));
        graph_.nodes.push_back(std::move(node));
    }
    return entry->second;
}

NodeId GraphBuilder::constant(Type type, Bits bits) {
    // CPUs differ in the NaNs that they make, and a program must not.
    if (std::isnan(to_f64(type, bits))) {
        bits = type == Type::f32 ? to_bits(std::numeric_limits<f32>::quiet_NaN())
                                 : to_bits(std::numeric_limits<f64>::quiet_NaN());
    }
    return add({Op::constant, type, bits});
}

NodeId GraphBuilder::number(Type type, f64 value) {
    return constant(type, evaluate(Op::convert, type, Type::f64, std::array{to_bits(value)}));
}

NodeId GraphBuilder::convert(Type type, NodeId value) {
    return add({Op::convert, type, 0, {value}});
}

NodeId GraphBuilder::apply(Op op, std::vector<NodeId> operands) {
    const Type first = graph_[operands.front()].type;
    const Type type = row_of(op).result_type(first, graph_[operands.back()].type, first);
    return add({op, type, 0, std::move(operands)});
}

NodeId GraphBuilder::lookup(const Table& table, NodeId index) {
    return add({Op::lookup, table.type, add_table(table), {index}});
}

std::optional<NodeId> GraphBuilder::folded(const Node& node) {
    const auto is_constant = [this](NodeId id) { return graph_[id].op == Op::constant; };
    if (!std::ranges::all_of(node.operands, is_constant)) {
        return std::nullopt;
    }
    if (node.op == Op::lookup) {
        const auto index = from_bits<i32>(graph_[node.operands[0]].immediate);
        return constant(node.type, graph_.tables[node.immediate].at(index));
    }
    if (!is_pointwise(node.op)) {
        return std::nullopt;
    }
    std::array<Bits, max_pointwise_operands> bits{};
    std::ranges::transform(node.operands, bits.begin(),
                           [this](NodeId id) { return graph_[id].immediate; });
    return constant(node.type, evaluate(node.op, node.type, graph_[node.operands[0]].type, bits));
}

std::optional<NodeId> GraphBuilder::simplified(const Node& node) {
    const std::vector<NodeId>& in = node.operands;
    const auto is = [&](std::size_t operand, f64 value) {
        return graph_.constant(in[operand]) == value;
    };
    const auto pick = [&](bool first_applies, std::size_t first, bool second_applies = false,
                          std::size_t second = 0) -> std::optional<NodeId> {
        if (first_applies || second_applies) {
            return in[first_applies ? first : second];
        }
        return std::nullopt;
    };
    const bool is_logic = node.type == Type::boolean;

    switch (node.op) {
        case Op::multiply: return pick(is(1, 1), 0, is(0, 1), 1);
        case Op::divide: return pick(is(1, 1), 0);
        case Op::select: return pick(is(0, 1) || in[1] == in[2], 1, is(0, 0), 2);
        case Op::lerp: return pick(is(2, 0), 0, is(2, 1), 1);
        case Op::bit_and:
            return pick(is(0, 0) || (is_logic && is(1, 1)), 0, is(1, 0) || (is_logic && is(0, 1)),
                        1);
        case Op::bit_or:
            return pick(is(1, 0) || (is_logic && is(0, 1)), 0, is(0, 0) || (is_logic && is(1, 1)),
                        1);
        case Op::geometric_sum:
            return is(1, 0) ? std::optional(number(Type::f32, 0)) : std::nullopt;
        case Op::kept_octaves: return pick(is(0, 0) || is(2, 1), 2);
        case Op::result: {
            const Node& whole = graph_[in[0]];
            if (whole.op == Op::loop && graph_.constant(LoopOperands(whole).count()) == 0.0) {
                return graph_[LoopOperands(whole).carried(node.immediate)].operands[0];
            }
            return std::nullopt;
        }
        case Op::convert: return simplified_conversion(node.type, in[0]);
        default: return std::nullopt;
    }
}

std::optional<NodeId> GraphBuilder::simplified_conversion(Type type, NodeId value) {
    const Node from = graph_[value];
    if (from.type == type) {
        return value;
    }
    if (from.op == Op::convert && from.type == Type::f64 && graph_[from.operands[0]].type == type) {
        return from.operands[0];
    }
    if (from.op == Op::select && graph_.constant(from.operands[1]) &&
        graph_.constant(from.operands[2])) {
        return apply(Op::select, {from.operands[0], convert(type, from.operands[1]),
                                  convert(type, from.operands[2])});
    }
    return std::nullopt;
}

Fields Rebuilt::fields(std::span<const NodeId> roots) && {
    std::vector<NodeId> nodes(roots.size());
    std::ranges::transform(roots, nodes.begin(), [this](NodeId id) { return moved[id]; });
    return {std::move(graph), std::move(nodes)};
}

Rebuilt rebuild(const Graph& graph, std::span<const NodeId> roots, const Rewrite& rewrite) {
    const std::vector<bool> needed = graph.reachable(roots);
    GraphBuilder builder;
    std::vector<NodeId> moved(graph.nodes.size());
    std::vector<std::optional<Bits>> moved_tables(graph.tables.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (!needed[id]) {
            continue;
        }
        Node node = graph[id];
        for (NodeId& operand : node.operands) {
            operand = moved[operand];
        }
        if (node.op == Op::lookup) {
            std::optional<Bits>& table = moved_tables[node.immediate];
            table = table ? *table : builder.add_table(graph.tables[node.immediate]);
            node.immediate = *table;
        }
        moved[id] = rewrite ? rewrite(builder, id, std::move(node)) : builder.add(std::move(node));
    }
    return {std::move(builder).take(), std::move(moved)};
}

}  // namespace noisec
