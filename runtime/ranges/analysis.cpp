#include "runtime/ranges/analysis.hpp"

#include <cmath>

#include "runtime/ranges/region_bounds.hpp"
#include "runtime/ranges/source_bounds.hpp"

namespace noisec {
namespace {

/// Past this many steps, loops are no longer followed round by round.
constexpr std::size_t max_work = 1'000'000;

class Analysis {
public:
    Analysis(const Plan& plan, const std::array<Interval, max_grid_dims>& coordinates,
             std::span<const Interval> inputs, std::size_t& work,
             std::span<const Interval> captures = {})
        : plan_(plan),
          coordinates_(coordinates),
          inputs_(inputs),
          captures_(captures),
          work_(work),
          now_(plan.steps.size()),
          ever_(plan.steps.size()) {}

    std::vector<Interval> run(SourceValues sources = SourceValues::its_own) && {
        sources_ = sources;
        run_steps(0, static_cast<StepId>(plan_.steps.size()));
        for (StepId id = 0; id < now_.size(); ++id) {
            now_[id] = ever_[id].value_or(Interval::any(plan_.steps[id].type));
        }
        return std::move(now_);
    }

private:
    void set(StepId id, const Interval& value) {
        now_[id] = value;
        const std::optional<Interval>& before = ever_[id];
        ever_[id] = before ? hull(*before, value) : value;
    }

    void run_steps(StepId first, StepId end) {
        work_ += end - first;
        for (StepId id = first; id < end; ++id) {
            const Step& step = plan_.steps[id];
            if (step.op == Op::index) {
                run_loop(plan_.region_of(id));
                id = plan_.region_of(id).exit;
            } else if (step.op == Op::carried) {
                now_[id] = now_[step.operands[0]];
            } else if (step.op == Op::source) {
                run_source(id);
            } else if (step.op == Op::nested) {
                run_nested(id);
            } else if (step.op != Op::result) {
                set(id, bound(step));
            }
        }
    }

    template <std::size_t Count>
    [[nodiscard]] std::array<Interval, Count> operands_of(const Step& step) const {
        std::array<Interval, Count> operands;
        std::ranges::transform(step.operands, operands.begin(),
                               [this](StepId id) { return now_[id]; });
        return operands;
    }

    void run_source(StepId id) {
        const SourceSpec spec = SourceSpec::unpack(plan_.steps[id].immediate);
        const auto bounds = bound_source(spec, operands_of<max_source_operands>(plan_.steps[id]));
        for (StepId i = 0; i < spec.result_count(); ++i) {
            set(id + 1 + i,
                sources_ == SourceValues::its_own ? bounds.at(i) : hull(bounds.at(i), {0, 0}));
        }
    }

    void run_nested(StepId id) {
        const Nested& nested = plan_.nested_at(id);
        std::vector<Interval> operands(plan_.steps[id].operands.size());
        std::ranges::transform(plan_.steps[id].operands, operands.begin(),
                               [this](StepId own) { return now_[own]; });
        if (nested.is_group()) {
            std::array columns{coordinates_[0], coordinates_[2], Interval()};
            std::ranges::copy(operands, columns.begin());
            const std::vector<Interval> body = Analysis(nested.body, columns, inputs_, work_).run();
            for (StepId i = 0; i < nested.values; ++i) {
                set(id + 1 + i, body[nested.body.outputs[i]]);
            }
            return;
        }
        if (nested.op == Op::descend) {
            set(id + 1, {0, std::max(operands[nested.operands().count].high, 0.0)});
            return;
        }
        const BodyBounds within = bound_body_inputs(nested, operands);
        const std::vector<Interval> body =
            Analysis(nested.body, within.coordinates, inputs_, work_, within.captures).run();
        for (StepId i = 0; i < nested.results.size(); ++i) {
            const FieldResult& result = nested.results[i];
            set(id + 1 + i,
                bound_region(nested, result, operands, body[nested.body.outputs[result.value]]));
        }
    }

    static Interval known(std::span<const Interval> all, std::size_t index, Type type) {
        return index < all.size() ? all[index] : Interval::any(type);
    }

    [[nodiscard]] Interval bound(const Step& step) const {
        switch (step.op) {
            case Op::constant: return Interval::exactly(step.type, step.immediate);
            case Op::coordinate: return coordinates_.at(step.immediate);
            case Op::input: return known(inputs_, step.immediate, step.type);
            case Op::captured:
                return known(captures_, Capture::unpack(step.immediate).index, step.type);
            case Op::lookup:
                return bound_lookup(plan_.tables[step.immediate], now_[step.operands[0]]);
            case Op::pixel:
            case Op::least:
            case Op::greatest:
            case Op::any: return Interval::any(step.type);
            default: break;
        }
        auto operands = operands_of<max_pointwise_operands>(step);
        const Type first = plan_.steps[step.operands[0]].type;
        if (step.op == Op::multiply && step.operands[0] == step.operands[1] && is_float(first)) {
            // A square is not negative, which two separate intervals would not show.
            operands[0] = operands[1] =
                bound_operation(Op::abs, first, first, std::span(operands).first(1));
        }
        return bound_operation(step.op, step.type, first,
                               std::span(operands).first(step.operands.size()));
    }

    static Interval bound_lookup(const Table& table, const Interval& index) {
        const auto last = static_cast<f64>(table.values.size() - 1);
        auto i = static_cast<i32>(std::clamp(index.low, 0.0, last));
        Interval all = Interval::exactly(table.type, table.at(i));
        while (i++ < std::min(index.high, last)) {
            all = hull(all, Interval::exactly(table.type, table.at(i)));
        }
        return all;
    }

    void run_loop(const PlanRegion& loop) {
        const Interval count = now_[loop.count];
        if (count.high > max_octaves || work_ > max_work) {
            for (const PlanRegion::Carried& carried : loop.carried) {
                set(carried.value, Interval::any(plan_.steps[carried.value].type));
            }
            set(loop.entry, Interval::any(Type::i32));
            run_steps(loop.entry + 1, loop.exit);
            return;
        }
        // A carried step's bounds are those of what it may hold when the loop ends.
        std::vector<std::optional<Interval>> results(loop.carried.size());
        for (i32 round = 0;; ++round) {
            for (std::size_t i = 0; round >= count.low && i < results.size(); ++i) {
                const Interval& held = now_[loop.carried[i].value];
                results[i] = hull(results[i].value_or(held), held);
            }
            if (round >= count.high) {
                break;
            }
            set(loop.entry, Interval::exactly(Type::i32, to_bits(round)));
            run_steps(loop.entry + 1, loop.exit);
            for (const PlanRegion::Carried& carried : loop.carried) {
                now_[carried.value] = now_[carried.next];
            }
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            set(loop.carried[i].value, results[i].value_or(now_[loop.carried[i].value]));
        }
    }

    const Plan& plan_;
    const std::array<Interval, max_grid_dims>& coordinates_;
    std::span<const Interval> inputs_;
    std::span<const Interval> captures_;
    SourceValues sources_ = SourceValues::its_own;
    /// Shared with the analyses of nested plans.
    std::size_t& work_;
    std::vector<Interval> now_;
    std::vector<std::optional<Interval>> ever_;
};

}  // namespace

std::vector<Interval> bound_steps(const Plan& plan,
                                  const std::array<Interval, max_grid_dims>& coordinates,
                                  std::span<const Interval> inputs, SourceValues sources) {
    std::size_t work = 0;
    return Analysis(plan, coordinates, inputs, work).run(sources);
}

std::vector<Range> bound_outputs(const Plan& plan,
                                 const std::array<Interval, max_grid_dims>& coordinates,
                                 std::span<const Interval> inputs) {
    const std::vector<Interval> bounds = bound_steps(plan, coordinates, inputs);
    std::vector<Range> ranges(plan.outputs.size());
    std::ranges::transform(plan.outputs, ranges.begin(), [&](StepId id) {
        // An f32 may not hold the bounds of a wider type.
        const auto outward = [](f64 bound, f32 beyond) {
            const auto near = static_cast<f32>(bound);
            return (beyond < 0 ? near > bound : near < bound) ? std::nextafter(near, beyond) : near;
        };
        return Range{outward(bounds[id].low, -HUGE_VALF), outward(bounds[id].high, HUGE_VALF),
                     bounds[id].may_be_nan};
    });
    return ranges;
}

Range hull_of(std::span<const Range> ranges) {
    Range all = ranges[0];
    for (const Range& own : ranges) {
        all = {std::min(all.min, own.min), std::max(all.max, own.max),
               all.may_be_nan || own.may_be_nan};
    }
    return all;
}

}  // namespace noisec
