#include "runtime/ranges/node_facts.hpp"

#include "runtime/ranges/analysis.hpp"

namespace noisec {

std::vector<NodeFacts> node_facts(const Graph& graph, const Plan& plan,
                                  std::span<const Interval> inputs) {
    const std::vector<Interval> bounds =
        bound_steps(plan, {}, inputs, SourceValues::its_own_or_zero);
    std::vector<NodeFacts> facts(graph.nodes.size());
    std::vector<std::optional<Interval>> hulls(graph.nodes.size());
    for (const auto& [node, step] : plan.origins) {
        const std::optional<Interval> before = hulls[node];
        // A carried step's bounds are those of its last value, which is the loop's result.
        const Interval bound =
            graph[node].op == Op::carried ? Interval::any(graph[node].type) : bounds[step];
        hulls[node] = before ? hull(*before, bound) : bound;
        facts[node].axes |= plan.steps[step].axes;
    }

    const Axes all = plan.shape.axes_of(plan.shape.all_coordinates());
    for (NodeId id = 0; id < facts.size(); ++id) {
        NodeFacts& own = facts[id];
        own.range = hulls[id].value_or(Interval::any(graph[id].type));
        if ((graph[id].op == Op::source || graph[id].op == Op::nested) && own.axes != 0) {
            own.noise = own.axes == all ? Noise::full : Noise::flat;
        }
        for (const NodeId operand : graph[id].operands) {
            own.noise = std::max(own.noise, facts[operand].noise);
        }
    }
    return facts;
}

}  // namespace noisec
