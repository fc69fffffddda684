#include "runtime/plan/plan.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "runtime/graph/loop_bodies.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {
namespace {

constexpr StepId unplaced = std::numeric_limits<StepId>::max();

class Placer {
public:
    Placer(const Graph& graph, Plan& plan)
        : graph_(graph), plan_(plan), bodies_(graph), step_of_(graph.nodes.size(), unplaced) {}

    /// Places a node after all that it needs. Only loops recurse, so a long chain is no risk.
    StepId place(NodeId root) {
        std::vector<std::pair<NodeId, bool>> stack{{root, false}};
        while (!stack.empty()) {
            const auto [id, is_ready] = stack.back();
            stack.pop_back();
            if (step_of_[id] != unplaced) {
                continue;
            }
            if (is_ready) {
                remember(id, emit(graph_[id]));
                continue;
            }
            stack.emplace_back(id, true);
            for (const NodeId need : std::views::reverse(bodies_.needs(id))) {
                stack.emplace_back(need, false);
            }
        }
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
            case Op::source: {
                const StepId source = push(node);
                for (Bits i = 0; i < SourceSpec::unpack(node.immediate).result_count(); ++i) {
                    push(Step{Op::result, node.type, i, {source}});
                }
                return source + 1;
            }
            default: return push(node);
        }
    }

    StepId emit_loop(const Node& loop) {
        const std::size_t outer_placed = placed_.size();
        const auto first = static_cast<StepId>(plan_.steps.size());
        for (std::size_t i = 1; i < loop.operands.size(); i += 2) {
            remember(loop.operands[i], push(graph_[loop.operands[i]]));
        }
        const StepId begin =
            push(Step{Op::index, Type::i32, loop.immediate, {step_of_[loop.operands[0]]}});
        index_steps_.at(loop.immediate) = begin;

        Step end{Op::loop, loop.type, loop.immediate};
        for (std::size_t i = 1; i < loop.operands.size(); ++i) {
            end.operands.push_back(place(loop.operands[i]));
        }
        end.partner = begin;
        const StepId last = push(std::move(end));
        plan_.steps[begin].partner = last;

        // Another loop of this level may share nodes of the body, but not their values.
        for (; placed_.size() > outer_placed; placed_.pop_back()) {
            step_of_[placed_.back()] = unplaced;
        }
        return first;
    }

    const Graph& graph_;
    Plan& plan_;
    LoopBodies bodies_;
    std::vector<StepId> step_of_;
    std::vector<NodeId> placed_;
    std::array<StepId, max_loop_depth> index_steps_{};
};

/// Returns whether a carried value changed, which calls for another pass. All those of a loop that
/// vary get the same axes, so that a back end can update them in one sweep.
bool spread_axes(Plan& plan) {
    bool changed = false;
    for (Step& step : plan.steps) {
        step.axes |= step.op == Op::coordinate ? static_cast<Axes>(1U << step.immediate) : Axes{0};
        for (const StepId operand : step.operands) {
            step.axes |= step.op == Op::any ? Axes{0} : plan.steps[operand].axes;
        }
        for (std::size_t i = 0; step.op == Op::loop && i < step.operands.size(); i += 2) {
            Step& carried = plan.steps[step.operands[i]];
            if ((carried.axes | plan.steps[step.operands[i + 1]].axes) != 0) {
                changed |= std::exchange(carried.axes, step.axes) != step.axes;
            }
        }
    }
    return changed;
}

void find_last_uses(Plan& plan) {
    std::vector<StepId> open_loops;
    for (StepId id = 0; id < plan.steps.size(); ++id) {
        Step& step = plan.steps[id];
        step.last_use = std::max(step.last_use, id);
        for (const StepId operand : step.operands) {
            // A value from before a loop is needed again in each round.
            const auto loop = std::ranges::upper_bound(open_loops, operand);
            const StepId until = loop == open_loops.end() ? id : plan.steps[*loop].partner;
            plan.steps[operand].last_use = std::max(plan.steps[operand].last_use, until);
        }
        if (step.op == Op::index) {
            open_loops.push_back(id);
        } else if (step.op == Op::loop) {
            open_loops.pop_back();
        }
    }
    for (const StepId output : plan.outputs) {
        plan.steps[output].last_use = static_cast<StepId>(plan.steps.size());
    }
}

std::string describe(const Guard& guard) {
    std::string text;
    for (const Guard::Case& conditions : guard.cases) {
        text += text.empty() ? "  when" : " or";
        for (const Condition& condition : conditions) {
            text.append(condition.value ? " %" : " !%").append(std::to_string(condition.step));
        }
    }
    return text;
}

}  // namespace

Plan make_plan(const Graph& graph, std::span<const NodeId> roots, int dims) {
    Plan plan;
    plan.dims = dims;
    plan.tables = graph.tables;

    Placer placer(graph, plan);
    const std::vector<bool> needed = graph.reachable(roots);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (needed[id] && !graph.dependence[id].position && graph.dependence[id].loops == 0) {
            placer.place(id);
        }
    }
    plan.first_positional = static_cast<StepId>(plan.steps.size());
    for (const NodeId root : roots) {
        plan.outputs.push_back(placer.place(root));
    }

    while (spread_axes(plan)) {
    }
    assign_guards(plan);
    find_last_uses(plan);
    return plan;
}

std::string Plan::to_string() const {
    std::string text;
    std::size_t depth = 0;
    for (StepId id = 0; id < steps.size(); ++id) {
        const Step& step = steps[id];
        depth -= step.op == Op::loop ? 1 : 0;
        text.append(2 * depth, ' ').append("%").append(std::to_string(id)).append(": ");
        text.append(noisec::to_string(step.type));
        for (unsigned axis = 0; axis < 3; ++axis) {
            if ((step.axes >> axis & 1U) != 0) {
                text.append(" ").append(1, static_cast<char>('x' + axis));
            }
        }
        text.append(" = ").append(noisec::to_string(step.op));
        text += describe_immediate(step.op, step.type, step.immediate);
        for (const StepId operand : step.operands) {
            text.append(" %").append(std::to_string(operand));
        }
        text.append(step.guard == always ? "" : describe(guards[step.guard])).append("\n");
        depth += step.op == Op::index ? 1 : 0;
    }
    for (const StepId output : outputs) {
        text.append("output %").append(std::to_string(output)).append("\n");
    }
    return text;
}

}  // namespace noisec
