#include "runtime/ranges/demands.hpp"

#include <cmath>

#include "runtime/ranges/windows.hpp"

namespace noisec {
namespace {

/// Each step of a window takes scalar code, which the JIT must compile and each tile must run.
constexpr int deepest = 12;
constexpr int most_steps = 256;
/// For the same reason, a question is passed over unless this share of all noise lies under it.
constexpr f64 least_share = 1.0 / 12;

/// For each node, the share of all full noise that it needs. A node's users split its share.
std::vector<f64> shares_of_noise(const Graph& graph, std::span<const NodeFacts> facts) {
    const auto is_full_noise = [&](NodeId id) {
        return (graph[id].op == Op::source || graph[id].op == Op::nested) &&
               facts[id].noise == Noise::full;
    };
    std::vector<int> uses(facts.size());
    f64 total = 0;
    for (NodeId id = 0; id < facts.size(); ++id) {
        total += is_full_noise(id) ? 1 : 0;
        for (const NodeId operand : graph[id].operands) {
            ++uses[operand];
        }
    }
    std::vector<f64> shares(facts.size());
    for (NodeId id = 0; id < facts.size(); ++id) {
        shares[id] = is_full_noise(id) ? 1 / total : 0;
        for (const NodeId operand : graph[id].operands) {
            shares[id] += shares[operand] / uses[operand];
        }
    }
    return shares;
}

class DemandFinder {
public:
    DemandFinder(const Fields& fields, std::span<const NodeFacts> facts)
        : graph_(fields.graph),
          facts_(facts),
          shares_(shares_of_noise(graph_, facts)),
          demands_(facts.size()),
          uses_(facts.size()) {
        for (const NodeId root : fields.roots) {
            uses_[root].all += 1;
        }
    }

    std::vector<Demand> run() && {
        for (auto id = static_cast<NodeId>(demands_.size()); id-- > 0;) {
            if (uses_[id].all > 0) {
                settle(id);
                hand_down(id);
            }
        }
        return std::move(demands_);
    }

private:
    struct Uses {
        int all = 0;
        int with_window = 0;
        /// The most steps from a question.
        int depth = 0;
    };

    void settle(NodeId id) {
        Demand& demand = demands_[id];
        const Uses& uses = uses_[id];
        if (uses.with_window == uses.all && uses.all == 1) {
            demand.kind = Demand::Kind::from_user;
        } else if (uses.with_window == uses.all &&
                   !(std::isnan(demand.low) && std::isnan(demand.high))) {
            demand.kind = Demand::Kind::fixed;
        } else {
            demand.low = demand.high = std::numeric_limits<f64>::quiet_NaN();
        }
    }

    void hand_down(NodeId id) {
        const Node& node = graph_[id];
        const bool has_window = demands_[id].kind != Demand::Kind::exact;
        const int depth = has_window ? uses_[id].depth + 1 : 1;
        const auto matters = [&](NodeId operand) { return shares_[operand] >= least_share; };
        const bool may_hand_down = (has_window || (is_question(graph_, facts_, id) &&
                                                   std::ranges::any_of(node.operands, matters))) &&
                                   depth <= deepest && steps_ < most_steps;
        for (std::size_t i = 0; i < node.operands.size(); ++i) {
            Uses& uses = uses_[node.operands[i]];
            ++uses.all;
            if (may_hand_down && facts_[node.operands[i]].noise == Noise::full &&
                passes_window(graph_, node, i)) {
                demands_[id].hands_down = true;
                ++steps_;
                ++uses.with_window;
                uses.depth = std::max(uses.depth, depth);
                widen(id, i);
            }
        }
    }

    /// With only constants to work on, the builder folds the window's ends.
    void widen(NodeId user, std::size_t operand) {
        const Node& node = graph_[user];
        const NodeId other = node.operands[node.operands.size() == 2 ? 1 - operand : operand];
        const auto end = [&](f64 value) {
            return Term(constants_, constants_.number(node.type, value));
        };
        const Window window =
            operand_window(constants_, node.op, operand, graph_[node.operands[operand]].type,
                           {end(demands_[user].low), end(demands_[user].high)},
                           envelope_of(constants_, graph_[other].type, facts_[other].range));
        const f64 low = window.low.constant().value_or(std::numeric_limits<f64>::quiet_NaN());
        const f64 high = window.high.constant().value_or(std::numeric_limits<f64>::quiet_NaN());
        Demand& demand = demands_[node.operands[operand]];
        demand.low = std::isnan(low) ? low : std::min(demand.low, low);
        demand.high = std::isnan(high) ? high : std::max(demand.high, high);
    }

    const Graph& graph_;
    std::span<const NodeFacts> facts_;
    std::vector<f64> shares_;
    std::vector<Demand> demands_;
    std::vector<Uses> uses_;
    GraphBuilder constants_;
    int steps_ = 0;
};

}  // namespace

bool is_question(const Graph& graph, std::span<const NodeFacts> facts, NodeId id) {
    const Node& node = graph[id];
    const auto is_uniform = [&](NodeId operand) { return !graph.dependence[operand].position; };
    return (is_comparison(node.op) ||
            (is_min_or_max(node.op) && std::ranges::any_of(node.operands, is_uniform))) &&
           is_float(graph[node.operands[0]].type) && facts[id].noise != Noise::none &&
           !graph.dependence[id].is_in_a_region();
}

std::vector<Demand> find_demands(const Fields& fields, std::span<const NodeFacts> facts) {
    return DemandFinder(fields, facts).run();
}

}  // namespace noisec
