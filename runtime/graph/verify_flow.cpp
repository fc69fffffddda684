#include <algorithm>
#include <limits>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "noisec/error.hpp"
#include "runtime/graph/verify.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {
namespace {

/// Bounds of an i32.
struct Bounds {
    std::int64_t low = std::numeric_limits<i32>::min();
    std::int64_t high = std::numeric_limits<i32>::max();
};

/// These few rules are apart from the range analysis, so that a change there cannot refuse a file.
Bounds bounds_of(const Node& node, const std::vector<Bounds>& known) {
    const auto in = [&](std::size_t i) { return known[node.operands[i]]; };
    switch (node.op) {
        case Op::constant: return {from_bits<i32>(node.immediate), from_bits<i32>(node.immediate)};
        case Op::min: return {std::min(in(0).low, in(1).low), std::min(in(0).high, in(1).high)};
        case Op::max: return {std::max(in(0).low, in(1).low), std::max(in(0).high, in(1).high)};
        case Op::select: return {std::min(in(1).low, in(2).low), std::max(in(1).high, in(2).high)};
        case Op::kept_octaves:
            return {std::min<std::int64_t>(in(2).low, 1), std::max<std::int64_t>(in(2).high, 1)};
        case Op::subtract: {
            const Bounds exact{in(0).low - in(1).high, in(0).high - in(1).low};
            const bool may_wrap = exact.low < Bounds{}.low || exact.high > Bounds{}.high;
            return may_wrap ? Bounds{} : exact;
        }
        default: return {};
    }
}

/// For each node, the most times that it repeats its work, and at least 1.
std::vector<std::uint64_t> verified_rounds(const Graph& graph) {
    std::vector<Bounds> bounds(graph.nodes.size());
    std::vector<std::uint64_t> rounds(graph.nodes.size(), 1);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph[id];
        bounds[id] = node.type == Type::i32 ? bounds_of(node, bounds) : Bounds{};
        if (node.op == Op::loop || node.op == Op::geometric_sum || node.op == Op::kept_octaves) {
            const NodeId count = node.op == Op::loop ? node.operands.front() : node.operands.back();
            if (bounds[count].high > max_octaves) {
                refuse_node(graph, id,
                            "may run more than " + std::to_string(max_octaves) + " rounds");
            }
            rounds[id] = static_cast<std::uint64_t>(std::max<std::int64_t>(bounds[count].high, 1));
        }
    }
    return rounds;
}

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

/// Walks each loop's body as a plan lays it out. Loops may share the nodes of their bodies, and a
/// plan repeats those for each, so a small graph could otherwise make a vast plan.
class CostCheck {
public:
    explicit CostCheck(const Graph& graph)
        : graph_(graph), rounds_(verified_rounds(graph)), costs_(graph.nodes.size()) {
        for (const Table& table : graph.tables) {
            table_values_ += table.values.size();
        }
    }

    void run() {
        std::uint64_t work = 0;
        for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
            costs_[id] = graph_[id].op == Op::loop ? cost_of_loop(id) : Cost{1, weight(graph_[id])};
            costs_[id].work *= rounds_[id];
            work += costs_[id].work;
            if (work > graph_limit::work) {
                throw Error("one sample may take more than " + std::to_string(graph_limit::work) +
                            " operations, which is the limit");
            }
        }
    }

private:
    struct Cost {
        std::size_t steps = 1;
        std::uint64_t work = 1;
        std::vector<NodeId> outside{};  ///< What a loop reads from before it.
    };

    [[nodiscard]] std::uint64_t weight(const Node& node) const {
        // Planning and bounding a lookup can each read whole tables.
        return node.op == Op::source ? 64 : node.op == Op::lookup ? 1 + table_values_ / 16 : 1;
    }

    Cost cost_of_loop(NodeId loop) {
        const Bits level = graph_[loop].immediate;
        Cost cost;
        std::vector<NodeId> open = graph_[loop].operands;
        std::unordered_set<NodeId> seen;
        while (!open.empty()) {
            const NodeId id = open.back();
            open.pop_back();
            if (!seen.insert(id).second) {
                continue;
            }
            if (graph_.dependence[id].loops >> level == 0) {
                cost.outside.push_back(id);
                continue;
            }
            require_own(loop, id);
            cost.steps += costs_[id].steps;
            cost.work += costs_[id].work;
            loop_steps_ += costs_[id].steps;
            if (loop_steps_ > graph_limit::loop_steps) {
                throw Error("its loops hold more than " + std::to_string(graph_limit::loop_steps) +
                            " nodes in all, which is the limit");
            }
            const std::vector<NodeId>& needs =
                graph_[id].op == Op::loop ? costs_[id].outside : graph_[id].operands;
            open.insert(open.end(), needs.begin(), needs.end());
        }
        return cost;
    }

    void require_own(NodeId loop, NodeId in_body) const {
        const std::vector<NodeId>& listed = graph_[loop].operands;
        const Bits place = 1 + 2 * (graph_[in_body].immediate / max_loop_depth);
        if (graph_[in_body].op == Op::carried &&
            (place >= listed.size() || listed[place] != in_body)) {
            refuse_node(graph_, loop, "reads a value that another loop carries");
        }
    }

    const Graph& graph_;
    std::vector<std::uint64_t> rounds_;
    std::vector<Cost> costs_;
    std::uint64_t table_values_ = 0;
    std::size_t loop_steps_ = 0;
};

}  // namespace

void verify_flow(const Graph& graph) {
    CostCheck(graph).run();
    verify_uniform_operands(graph);
}

}  // namespace noisec
