#include "compiler/schedule/fusion.hpp"

#include <algorithm>
#include <utility>

#include "runtime/ranges/analysis.hpp"

namespace noisec::loops {
namespace {

class Fuser {
public:
    Fuser(Schedule& schedule, std::size_t max_steps)
        : schedule_(schedule), max_steps_(max_steps), readers_(schedule.buffers.size()) {
        for_each_stage(schedule.stages, [&](const Stage& stage) {
            for (const BufferId buffer : schedule.reads(stage)) {
                ++readers_[buffer];
            }
        });
    }

    void fuse_in(Stages& stages) {
        Stages kept;
        // The last stage in `kept` that is not uniform.
        std::optional<std::size_t> producer;
        for (Stage& stage : stages) {
            if (auto* const loop = std::get_if<Loop>(&stage.work)) {
                fuse_in(loop->body);
            }
            if (producer && can_fuse(kept[*producer], stage) && pays(kept[*producer], stage)) {
                // The source moves down, since the sweep may need the uniform stages between them.
                stage.work = fused(std::get<Source>(std::move(kept[*producer].work)),
                                   std::get<Sweep>(std::move(stage.work)));
                kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(*producer));
            }
            if (!std::holds_alternative<Uniform>(stage.work)) {
                producer = kept.size();
            }
            kept.push_back(std::move(stage));
        }
        stages = std::move(kept);
    }

private:
    [[nodiscard]] bool can_fuse(const Stage& producer, const Stage& consumer) const {
        const auto* const source = std::get_if<Source>(&producer.work);
        const auto* const sweep = std::get_if<Sweep>(&consumer.work);
        if (source == nullptr || source->fused || source->traversal == Traversal::single ||
            sweep == nullptr || producer.guard != consumer.guard ||
            schedule_.axes_of(source->step) != sweep->axes) {
            return false;
        }
        const auto has_same_layout = [&](StepId input) {
            // A coordinate is the host's, and not in a buffer.
            const Axes axes = schedule_.axes_of(input);
            return axes == 0 || (axes == sweep->axes && schedule_.buffer_of[input]);
        };
        const auto feeds_only_the_sweep = [&](StepId result) {
            return readers_[*schedule_.buffer_of[result]] ==
                   std::ranges::count(sweep->inputs, result);
        };
        // A traversal may still read positions after it has stored its first results.
        const std::vector<BufferId> positions = schedule_.reads(producer);
        const auto is_safe = [&](const Sweep::Store& store) {
            return store.kind == Sweep::Store::Kind::buffer &&
                   std::ranges::count(positions, store.target) == 0;
        };
        const auto reads_pixels = [&](StepId id) {
            return schedule_.plan->steps[id].op == Op::pixel;
        };
        return std::ranges::none_of(sweep->steps, reads_pixels) &&
               std::ranges::all_of(sweep->inputs, has_same_layout) &&
               std::ranges::all_of(schedule_.results_of(*source), feeds_only_the_sweep) &&
               std::ranges::all_of(sweep->stores, is_safe);
    }

    [[nodiscard]] bool pays(const Stage& producer, const Stage& consumer) const {
        const std::vector<BufferId> read = schedule_.reads(consumer);
        const auto is_read = [&](BufferId buffer) { return std::ranges::count(read, buffer) > 0; };
        const std::size_t results = schedule_.writes(producer).size();
        return std::get<Sweep>(consumer.work).steps.size() <= max_steps_ * results &&
               std::ranges::all_of(schedule_.writes(consumer), is_read);
    }

    Source fused(Source source, Sweep sweep) {
        for (const StepId result : schedule_.results_of(source)) {
            schedule_.buffer_of[result].reset();
            std::erase(sweep.inputs, result);
        }
        source.fused = std::move(sweep);
        return source;
    }

    Schedule& schedule_;
    std::size_t max_steps_;
    /// By buffer, how often a stage reads it.
    std::vector<std::ptrdiff_t> readers_;
};

/// Whether each axis of the grid is that axis of a separable source.
bool follows_the_grid(const Schedule& schedule, const Step& source) {
    const int dims = schedule.plan->shape.dims;
    const int own = SourceSpec::unpack(source.immediate).dims;
    return own == dims ||
           (own > dims && schedule.axes_of(source.operands[static_cast<std::size_t>(dims) - 1]) ==
                              1 << (dims - 1));
}

bool output_may_be_nan(const Plan& plan) {
    return bound_outputs(plan, {}, {})[0].may_be_nan;
}

}  // namespace

void fuse_sweeps_into_sources(Schedule& schedule, std::size_t max_steps) {
    Fuser(schedule, max_steps).fuse_in(schedule.stages);
}

void write_output_from_source(Schedule& schedule) {
    const Plan& plan = *schedule.plan;
    Stages& stages = schedule.stages;
    if (plan.outputs.size() != 1 || stages.size() < 2) {
        return;
    }
    auto& copy = std::get<Sweep>(stages.back().work);
    Stage* producer = &stages[stages.size() - 2];
    if (auto* const loop = std::get_if<Loop>(&producer->work);
        loop != nullptr && !loop->body.empty()) {
        producer = &loop->body.back();
    }
    auto* const source = std::get_if<Source>(&producer->work);
    if (source == nullptr || !copy.steps.empty() ||
        schedule.writes(*producer) != schedule.reads(stages.back())) {
        return;
    }
    // The source's own axes must be the grid's, and it does not make NaNs canonical.
    if (is_separable(source->traversal) && schedule.axes_of(source->step) == schedule.all_axes() &&
        follows_the_grid(schedule, plan.steps[source->step]) && !output_may_be_nan(plan)) {
        source->writes_output = true;
        copy.is_fallback = true;
    }
}

}  // namespace noisec::loops
