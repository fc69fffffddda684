#include "compiler/schedule/tracing/trace_schedule.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "compiler/loop_ir/pointwise.hpp"
#include "compiler/schedule/tracing/pixel_reader.hpp"
#include "compiler/schedule/tracing/source_call.hpp"
#include "compiler/schedule/tracing/trace_nest.hpp"
#include "runtime/math/arithmetic.hpp"

namespace noisec::loops {
namespace {

using Kind = Sweep::Store::Kind;

/// Records the uniform steps and the loops, and a call for each sweep and source.
class ScheduleTracer {
public:
    ScheduleTracer(const Schedule& schedule, const TracedTile& tile,
                   const TracedSample* sample = nullptr)
        : schedule_(schedule),
          plan_(*schedule.plan),
          recorder_(Recorder::current()),
          tile_(tile),
          sample_(sample),
          values_(plan_.steps.size()),
          pointers_(schedule.buffers.size()) {
        if (schedule.layout != Layout::single) {
            locals_ = tile.locals ? *tile.locals : tile.scratch.plus_bytes(schedule.buffer_bytes);
        }
        for_each_stage(schedule.stages, [&](const Stage& stage) {
            if (const auto* const nest = std::get_if<Nest>(&stage.work)) {
                trace_start_of_tile(schedule, *nest, tile);
            }
        });
        if (std::get<Sweep>(schedule.stages.back().work).is_fallback) {
            is_output_written_.emplace(uniform_variable(Bool(false)));
        }
    }

    void trace(std::span<const Stage> stages) {
        while (!stages.empty()) {
            const Stage& first = stages.front();
            std::size_t length = 1;
            if (const auto* const uniform = std::get_if<Uniform>(&first.work)) {
                values_[uniform->step] = uniform_value(uniform->step);
            } else if (const auto* const loop = std::get_if<Loop>(&first.work)) {
                trace_loop(*loop, first.guard);
            } else {
                while (length < stages.size() && is_call(stages[length]) &&
                       stages[length].guard == first.guard) {
                    ++length;
                }
                trace_calls(stages.first(length));
            }
            stages = stages.subspan(length);
        }
    }

    /// A uniform value, or a pointer to the values of a step that varies.
    [[nodiscard]] Id location(StepId id) const {
        if (schedule_.axes_of(id) == 0) {
            return values_[id];
        }
        const std::optional<BufferId> buffer = schedule_.buffer_of[id];
        const Step& step = plan_.steps[id];
        if (step.op == Op::captured) {
            return captured(step);
        }
        return buffer ? pointers_[*buffer]->id : tile_.coordinates.at(step.immediate).id;
    }

private:
    using Action = std::function<void()>;

    static bool is_call(const Stage& stage) {
        return !std::holds_alternative<Uniform>(stage.work) &&
               !std::holds_alternative<Loop>(stage.work);
    }

    [[nodiscard]] Id captured(const Step& step) const {
        return tile_.captures.at(Capture::unpack(step.immediate).index);
    }

    [[nodiscard]] Id uniform_pixel(const Step& step) const {
        const std::vector<Id> operands = locations(step.operands);
        if (sample_ == nullptr) {
            return PixelReader(tile_.inputs, step.immediate).read(operands);
        }
        const lanes::PixelLayout<Tracer> layout([&](std::size_t slot) {
            return Traced<f64>::from_raw(sample_->inputs.at(step.immediate + slot));
        });
        const auto pixel =
            lanes::array_of<3>([&](auto axis) { return Int::from_raw(operands[axis]); });
        return sample_->read_pixel(step.immediate, layout.clamped(pixel)).raw;
    }

    /// The first use must be outside any guard, so that later stages can see the pointer.
    Pointer pointer_to(BufferId id) {
        if (!pointers_[id]) {
            const Buffer& buffer = schedule_.buffers[id];
            pointers_[id] = sample_ != nullptr ? on_stack(size_of(buffer.type), buffer.type)
                                               : tile_.scratch.plus_bytes(buffer.offset);
        }
        return *pointers_[id];
    }

    void guarded(GuardId guard, FunctionRef<void()> body, FunctionRef<void()> otherwise = {}) {
        if (guard == always) {
            body();
            return;
        }
        when(holds(guard), body, otherwise);
    }

    [[nodiscard]] Bool holds(GuardId guard) const {
        Bool any_case = false;
        for (const Guard::Case& conditions : plan_.guards[guard].cases) {
            Bool all = true;
            for (const Condition& condition : conditions) {
                const Bool value = Bool::from_raw(values_[condition.step]);
                all = all & (condition.value ? value : !value);
            }
            any_case = any_case | all;
        }
        return any_case;
    }

    /// A sweep that chooses among many sides, as among biomes, reads all that were skipped from one
    /// that was not. Their own buffers would push the rest out of the cache.
    [[nodiscard]] std::vector<Id> inputs_of(const Sweep& sweep, GuardId guard) const {
        constexpr std::size_t many = 3;
        std::map<std::pair<Type, Axes>, std::vector<std::size_t>> alike;
        for (std::size_t i = 0; i < sweep.inputs.size(); ++i) {
            const StepId id = sweep.inputs[i];
            const Step& step = plan_.steps[id];
            if (step.guard != always && step.guard != guard && step.region == no_region &&
                schedule_.axes_of(id) != 0 && schedule_.buffer_of[id]) {
                alike[{step.type, schedule_.axes_of(id)}].push_back(i);
            }
        }
        const auto offset_or = [&](std::size_t i, Int other) {
            const StepId id = sweep.inputs[i];
            const Buffer& buffer = schedule_.buffers[schedule_.buffer_of[id].value_or(0)];
            return select(holds(plan_.steps[id].guard), Int(static_cast<i32>(buffer.offset)),
                          other);
        };
        std::vector<Id> inputs = locations(sweep.inputs);
        for (const auto& [layout, sides] : alike) {
            if (sides.size() < many) {
                continue;
            }
            Int computed = 0;
            for (const std::size_t i : sides) {
                computed = offset_or(i, computed);
            }
            for (const std::size_t i : sides) {
                inputs[i] = tile_.scratch.plus(offset_or(i, computed), 1).id;
            }
        }
        return inputs;
    }

    Id uniform_value(StepId id) {
        const Step& step = plan_.steps[id];
        const auto load = [&](Pointer from) {
            return with_type(step.type, [&]<class T>(T) { return Array<T>{from}[0].raw; });
        };
        if (const std::optional<BufferId> buffer = schedule_.buffer_of[id]) {
            return load(pointer_to(*buffer));
        }
        switch (step.op) {
            case Op::constant:
                return recorder_.add({Code::constant, step.type, Shape::uniform, step.immediate});
            case Op::coordinate:
                return sample_ != nullptr ? sample_->coordinates.at(step.immediate)
                                          : load(tile_.coordinates.at(step.immediate));
            case Op::input:
                return sample_ != nullptr
                           ? sample_->inputs.at(step.immediate)
                           : load(tile_.inputs.plus_bytes(step.immediate * sizeof(Bits)));
            case Op::least:
            case Op::greatest:
            case Op::any: return values_[step.operands[0]];
            case Op::captured: return captured(step);
            case Op::pixel: return uniform_pixel(step);
            default: return trace_pointwise(plan_.tables, step, locations(step.operands));
        }
    }

    [[nodiscard]] std::vector<Id> locations(std::span<const StepId> steps) const {
        std::vector<Id> all(steps.size());
        std::ranges::transform(steps, all.begin(), [this](StepId id) { return location(id); });
        return all;
    }

    void trace_loop(const Loop& loop, GuardId guard) {
        std::vector<Id> variables;
        variables.reserve(loop.variables.size());
        for (const Loop::Variable& own : loop.variables) {
            variables.push_back(recorder_.add({Code::variable,
                                               plan_.steps[own.carried].type,
                                               Shape::uniform,
                                               0,
                                               {values_[own.initial]}}));
        }
        const auto read_variables = [&] {
            for (std::size_t i = 0; i < variables.size(); ++i) {
                values_[loop.variables[i].carried] = recorder_.add(
                    {Code::read, recorder_[variables[i]].type, Shape::uniform, 0, {variables[i]}});
            }
        };

        const Int count = Int::from_raw(values_[loop.count]);
        const auto round = [&](Int counter) {
            values_[loop.index] = counter.raw;
            read_variables();
            const auto outer = std::exchange(is_last_round_, counter + 1 == count);
            trace(loop.body);
            is_last_round_ = outer;
            for (std::size_t i = 0; i < variables.size(); ++i) {
                const Id next = values_[loop.variables[i].next];
                recorder_.add({Code::write, Type::i32, Shape::none, 0, {variables[i], next}});
            }
        };
        guarded(guard, [&] { when(count > 0, [&] { for_range(0, count, 1, round); }); });
        read_variables();
    }

    /// Sweeps, sources and drivers that share a guard, which is tested once for all.
    void trace_calls(std::span<const Stage> stages) {
        std::vector<Action> calls;
        std::vector<Pointer> answers;
        for (const Stage& stage : stages) {
            const auto* const sweep = std::get_if<Sweep>(&stage.work);
            const auto* const nest = std::get_if<Nest>(&stage.work);
            calls.push_back(sweep != nullptr  ? prepare(*sweep, stage.guard, answers)
                            : nest != nullptr ? prepare(*nest)
                                              : prepare(std::get<Source>(stage.work)));
        }
        guarded(
            stages.front().guard,
            [&] { std::ranges::for_each(calls, [](const Action& call) { call(); }); },
            [&] {
                // A skipped test answers "no sample", so the stages that it guards are skipped too.
                for (const Pointer answer : answers) {
                    Array<bool>{answer}.set(0, false);
                }
            });
    }

    /// Records the arguments now, and the call when the result is run. Adds the targets of `any`
    /// stores to `answers`.
    Action prepare(const Sweep& sweep, GuardId guard, std::vector<Pointer>& answers) {
        if (sweep.axes == 0) {
            return [this, &sweep] { store_single_outputs(sweep); };
        }
        std::vector<Pointer> targets;
        for (const Sweep::Store& store : sweep.stores) {
            targets.push_back(store.kind == Kind::output ? tile_.outputs[store.target]
                                                         : pointer_to(store.target));
            if (store.kind == Kind::any) {
                answers.push_back(targets.back());
            }
        }
        return [this, &sweep, guard, targets] {
            const auto call = [&] {
                trace_sweep(schedule_, sweep, tile_.view, tile_.inputs, inputs_of(sweep, guard),
                            targets);
            };
            sweep.is_fallback ? when(!is_output_written_->get(), call) : call();
        };
    }

    void store_single_outputs(const Sweep& sweep) const {
        for (const Sweep::Store& store : sweep.stores) {
            if (sample_ == nullptr) {
                recorder_.add({Code::store,
                               Type::i32,
                               Shape::none,
                               0,
                               {tile_.outputs[store.target].id, as_output(values_[store.step])}});
            }
        }
    }

    Action prepare(const Nest& nest) {
        std::vector<Id> operands = locations(plan_.steps[nest.step].operands);
        for (const auto& [operand, buffer] : nest.operand_copies) {
            operands[operand] = pointer_to(buffer).id;
        }
        std::vector<Pointer> results;
        for (const StepId result : schedule_.results_of(nest.step)) {
            results.push_back(pointer_to(*schedule_.buffer_of[result]));
        }
        return [this, &nest, operands, results] {
            TracedTile tile = tile_;
            tile.locals = locals_;
            trace_nest(schedule_, nest, tile, operands, results);
        };
    }

    Action prepare(const Source& source) {
        const Step& step = plan_.steps[source.step];
        SourceCall call{SourceSpec::unpack(step.immediate),
                        source.traversal,
                        size_of_call(source),
                        locations(step.operands),
                        sink_of(source),
                        locals_,
                        tile_.counters,
                        source.is_packed};
        for (const auto& [axis, buffer] : source.position_copies) {
            call.operands[axis] = pointer_to(buffer).id;
        }
        if (schedule_.has_mask(source) && takes_mask(source.traversal)) {
            call.sink.mask = {source.mask.has_value(),
                              source.mask ? Pointer{location(*source.mask)} : locals_};
        }
        return [this, &source, &step, call] {
            for (const auto& [axis, buffer] : source.position_copies) {
                if (is_separable(source.traversal)) {
                    Array<f64>{pointer_to(buffer)}.set_vector(
                        0, Traced<f64>::from_raw(values_[step.operands[axis]]));
                }
            }
            source.writes_output ? trace_final_source(call) : trace_source(call);
        };
    }

    [[nodiscard]] Indices size_of_call(const Source& source) const {
        const Extent& extent = tile_.view.extent;
        const Step& step = plan_.steps[source.step];
        Indices size{1, 1, 1};
        if (is_separable(source.traversal)) {
            for (std::size_t axis = 0; axis < SourceSpec::unpack(step.immediate).dims; ++axis) {
                if (const Axes own = schedule_.axes_of(step.operands[axis]); own != 0) {
                    size.at(axis) = extent.size.at(first_axis(own));
                }
            }
        } else if (const Axes axes = schedule_.axes_of(source.step); axes != 0) {
            size = {extent.width(axes), extent.rows(axes), 1};
        }
        return size;
    }

    Sink sink_of(const Source& source) {
        return {schedule_, source, [this](BufferId buffer) { return pointer_to(buffer); },
                [this](StepId id) { return values_[id]; }};
    }

    /// A source stores whole vectors, so it can write the output only if no row needs padding.
    void trace_final_source(SourceCall call) {
        const Int width = padded(call.size[0]);
        const auto run_to = [&](const Destination& to) {
            call.sink.destination = to;
            trace_source(call);
        };
        is_output_written_->set(is_last_round_.value_or(true) & (width == call.size[0]));
        when(
            is_output_written_->get(),
            [&] {
                tile_.counters.add(Path::direct_output);
                run_to({tile_.outputs[0], tile_.view.output_strides});
            },
            [&] { run_to({call.sink.buffers[0], {width, width * call.size[1]}}); });
    }

    const Schedule& schedule_;
    const Plan& plan_;
    Recorder& recorder_;
    const TracedTile& tile_;
    /// If given, it stands in for the memory of the tile.
    const TracedSample* sample_;
    Pointer locals_;

    /// By step, for those that are uniform.
    std::vector<Id> values_;
    /// By buffer.
    std::vector<std::optional<Pointer>> pointers_;
    /// Of the innermost loop that is being recorded.
    std::optional<Bool> is_last_round_;
    std::optional<lanes::Variable<Tracer, bool>> is_output_written_;
};

}  // namespace

void trace_tile(const Schedule& schedule, const TracedTile& tile) {
    ScheduleTracer(schedule, tile).trace(schedule.stages);
}

std::size_t trace_tile(const Plan& plan, Layout layout, const TracedTile& tile) {
    const Schedule schedule = make_schedule(plan, layout);
    trace_tile(schedule, tile);
    return schedule.buffer_bytes;
}

std::vector<Id> trace_sample(const Plan& plan, const TracedSample& sample) {
    const Schedule schedule = make_schedule(plan, Layout::single);
    const TracedTile none{{}, {{{1, 1, 1}}, {0, 0}}, {}, {}, {}};
    ScheduleTracer tracer(schedule, none, &sample);
    tracer.trace(schedule.stages);
    std::vector<Id> outputs;
    outputs.reserve(plan.outputs.size());
    for (const StepId output : plan.outputs) {
        outputs.push_back(tracer.location(output));
    }
    return outputs;
}

}  // namespace noisec::loops
