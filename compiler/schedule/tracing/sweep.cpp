#include "compiler/schedule/tracing/sweep.hpp"

#include <algorithm>
#include <map>

#include "compiler/loop_ir/pointwise.hpp"
#include "compiler/schedule/tracing/pixel_reader.hpp"
#include "runtime/math/arithmetic.hpp"
#include "runtime/math/extremes.hpp"

namespace noisec::loops {
namespace {

using Kind = Sweep::Store::Kind;

/// Finds the `any`, the `least` or the `greatest` of a step: first in each lane, then across them.
class Reduction {
public:
    Reduction(Kind kind, Type type)
        : is_least_(kind == Kind::least), type_(type), lanes_(with_own_type([&]<class T>(T) {
              return Tracer::declare<T>(Tracer::constant<T>(start<T>()));
          })) {}

    void add(Id values) const {
        with_own_type([&]<class T>(T) {
            Tracer::write<T>(lanes_, joined(in_lanes<T>(), Traced<T>::from_raw(values)).raw);
            return lanes_;
        });
    }

    /// `target` has room for a vector.
    void finish(Pointer target) const {
        with_own_type([&]<class T>(T) {
            const Array<T> memory{target};
            if constexpr (std::is_same_v<T, bool>) {
                memory.set(0, any(in_lanes<T>()));
            } else {
                memory.set_vector(0, in_lanes<T>());
                auto all = uniform_variable(Traced<T>(start<T>()));
                for_range(0, lane_count(), 1,
                          [&](Int lane) { all.set(joined(all.get(), memory[lane])); });
                memory.set(0, all.get());
            }
            return lanes_;
        });
    }

private:
    template <class Use>
    Id with_own_type(Use use) const {
        return type_ == Type::boolean ? use(bool{}) : type_ == Type::f32 ? use(f32{}) : use(f64{});
    }

    template <class T>
    [[nodiscard]] T start() const {
        if constexpr (std::is_same_v<T, bool>) {
            return false;
        } else {
            return lanes::no_extreme<T>(is_least_);
        }
    }

    template <class T>
    [[nodiscard]] Traced<T> joined(Traced<T> so_far, Traced<T> next) const {
        if constexpr (std::is_same_v<T, bool>) {
            return so_far | next;
        } else {
            return lanes::more_extreme(is_least_, so_far, next);
        }
    }

    template <class T>
    [[nodiscard]] Traced<T> in_lanes() const {
        return Traced<T>::from_raw(Tracer::read<T>(lanes_));
    }

    bool is_least_;
    Type type_;
    /// A variable.
    Id lanes_;
};

/// The sweep's routine. It takes the tile's view, then the inputs, then where each store goes.
class SweepBody {
public:
    SweepBody(const Schedule& schedule, const Sweep& sweep)
        : schedule_(schedule),
          plan_(*schedule.plan),
          sweep_(sweep),
          has_output_(std::ranges::count(sweep.stores, Kind::output, &Sweep::Store::kind) > 0) {}

    [[nodiscard]] std::vector<Recorder::Argument> arguments(
        const TileView& tile, Pointer tile_inputs, std::span<const Id> inputs,
        std::span<const Pointer> targets) const {
        std::vector<Recorder::Argument> all;
        if (is_flat()) {
            all.push_back({tile.extent.count(sweep_.axes).raw, "count"});
        }
        for (std::size_t axis = 0; !is_flat() && axis < tile.extent.size.size(); ++axis) {
            all.push_back({tile.extent.size.at(axis).raw, along("size", axis)});
        }
        if (has_output_) {
            all.push_back({tile.output_strides.row.raw, "row_stride"});
            all.push_back({tile.output_strides.plane.raw, "plane_stride"});
        }
        if (std::ranges::any_of(sweep_.steps,
                                [this](StepId id) { return plan_.steps[id].op == Op::pixel; })) {
            all.push_back({tile_inputs.id, "inputs"});
        }
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            all.push_back({inputs[i], "in_" + std::to_string(i)});
        }
        for (std::size_t i = 0; i < targets.size(); ++i) {
            all.push_back({targets[i].id, "out_" + std::to_string(i)});
        }
        return all;
    }

    void trace(std::span<const Id> arguments) {
        targets_ = arguments.last(sweep_.stores.size());
        sources_ = arguments.first(arguments.size() - targets_.size()).last(sweep_.inputs.size());
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            if (const Kind kind = sweep_.stores[i].kind;
                kind != Kind::buffer && kind != Kind::output) {
                reductions_.try_emplace(i, kind, plan_.steps[sweep_.stores[i].step].type);
            }
        }
        for (const StepId id : sweep_.steps) {
            if (const Step& step = plan_.steps[id]; step.op == Op::pixel) {
                const Pointer inputs{
                    arguments[arguments.size() - targets_.size() - sources_.size() - 1]};
                pixel_readers_.try_emplace(step.immediate, inputs, step.immediate);
            }
        }
        trace_loops(arguments);
        for (const auto& [i, reduction] : reductions_) {
            reduction.finish({targets_[i]});
        }
    }

private:
    void trace_loops(std::span<const Id> arguments) {
        const auto size = [&](std::size_t i) { return Int::from_raw(arguments[i]); };
        if (is_flat()) {
            for_vectors(size(0), [&](Int index) {
                compute(
                    [&]<class T>(Array<T> buffer, Axes /*axes*/) { return buffer.vector(index); });
                for (std::size_t i = 0; i < targets_.size(); ++i) {
                    store(i, 0, index);
                }
            });
            return;
        }
        const Extent extent{{size(0), size(1), size(2)}};
        const std::size_t across = first_axis(sweep_.axes);
        extent.for_each(sweep_.axes, [&](const Indices& at) {
            compute([&]<class T>(Array<T> buffer, Axes axes) {
                const Array<T> row = buffer.from(extent.row(axes, at));
                return has_axis(axes, across) ? row.vector(at.at(across))
                                              : row[at.at(first_axis(axes))];
            });
            for (std::size_t i = 0; i < targets_.size(); ++i) {
                if (sweep_.stores[i].kind == Kind::output) {
                    store_output(i, at[2] * size(4) + at[1] * size(3), at[0], size(0) - at[0]);
                } else {
                    store(i, extent.row(sweep_.axes, at), at.at(across));
                }
            }
        });
    }

    /// Whether all its buffers have one layout, so that a single loop serves.
    [[nodiscard]] bool is_flat() const {
        return !has_output_ && std::ranges::all_of(sweep_.inputs, [this](StepId id) {
            return schedule_.axes_of(id) == 0 || schedule_.axes_of(id) == sweep_.axes;
        });
    }

    template <class Load>
    void compute(Load load) {
        const auto value_of = [&](StepId id) {
            const Step& step = plan_.steps[id];
            if (!values_.contains(id)) {
                const auto input = std::ranges::find(sweep_.inputs, id);
                if (input == sweep_.inputs.end()) {
                    return Tracer::recorder().add(
                        {Code::constant, step.type, Shape::uniform, step.immediate});
                }
                const Id source = sources_[static_cast<std::size_t>(input - sweep_.inputs.begin())];
                const Axes axes = schedule_.axes_of(id);
                values_[id] = axes == 0 ? source : with_type(step.type, [&]<class T>(T) {
                    return load(Array<T>{{source}}, axes).raw;
                });
            }
            return values_[id];
        };
        for (const StepId id : sweep_.steps) {
            const Step& step = plan_.steps[id];
            std::vector<Id> operands(step.operands.size());
            std::ranges::transform(step.operands, operands.begin(), value_of);
            values_[id] = step.op == Op::pixel ? pixel_readers_.at(step.immediate).read(operands)
                                               : trace_pointwise(plan_.tables, step, operands);
        }
        // Everything is read before the first store, since a sweep may overwrite its inputs.
        for (const Sweep::Store& store : sweep_.stores) {
            results_.push_back(value_of(store.step));
        }
    }

    void store(std::size_t i, Int row, Int index) {
        if (const auto reduction = reductions_.find(i); reduction != reductions_.end()) {
            reduction->second.add(results_[i]);
            return;
        }
        with_type(plan_.steps[sweep_.stores[i].step].type, [&]<class T>(T) {
            Array<T>{{targets_[i]}}.from(row).set_vector(index, Traced<T>::from_raw(results_[i]));
        });
    }

    void store_output(std::size_t i, Int row, Int index, Int count) const {
        Recorder& recorder = Tracer::recorder();
        const Id value = recorder.spread(as_output(results_[i]));
        const std::size_t bytes = size_of(recorder[value].type);
        const Pointer to = Pointer{targets_[i]}.plus(row, bytes).plus(index, bytes);
        recorder.add({Code::store_first, Type::i32, Shape::none, 0, {to.id, value, count.raw}});
    }

    const Schedule& schedule_;
    const Plan& plan_;
    const Sweep& sweep_;
    bool has_output_;

    std::span<const Id> sources_;
    std::span<const Id> targets_;
    std::map<StepId, Id> values_;
    std::vector<Id> results_;
    /// By the first input slot of their data.
    std::map<Bits, PixelReader> pixel_readers_;
    /// By store.
    std::map<std::size_t, Reduction> reductions_;
};

}  // namespace

Id as_output(Id value) {
    switch (Tracer::recorder()[value].type) {
        case Type::f32: return lanes::canonical(Real::from_raw(value)).raw;
        case Type::boolean: return lanes::cast<u32>(Bool::from_raw(value)).raw;
        default: return value;
    }
}

void trace_sweep(const Schedule& schedule, const Sweep& sweep, const TileView& tile,
                 Pointer tile_inputs, std::span<const Id> inputs,
                 std::span<const Pointer> targets) {
    SweepBody body(schedule, sweep);
    Tracer::recorder().call("sweep", false, body.arguments(tile, tile_inputs, inputs, targets),
                            [&](std::span<const Id> arguments) { body.trace(arguments); });
}

}  // namespace noisec::loops
