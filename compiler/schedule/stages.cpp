#include "compiler/schedule/stages.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <set>
#include <span>
#include <unordered_set>
#include <utility>

namespace noisec::loops {
namespace {

using Store = Sweep::Store;

// LLVM's time grows with the square of a loop's length and of a routine's arguments.
constexpr std::size_t max_sweep_steps = 256;
constexpr std::size_t max_sweep_stores = 32;
constexpr std::size_t max_sweep_arguments = 96;

std::vector<StepId> inputs_of(const Plan& plan, const Sweep& sweep) {
    std::vector<StepId> inputs;
    std::unordered_set<StepId> known(sweep.steps.begin(), sweep.steps.end());
    const auto note = [&](StepId id) {
        if (plan.steps[id].op != Op::constant && known.insert(id).second) {
            inputs.push_back(id);
        }
    };
    for (const StepId id : sweep.steps) {
        std::ranges::for_each(plan.steps[id].operands, note);
    }
    for (const Store& store : sweep.stores) {
        note(store.step);
    }
    return inputs;
}

/// Pointwise steps that wait for the next sweep.
class PendingSteps {
public:
    void add(const Schedule& schedule, StepId id) {
        const Plan& plan = *schedule.plan;
        for (const StepId operand : plan.steps[id].operands) {
            // Steps with other axes go to a sweep of their own, and so pass through a buffer.
            const bool is_in_registers = schedule.axes_of(operand) == schedule.axes_of(id) &&
                                         std::ranges::binary_search(steps_, operand);
            if (plan.steps[operand].op != Op::constant && !is_in_registers) {
                inputs_.insert(operand);
            }
        }
        steps_.push_back(id);
        last_uses_.insert(plan.steps[id].last_use);
        last_uses_.erase(last_uses_.begin(), last_uses_.upper_bound(id));
    }

    [[nodiscard]] bool is_full() const {
        return steps_.size() >= max_sweep_steps ||
               inputs_.size() + last_uses_.size() >= max_sweep_arguments;
    }

    [[nodiscard]] std::vector<StepId> take() { return std::exchange(*this, {}).steps_; }

private:
    std::vector<StepId> steps_;
    std::set<StepId> inputs_;
    /// Of the steps that would have to be stored if the sweep ended here.
    std::multiset<StepId> last_uses_;
};

class StageCutter {
public:
    explicit StageCutter(Schedule& schedule)
        : schedule_(schedule), plan_(*schedule.plan), stages_(&schedule.stages) {}

    void run() {
        schedule_.buffer_of.resize(plan_.steps.size());
        for (StepId id = 0; id < plan_.steps.size(); ++id) {
            if (is_reduction(plan_.steps[id].op)) {
                reductions_[plan_.steps[id].operands[0]].push_back(id);
            }
        }
        std::vector<Store> outputs;
        outputs.reserve(plan_.outputs.size());
        for (const StepId step : plan_.outputs) {
            outputs.push_back(
                {step, static_cast<std::uint32_t>(outputs.size()), Store::Kind::output});
        }
        if (outputs.size() > max_sweep_stores) {
            std::ranges::stable_sort(outputs, {}, &Store::step);
        }

        // Each group is written once it is computed, so that its buffers can serve the next.
        StepId next = 0;
        for (std::span rest(outputs); !rest.empty();) {
            const auto group = rest.first(std::min(rest.size(), max_sweep_stores));
            rest = rest.subspan(group.size());
            next = add_steps(next, rest.empty() ? static_cast<StepId>(plan_.steps.size())
                                                : group.back().step + 1);
            enter_guard(always);
            flush(schedule_.all_axes(), group);
        }
    }

private:
    [[nodiscard]] Axes axes_of(StepId id) const { return schedule_.axes_of(id); }

    template <class Work>
    void add(Work work, GuardId guard) {
        Stage& stage = stages_->emplace_back();
        stage.work = std::move(work);
        stage.guard = guard == loop_guard_ ? always : guard;
    }

    void add_sweep(Sweep sweep, GuardId guard) {
        sweep.inputs = inputs_of(plan_, sweep);
        add(std::move(sweep), guard);
    }

    BufferId give_buffer(StepId id) {
        return schedule_.buffer_of[id].emplace(
            schedule_.add_buffer(plan_.steps[id].type, axes_of(id)));
    }

    void enter_guard(GuardId guard) {
        if (guard != pending_guard_) {
            flush();
            pending_guard_ = guard;
        }
    }

    /// Turns the pending steps into a sweep for each set of axes. That for `axes` makes `stores`.
    void flush(Axes axes = 0, std::span<const Store> stores = {}) {
        // In this order, each set of axes comes after its subsets.
        std::map<Axes, Sweep> sweeps;
        for (const StepId id : pending_.take()) {
            sweeps[axes_of(id)].steps.push_back(id);
        }
        if (!stores.empty()) {
            sweeps[axes].stores.assign(stores.begin(), stores.end());
        }
        for (auto& [own_axes, sweep] : sweeps) {
            sweep.axes = own_axes;
            add_sweep(std::move(sweep), pending_guard_);
        }
    }

    /// As `flush`, for any number of stores to a loop's buffers.
    void flush_in_groups(Axes axes, std::span<const Store> stores) {
        // One group must not overwrite what the steps of a later one read.
        if (stores.size() > max_sweep_stores) {
            flush();
        }
        for (; stores.size() > max_sweep_stores; stores = stores.subspan(max_sweep_stores)) {
            flush(axes, stores.first(max_sweep_stores));
        }
        flush(axes, stores);
    }

    /// Uniform choices that each feed only the next, as among biomes, share the guard and so the
    /// sweep of the last. Apart, each would copy the chosen side once more.
    [[nodiscard]] StepId end_of_choices(StepId id) {
        const auto is_choice = [this](StepId own) {
            const Step& step = plan_.steps[own];
            return step.op == Op::select && axes_of(step.operands[0]) == 0;
        };
        StepId& last = last_choice_ = std::max(last_choice_, id);
        while (is_choice(last) && last + 1 < plan_.steps.size() &&
               plan_.steps[last].last_use == last + 1 && is_choice(last + 1)) {
            ++last;
        }
        return last;
    }

    /// Returns the next step, which is past `end` if a loop reaches beyond it.
    StepId add_steps(StepId first, StepId end) {
        StepId id = first;
        for (; id < end; ++id) {
            const Step& step = plan_.steps[id];
            if (step.op == Op::carried) {
                id = add_loop(id);
            } else if (step.op == Op::source) {
                add_source(id);
            } else if (step.op == Op::nested) {
                add_nest(id);
            } else if (is_reduction(step.op) && axes_of(step.operands[0]) != 0) {
                add_reduction(id);
            } else if (axes_of(id) == 0) {
                add(Uniform{id}, always);
            } else if (step.op != Op::result && step.op != Op::coordinate &&
                       step.op != Op::captured) {
                enter_guard(plan_.steps[end_of_choices(id)].guard);
                if (pending_.is_full()) {
                    flush();
                }
                pending_.add(schedule_, id);
            }
        }
        return id;
    }

    /// The least and the greatest of one value are found in one sweep.
    void add_reduction(StepId id) {
        const Step& step = plan_.steps[id];
        if (!schedule_.buffer_of[id]) {
            std::vector<Store> stores;
            for (const StepId own : reductions_.at(step.operands[0])) {
                const Step& other = plan_.steps[own];
                if (other.guard == step.guard && other.region == step.region) {
                    stores.push_back({step.operands[0], give_buffer(own),
                                      other.op == Op::any     ? Store::Kind::any
                                      : other.op == Op::least ? Store::Kind::least
                                                              : Store::Kind::greatest});
                }
            }
            enter_guard(step.guard);
            flush(axes_of(step.operands[0]), stores);
        }
        add(Uniform{id}, always);
    }

    [[nodiscard]] bool runs_only_if(StepId id, StepId condition) const {
        return std::ranges::all_of(
            plan_.guards[plan_.steps[id].guard].cases, [&](const Guard::Case& own) {
                return std::ranges::count(own, Condition{condition, true}) > 0;
            });
    }

    /// Whether the body of a loop ends by choosing, for the whole tile, between a new value and the
    /// one that it carries. The new one can then be stored under its own guard, with no choice.
    [[nodiscard]] bool keeps_or_updates(const PlanRegion& loop, const Store& update) const {
        const Step& choice = plan_.steps[update.step];
        const auto is_uniform = [&](const Step& step) {
            return step.axes == 0 && !is_reduction(step.op);
        };
        return choice.op == Op::select && update.step > loop.entry &&
               axes_of(choice.operands[0]) == 0 &&
               schedule_.buffer_of[choice.operands[2]] == update.target &&
               choice.operands[1] > loop.entry &&
               runs_only_if(choice.operands[1], choice.operands[0]) &&
               std::all_of(plan_.steps.begin() + update.step + 1, plan_.steps.begin() + loop.exit,
                           is_uniform);
    }

    /// The last test that guards a source has, for each sample, whether that needs the source.
    [[nodiscard]] std::optional<StepId> mask_of(StepId source) const {
        for (const Condition& condition :
             std::views::reverse(plan_.guards[plan_.steps[source].guard].cases.at(0))) {
            const Step& test = plan_.steps[condition.step];
            if (test.op == Op::any && runs_only_if(source, condition.step) &&
                axes_of(test.operands[0]) == axes_of(source) &&
                is_pointwise(plan_.steps[test.operands[0]].op)) {
                return test.operands[0];
            }
        }
        return std::nullopt;
    }

    /// Returns the loop's last step.
    StepId add_loop(StepId first) {
        const PlanRegion& region = plan_.region_of(first);
        const StepId index = region.entry;
        const StepId last = region.exit;
        const GuardId guard = plan_.steps[index].guard;

        Loop loop{index, region.count, {}, {}};
        std::vector<Store> starts;
        std::vector<Store> updates;
        for (const PlanRegion::Carried& carried : region.carried) {
            const Loop::Variable value{carried.value, carried.initial, carried.next};
            if (axes_of(value.carried) == 0) {
                loop.variables.push_back(value);
                continue;
            }
            starts.push_back({value.initial, give_buffer(value.carried)});
            if (value.next != value.carried) {
                updates.push_back({value.next, starts.back().target});
            }
        }
        enter_guard(guard);
        flush_in_groups(axes_of(last), starts);

        Stages* const outer_stages = std::exchange(stages_, &loop.body);
        const GuardId outer_guard = std::exchange(loop_guard_, guard);
        if (updates.size() == 1 && keeps_or_updates(region, updates[0])) {
            const StepId choice =
                std::exchange(updates[0].step, plan_.steps[updates[0].step].operands[1]);
            add_steps(index + 1, choice);
            enter_guard(plan_.steps[updates[0].step].guard);
            flush(axes_of(last), std::exchange(updates, {}));
            add_steps(choice + 1, last);
        } else {
            add_steps(index + 1, last);
        }
        enter_guard(guard);
        flush_in_groups(axes_of(last), updates);
        stages_ = outer_stages;
        loop_guard_ = outer_guard;
        add(std::move(loop), guard);
        return last;
    }

    /// Whether each axis of the source follows at most one of the tile's, in the same order. A
    /// fourth must be uniform.
    [[nodiscard]] bool has_separable_positions(const Step& source, std::size_t dims) const {
        Axes before = 0;
        for (std::size_t axis = 0; axis < dims; ++axis) {
            const Axes own = axes_of(source.operands[axis]);
            if (own == 0 ? axis == 0
                         : !std::has_single_bit(own) || own <= before || axis >= max_grid_dims) {
                return false;
            }
            before = std::max(before, own);
        }
        return schedule_.layout == Layout::grid;
    }

    /// Whether the first and the third axis of the source follow one of the tile's, and the second
    /// at most a
    /// later one.
    [[nodiscard]] bool has_packed_positions(const Step& source, std::size_t dims) const {
        const Axes columns = axes_of(source.operands[0]);
        const Axes rows = axes_of(source.operands[1]);
        return plan_.shape.is_packed() && dims == 3 && columns == 1 &&
               axes_of(source.operands[2]) == columns && (rows & columns) == 0;
    }

    void add_nest(StepId id) {
        const Step& step = plan_.steps[id];
        enter_guard(step.guard);
        flush();
        Nest nest{id};
        for (std::size_t i = 0; i < step.operands.size(); ++i) {
            if (const Axes read = schedule_.axes_read(nest, i);
                read != 0 && read != axes_of(step.operands[i])) {
                nest.operand_copies[i] =
                    schedule_.add_buffer(plan_.steps[step.operands[i]].type, read);
                add_sweep({.axes = read, .stores = {{step.operands[i], nest.operand_copies[i]}}},
                          step.guard);
            }
        }
        for (const StepId result : schedule_.results_of(id)) {
            give_buffer(result);
        }
        add(std::move(nest), step.guard);
    }

    void add_source(StepId id) {
        const Step& step = plan_.steps[id];
        const SourceSpec spec = SourceSpec::unpack(step.immediate);
        enter_guard(step.guard);
        flush();

        Source source{id};
        if (axes_of(id) != 0) {
            source.is_packed = has_packed_positions(step, spec.dims);
            source.traversal = choose_traversal(
                spec, source.is_packed || has_separable_positions(step, spec.dims));
            // Culling needs positions that never turn back.
            if (source.is_packed && source.traversal == Traversal::culled_points) {
                source.traversal = traversal_without_culling(spec);
            }
            copy_positions(source, spec.dims);
            // In 2D, passing over a block saves too little to pay for the code that does it.
            source.mask =
                takes_mask(source.traversal) && spec.dims > 2 ? mask_of(id) : std::nullopt;
            if (source.mask) {
                schedule_.masked_specs->insert(step.immediate);
            }
        }
        for (const StepId result : schedule_.results_of(source)) {
            give_buffer(result);
        }
        add(std::move(source), step.guard);
    }

    /// A separable traversal needs a uniform coordinate as a list of one. The others need every
    /// coordinate for every sample.
    void copy_positions(Source& source, std::size_t dims) {
        const Step& step = plan_.steps[source.step];
        Sweep broadcast{axes_of(source.step)};
        for (std::size_t axis = 0; axis < dims; ++axis) {
            const Axes own = axes_of(step.operands[axis]);
            if (is_separable(source.traversal) && own == 0) {
                source.position_copies[axis] = schedule_.add_buffer(Type::f64, 0);
            } else if (!is_separable(source.traversal) && own != broadcast.axes) {
                source.position_copies[axis] = schedule_.add_buffer(Type::f64, broadcast.axes);
                broadcast.stores.push_back({step.operands[axis], source.position_copies[axis]});
            }
        }
        if (!broadcast.stores.empty()) {
            add_sweep(std::move(broadcast), step.guard);
        }
    }

    Schedule& schedule_;
    const Plan& plan_;
    /// The list that is being added to.
    Stages* stages_;
    /// The guard that is known to hold in that list.
    GuardId loop_guard_ = always;
    PendingSteps pending_;
    GuardId pending_guard_ = always;
    StepId last_choice_ = 0;
    /// By their operand.
    std::map<StepId, std::vector<StepId>> reductions_;
};

}  // namespace

void cut_into_stages(Schedule& schedule) {
    StageCutter(schedule).run();
}

void store_what_crosses_stages(Schedule& schedule) {
    const Plan& plan = *schedule.plan;
    std::vector<bool> is_read_later(plan.steps.size());
    const auto mark = [&](const std::vector<StepId>& steps) {
        for (const StepId id : steps) {
            is_read_later[id] = true;
        }
    };
    for_each_stage(schedule.stages, [&](const Stage& stage) {
        if (const auto* const sweep = std::get_if<Sweep>(&stage.work)) {
            mark(sweep->inputs);
        } else if (const auto* const source = std::get_if<Source>(&stage.work)) {
            mark(plan.steps[source->step].operands);
            if (source->mask) {
                mark({*source->mask});
            }
        } else if (const auto* const nest = std::get_if<Nest>(&stage.work)) {
            mark(plan.steps[nest->step].operands);
        }
    });
    for_each_stage(schedule.stages, [&](Stage& stage) {
        auto* const sweep = std::get_if<Sweep>(&stage.work);
        if (sweep == nullptr) {
            return;
        }
        for (const StepId id : sweep->steps) {
            if (is_read_later[id]) {
                schedule.buffer_of[id] = schedule.add_buffer(plan.steps[id].type, sweep->axes);
                sweep->stores.push_back({id, *schedule.buffer_of[id]});
            }
        }
    });
}

}  // namespace noisec::loops
