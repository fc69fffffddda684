#include "compiler/schedule/schedule.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/schedule/buffers.hpp"
#include "compiler/schedule/fusion.hpp"
#include "compiler/schedule/sharing.hpp"
#include "compiler/schedule/stages.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/plan/nested.hpp"

namespace noisec::loops {
namespace {

Axes as_laid_out(Axes axes, Layout layout) {
    if (layout == Layout::grid) {
        return axes;
    }
    return layout == Layout::points && axes != 0 ? 1 : 0;
}

/// The stage's own sweep, or the one that is fused into it.
const Sweep* sweep_in(const Stage& stage) {
    const auto* const source = std::get_if<Source>(&stage.work);
    return source != nullptr && source->fused ? &*source->fused : std::get_if<Sweep>(&stage.work);
}

std::optional<StepId> step_with_results(const Stage& stage) {
    if (const auto* const source = std::get_if<Source>(&stage.work)) {
        return source->step;
    }
    const auto* const nest = std::get_if<Nest>(&stage.work);
    return nest != nullptr ? std::optional(nest->step) : std::nullopt;
}

Schedule schedule_within(const Plan& plan, Layout layout, const ScheduleOptions& options,
                         std::shared_ptr<std::set<Bits>> masked_specs);

void schedule_bodies(Schedule& schedule, ScheduleOptions options) {
    // A piece is in the cache, and its rows are seldom whole vectors.
    options.writes_outputs_from_sources = false;
    for_each_stage(schedule.stages, [&](Stage& stage) {
        if (auto* const nest = std::get_if<Nest>(&stage.work)) {
            const Plan& body = schedule.plan->nested_at(nest->step).body;
            nest->body = std::make_shared<const Schedule>(
                schedule_within(body, body.shape.is_list() ? Layout::points : Layout::grid, options,
                                schedule.masked_specs));
        }
    });
}

Schedule schedule_within(const Plan& plan, Layout layout, const ScheduleOptions& options,
                         std::shared_ptr<std::set<Bits>> masked_specs) {
    Schedule schedule{.plan = &plan, .layout = layout, .masked_specs = std::move(masked_specs)};
    cut_into_stages(schedule);
    store_what_crosses_stages(schedule);
    fuse_sweeps_into_sources(schedule, options.max_fused_steps);
    // The rows of a packed tile are seldom whole vectors.
    if (options.writes_outputs_from_sources && !plan.shape.is_packed()) {
        write_output_from_source(schedule);
    }
    share_similar_sweeps(schedule);
    schedule_bodies(schedule, options);
    place_buffers(schedule);
    return schedule;
}

}  // namespace

Schedule make_schedule(const Plan& plan, Layout layout, const ScheduleOptions& options) {
    return schedule_within(plan, layout_of_tiles(layout), options,
                           std::make_shared<std::set<Bits>>());
}

Axes Schedule::axes_of(StepId step) const {
    return as_laid_out(plan->steps[step].axes, layout);
}

Axes Schedule::all_axes() const {
    return as_laid_out(plan->shape.axes_of(plan->shape.all_coordinates()), layout);
}

BufferId Schedule::add_buffer(Type type, Axes axes) {
    buffers.push_back({type, axes});
    return static_cast<BufferId>(buffers.size() - 1);
}

Axes Schedule::axes_read(const Nest& nest, std::size_t operand) const {
    return plan->nested_at(nest.step).operand_axes[operand];
}

std::vector<StepId> Schedule::results_of(StepId step) const {
    std::vector<StepId> results(result_count(plan->steps[step].op, plan->steps[step].immediate));
    std::iota(results.begin(), results.end(), step + 1);
    return results;
}

std::vector<BufferId> Schedule::reads(const Stage& stage) const {
    std::vector<BufferId> found;
    const auto note = [&](StepId step) {
        if (axes_of(step) != 0 && buffer_of[step]) {
            found.push_back(*buffer_of[step]);
        }
    };
    if (const auto* const uniform = std::get_if<Uniform>(&stage.work)) {
        if (const std::optional<BufferId> buffer = buffer_of[uniform->step]) {
            found.push_back(*buffer);
        }
    }
    const auto note_operands = [&](StepId step, const std::map<std::size_t, BufferId>& copies) {
        const std::vector<StepId>& operands = plan->steps[step].operands;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            const auto copy = copies.find(i);
            copy != copies.end() ? found.push_back(copy->second) : note(operands[i]);
        }
    };
    if (const auto* const source = std::get_if<Source>(&stage.work)) {
        note_operands(source->step, source->position_copies);
        if (source->mask) {
            note(*source->mask);
        }
    } else if (const auto* const nest = std::get_if<Nest>(&stage.work)) {
        note_operands(nest->step, nest->operand_copies);
    }
    if (const Sweep* const sweep = sweep_in(stage)) {
        std::ranges::for_each(sweep->inputs, note);
    }
    return found;
}

std::vector<BufferId> Schedule::writes(const Stage& stage) const {
    std::vector<BufferId> found;
    if (const Sweep* const sweep = sweep_in(stage)) {
        for (const Sweep::Store& store : sweep->stores) {
            if (store.kind != Sweep::Store::Kind::output) {
                found.push_back(store.target);
            }
        }
    } else if (const std::optional<StepId> step = step_with_results(stage)) {
        for (const StepId result : results_of(*step)) {
            found.push_back(*buffer_of[result]);
        }
    }
    return found;
}

}  // namespace noisec::loops
