#include "runtime/plan/plan.hpp"

#include <algorithm>
#include <utility>

#include "runtime/plan/nested.hpp"

namespace noisec {
namespace {

Axes own_axes(const Plan& plan, const Step& step) {
    switch (step.op) {
        case Op::coordinate: return plan.shape.axes.at(step.immediate);
        case Op::nested: return plan.nested[NestedCall::unpack(step.immediate).index]->axes;
        case Op::captured:
            return Capture::unpack(step.immediate).is_map ? plan.shape.axes_of(x_and_z) : Axes{0};
        default: return 0;
    }
}

/// Returns whether a carried value changed, which calls for another pass. All those of a loop that
/// vary get the same axes, so that a back end can update them in one sweep.
bool spread_axes(Plan& plan) {
    bool changed = false;
    for (Step& step : plan.steps) {
        step.axes |= own_axes(plan, step);
        for (const StepId operand : step.operands) {
            step.axes |=
                is_reduction(step.op) || step.op == Op::nested ? Axes{0} : plan.steps[operand].axes;
        }
        if (step.op != Op::loop) {
            continue;
        }
        for (const PlanRegion::Carried& carried : plan.regions[step.region].carried) {
            Axes& axes = plan.steps[carried.value].axes;
            if ((axes | plan.steps[carried.next].axes) != 0) {
                changed |= std::exchange(axes, step.axes) != step.axes;
            }
        }
    }
    return changed;
}

/// The last step that needs `value` on behalf of `user`. A body that is entered after the value is
/// made needs it again in each round, and so up to its exit.
StepId needed_until(const Plan& plan, StepId value, StepId user) {
    StepId until = user;
    for (RegionId id = plan.steps[user].region; id != no_region; id = plan.regions[id].parent) {
        const PlanRegion& region = plan.regions[id];
        if (value < region.entry && region.entry < user) {
            until = region.exit;
        }
    }
    return until;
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

std::string describe(std::size_t index, const Nested& nested, Plan::Shows shows) {
    std::string text = "nested[" + std::to_string(index) + "]: ";
    text.append(to_string(nested.op));
    if (!nested.is_group()) {
        text.append("[").append(describe(nested.op, nested.region)).append("]");
    }
    text.append(nested.is_by_boxes ? ", by boxes\n" : ", by lists\n");
    bool starts_line = true;
    for (const char letter : nested.body.to_string(shows)) {
        text.append(std::exchange(starts_line, letter == '\n') ? "  " : "") += letter;
    }
    return text;
}

}  // namespace

void assign_axes(Plan& plan) {
    while (spread_axes(plan)) {
    }
}

void find_last_uses(Plan& plan) {
    for (StepId id = 0; id < plan.steps.size(); ++id) {
        plan.steps[id].last_use = id;
        for (const StepId operand : plan.steps[id].operands) {
            StepId& last_use = plan.steps[operand].last_use;
            last_use = std::max(last_use, needed_until(plan, operand, id));
        }
    }
    for (const StepId output : plan.outputs) {
        plan.steps[output].last_use = static_cast<StepId>(plan.steps.size());
    }
}

const Nested& Plan::nested_at(StepId id) const {
    return *nested[NestedCall::unpack(steps[id].immediate).index];
}

bool Plan::is_shared_by_span(StepId id) const {
    const Nested& own = nested_at(id);
    if (own.op == Op::map) {
        return true;
    }
    return own.op == Op::interpolate && steps[id].region == no_region &&
           std::ranges::all_of(std::span(steps[id].operands).subspan(own.region.dims),
                               [this](StepId operand) { return operand < first_positional; });
}

bool Plan::needs_spans() const {
    return std::ranges::any_of(nested, [](const auto& own) { return own->lasts(); });
}

std::string Plan::to_string(Shows shows) const {
    std::string text;
    std::size_t depth = 0;
    for (StepId id = 0; id < steps.size(); ++id) {
        const Step& step = steps[id];
        const bool is_in_region = step.region != no_region;
        depth -= is_in_region && id == region_of(id).exit ? 1U : 0U;
        text.append(2 * depth, ' ').append("%").append(std::to_string(id)).append(": ");
        text.append(noisec::to_string(step.type));
        for (unsigned axis = 0; axis < max_grid_dims; ++axis) {
            if ((step.axes >> axis & 1U) != 0) {
                text.append(" ").append(axis_name(axis));
            }
        }
        text.append(" = ").append(noisec::to_string(step.op));
        text += describe_immediate(step.op, step.type, step.immediate);
        for (const StepId operand : step.operands) {
            text.append(" %").append(std::to_string(operand));
        }
        text.append(step.guard == always ? "" : describe(guards[step.guard]));
        if (shows == Shows::last_uses) {
            text.append("  until ")
                .append(step.last_use < steps.size()
                            ? std::string("%").append(std::to_string(step.last_use))
                            : "the end");
        }
        text += '\n';
        depth += is_in_region && id == region_of(id).entry ? 1U : 0U;
    }
    for (const StepId output : outputs) {
        text.append("output %").append(std::to_string(output)).append("\n");
    }
    for (std::size_t i = 0; i < nested.size(); ++i) {
        text.append(describe(i, *nested[i], shows));
    }
    return text;
}

}  // namespace noisec
