#include <array>
#include <ranges>
#include <utility>

#include "runtime/graph/regions.hpp"
#include "runtime/graph/walk.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec {
namespace {

constexpr StepId unplaced = std::numeric_limits<StepId>::max();

class Placer {
public:
    Placer(const Graph& graph, Plan& plan)
        : graph_(graph), plan_(plan), regions_(graph), step_of_(graph.nodes.size(), unplaced) {}

    /// Places a node after all that it needs. Only regions recurse, so a long chain is no risk.
    StepId place(NodeId root) {
        visit_after_needs(
            root, [&](NodeId id) { return step_of_[id] != unplaced; },
            [&](NodeId id) -> decltype(auto) { return regions_.needs(id); },
            [&](NodeId id) { remember(id, emit(graph_[id])); });
        return step_of_[root];
    }

private:
    void remember(NodeId id, StepId step) {
        step_of_[id] = step;
        placed_.push_back(id);
        plan_.origins.emplace_back(id, step);
    }

    StepId push(const Node& node) {
        Step step{node.op, node.type, node.immediate, node.operands};
        for (StepId& operand : step.operands) {
            operand = step_of_[operand];
        }
        return push(std::move(step));
    }

    StepId push(Step step) {
        step.region = open_region_;
        plan_.steps.push_back(std::move(step));
        return static_cast<StepId>(plan_.steps.size() - 1);
    }

    /// A loop or source stands for the step of its first value, which its others follow.
    StepId emit(const Node& node) {
        switch (node.op) {
            case Op::result:
                return step_of_[node.operands[0]] + static_cast<StepId>(node.immediate);
            case Op::index: return index_steps_.at(node.immediate);
            case Op::loop: return emit_loop(node);
            case Op::nested:
            case Op::source: {
                const StepId source = push(node);
                for (Bits i = 0; i < result_count(node.op, node.immediate); ++i) {
                    push(Step{Op::result, node.type, i, {source}});
                }
                return source + 1;
            }
            default: return push(node);
        }
    }

    /// All that the loop captures has been placed, so only its body is left to place.
    StepId emit_loop(const Node& node) {
        const LoopOperands loop(node);
        const std::size_t outer_placed = placed_.size();
        PlanRegion region{.kind = node.op,
                          .parent = open_region_,
                          .first = static_cast<StepId>(plan_.steps.size()),
                          .count = step_of_[loop.count()]};
        open_region_ = static_cast<RegionId>(plan_.regions.size());
        plan_.regions.emplace_back();

        for (std::size_t slot = 0; slot < loop.slots(); ++slot) {
            remember(loop.carried(slot), push(graph_[loop.carried(slot)]));
        }
        region.entry = push(Step{Op::index, Type::i32, node.immediate, {region.count}});
        index_steps_.at(node.immediate) = region.entry;

        Step end{Op::loop, node.type, node.immediate};
        for (std::size_t slot = 0; slot < loop.slots(); ++slot) {
            const StepId value = step_of_[loop.carried(slot)];
            const StepId next = place(loop.next(slot));
            region.carried.push_back({value, plan_.steps[value].operands[0], next});
            end.operands.insert(end.operands.end(), {value, next});
        }
        region.exit = push(std::move(end));

        // Another loop of this level may share nodes of the body, but not their values.
        for (; placed_.size() > outer_placed; placed_.pop_back()) {
            step_of_[placed_.back()] = unplaced;
        }
        const RegionId own = std::exchange(open_region_, region.parent);
        plan_.regions[own] = std::move(region);
        return plan_.regions[own].first;
    }

    const Graph& graph_;
    Plan& plan_;
    Regions regions_;
    std::vector<StepId> step_of_;
    std::vector<NodeId> placed_;
    std::array<StepId, max_loop_depth> index_steps_{};
    RegionId open_region_ = no_region;
};

}  // namespace

Plan order_steps(const Fields& fields, const TileShape& shape) {
    const Graph& graph = fields.graph;
    Plan plan;
    plan.shape = shape;
    plan.tables = graph.tables;

    Placer placer(graph, plan);
    const std::vector<bool> needed = graph.reachable(fields.roots);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Dependence& on = graph.dependence[id];
        if (needed[id] && !on.position && !on.is_in_a_region()) {
            placer.place(id);
        }
    }
    plan.first_positional = static_cast<StepId>(plan.steps.size());
    for (const NodeId root : fields.roots) {
        plan.outputs.push_back(placer.place(root));
    }
    return plan;
}

}  // namespace noisec
