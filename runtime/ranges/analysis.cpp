#include "runtime/ranges/analysis.hpp"

#include "runtime/ranges/source_bounds.hpp"

namespace noisec {
namespace {

/// Past this many steps, loops are no longer followed round by round.
constexpr std::size_t max_work = 1'000'000;

class Analysis {
public:
    Analysis(const Plan& plan, const std::array<Interval, 3>& coordinates,
             std::span<const Interval> inputs)
        : plan_(plan),
          coordinates_(coordinates),
          inputs_(inputs),
          now_(plan.steps.size()),
          ever_(plan.steps.size()) {}

    std::vector<Interval> run() && {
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
                run_loop(id);
                id = step.partner;
            } else if (step.op == Op::carried) {
                now_[id] = now_[step.operands[0]];
            } else if (step.op == Op::source) {
                run_source(id);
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
        const auto bounds = bound_source(spec, operands_of<source_operand::count>(plan_.steps[id]));
        for (StepId i = 0; i < spec.result_count(); ++i) {
            set(id + 1 + i, bounds.at(i));
        }
    }

    [[nodiscard]] Interval bound(const Step& step) const {
        switch (step.op) {
            case Op::constant: return Interval::exactly(step.type, step.immediate);
            case Op::coordinate: return coordinates_.at(step.immediate);
            case Op::input: return inputs_[step.immediate];
            case Op::lookup:
                return bound_lookup(plan_.tables[step.immediate], now_[step.operands[0]]);
            case Op::any: return Interval::any(Type::boolean);
            default: break;
        }
        std::array<Interval, 3> operands = operands_of<3>(step);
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

    void run_loop(StepId index) {
        const StepId last = plan_.steps[index].partner;
        const std::vector<StepId>& pairs = plan_.steps[last].operands;
        const Interval count = now_[plan_.steps[index].operands[0]];
        const auto each_carried = [&](auto visit) {
            for (std::size_t i = 0; i < pairs.size(); i += 2) {
                visit(i / 2, pairs[i], pairs[i + 1]);
            }
        };

        if (count.high > max_octaves || work_ > max_work) {
            each_carried([&](std::size_t, StepId carried, StepId) {
                set(carried, Interval::any(plan_.steps[carried].type));
            });
            set(index, Interval::any(Type::i32));
            run_steps(index + 1, last);
            return;
        }
        // A carried step's bounds are those of what it may hold when the loop ends.
        std::vector<std::optional<Interval>> results(pairs.size() / 2);
        for (i32 round = 0;; ++round) {
            each_carried([&](std::size_t i, StepId carried, StepId) {
                if (const std::optional<Interval> before = results[i]; round >= count.low) {
                    results[i] = before ? hull(*before, now_[carried]) : now_[carried];
                }
            });
            if (round >= count.high) {
                break;
            }
            set(index, Interval::exactly(Type::i32, to_bits(round)));
            run_steps(index + 1, last);
            each_carried(
                [&](std::size_t, StepId carried, StepId next) { now_[carried] = now_[next]; });
        }
        each_carried([&](std::size_t i, StepId carried, StepId) {
            set(carried, results[i].value_or(now_[carried]));
        });
    }

    const Plan& plan_;
    const std::array<Interval, 3>& coordinates_;
    std::span<const Interval> inputs_;
    std::vector<Interval> now_;
    std::vector<std::optional<Interval>> ever_;
    std::size_t work_ = 0;
};

}  // namespace

std::vector<Interval> bound_steps(const Plan& plan, const std::array<Interval, 3>& coordinates,
                                  std::span<const Interval> inputs) {
    return Analysis(plan, coordinates, inputs).run();
}

std::vector<Range> bound_outputs(const Plan& plan, const std::array<Interval, 3>& coordinates,
                                 std::span<const Interval> inputs) {
    const std::vector<Interval> bounds = bound_steps(plan, coordinates, inputs);
    std::vector<Range> ranges(plan.outputs.size());
    std::ranges::transform(plan.outputs, ranges.begin(), [&](StepId id) {
        return Range{static_cast<f32>(bounds[id].low), static_cast<f32>(bounds[id].high),
                     bounds[id].may_be_nan};
    });
    return ranges;
}

}  // namespace noisec
