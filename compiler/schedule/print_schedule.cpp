#include <string>
#include <utility>

#include "compiler/schedule/schedule.hpp"
#include "runtime/plan/nested.hpp"
#include "runtime/support/text.hpp"

namespace noisec::loops {
namespace {

/// Names steps as the plan's dump does, and a buffer by its offset: "%7@576".
class SchedulePrinter {
public:
    explicit SchedulePrinter(const Schedule& schedule)
        : schedule_(schedule), plan_(*schedule.plan) {}

    std::string run() && {
        text_ = counted(schedule_.buffer_bytes, "byte") + " of buffers";
        print(schedule_.stages);
        return std::move(text_) + "\n";
    }

private:
    static std::string name(StepId step) { return std::string("%").append(std::to_string(step)); }

    static const char* reduction_of(Sweep::Store::Kind kind) {
        using enum Sweep::Store::Kind;
        return kind == any        ? "any "
               : kind == least    ? "least "
               : kind == greatest ? "greatest "
                                  : "";
    }

    [[nodiscard]] std::string place(BufferId buffer) const {
        return std::string("@").append(std::to_string(schedule_.buffers[buffer].offset));
    }

    [[nodiscard]] std::string with_place(StepId step) const {
        const std::optional<BufferId> buffer = schedule_.buffer_of[step];
        return name(step).append(buffer ? place(*buffer) : "");
    }

    template <class... Words>
    void add(const Words&... words) {
        (text_.append(words), ...);
    }

    template <class... Words>
    void line(const Words&... words) {
        text_.append("\n").append(2 * depth_, ' ');
        add(words...);
    }

    void add_axes(Axes axes) {
        for (std::size_t axis = 0; axis < max_grid_dims; ++axis) {
            if ((axes >> axis & 1) != 0) {
                add(" ", axis_name(axis));
            }
        }
    }

    void add_guard(GuardId guard) {
        const char* joint = "  when";
        for (const Guard::Case& conditions : plan_.guards[guard].cases) {
            add(guard == always ? "" : std::exchange(joint, " or"));
            for (const Condition& condition : conditions) {
                add(condition.value ? " " : " !", name(condition.step));
            }
        }
    }

    void print(const Stages& stages) {
        bool follows_uniform = false;
        for (const Stage& stage : stages) {
            const bool is_uniform = std::holds_alternative<Uniform>(stage.work);
            if (!std::exchange(follows_uniform, is_uniform) && is_uniform) {
                line("uniform");
            }
            std::visit([&](const auto& work) { print(work, stage.guard); }, stage.work);
        }
    }

    void print(const Uniform& uniform, GuardId /*guard*/) { add(" ", with_place(uniform.step)); }

    void print(const Sweep& sweep, GuardId guard) {
        line("sweep");
        add_axes(sweep.axes);
        add(sweep.is_fallback ? "  unless the output is written" : "");
        add_guard(guard);
        print_work(sweep);
    }

    void print_work(const Sweep& sweep) {
        if (!sweep.inputs.empty()) {
            line("  read");
        }
        for (const StepId input : sweep.inputs) {
            add(" ", schedule_.axes_of(input) != 0 ? with_place(input) : name(input));
        }
        if (!sweep.steps.empty()) {
            line("  compute");
        }
        for (const StepId step : sweep.steps) {
            add(" ", name(step), "=", to_string(plan_.steps[step].op));
        }
        for (const Sweep::Store& store : sweep.stores) {
            line("  store ", reduction_of(store.kind), name(store.step), " to ",
                 store.kind == Sweep::Store::Kind::output ? "output " + std::to_string(store.target)
                                                          : place(store.target));
        }
    }

    void print(const Source& source, GuardId guard) {
        const Step& step = plan_.steps[source.step];
        const SourceSpec spec = SourceSpec::unpack(step.immediate);
        line("source");
        add_axes(schedule_.axes_of(source.step));
        add(": ", to_string(spec), " by ", to_string(source.traversal));
        add(source.is_packed ? ", packed" : "");
        add(source.fused ? ", fused" : "", source.writes_output ? ", writes the output" : "");
        add_guard(guard);
        line("  at");
        for (std::size_t axis = 0; axis < spec.dims; ++axis) {
            const auto copy = source.position_copies.find(axis);
            add(" ", copy != source.position_copies.end()
                         ? name(step.operands[axis]) + place(copy->second)
                         : with_place(step.operands[axis]));
        }
        if (source.mask) {
            line("  only where ", with_place(*source.mask));
        }
        line("  give");
        for (const StepId result : schedule_.results_of(source)) {
            add(" ", with_place(result));
        }
        if (source.fused) {
            print_work(*source.fused);
        }
    }

    void print(const Nest& nest, GuardId guard) {
        const Nested& nested = plan_.nested_at(nest.step);
        line(to_string(nested.op));
        add_axes(nested.axes);
        add(nested.is_by_boxes ? " by boxes" : " by lists",
            plan_.is_shared_by_span(nest.step) ? ", shared by the span" : "");
        add_guard(guard);
        line("  give");
        for (const StepId result : schedule_.results_of(nest.step)) {
            add(" ", with_place(result));
        }
        SchedulePrinter body(*nest.body);
        body.depth_ = depth_ + 1;
        body.print(nest.body->stages);
        add(body.text_);
    }

    void print(const Loop& loop, GuardId guard) {
        line("loop ", name(loop.index), " below ", name(loop.count));
        for (const Loop::Variable& variable : loop.variables) {
            add(", ", name(variable.carried), " from ", name(variable.initial), " then ",
                name(variable.next));
        }
        add_guard(guard);
        ++depth_;
        print(loop.body);
        --depth_;
    }

    const Schedule& schedule_;
    const Plan& plan_;
    std::string text_;
    std::size_t depth_ = 0;
};

}  // namespace

std::string Schedule::to_string() const {
    return SchedulePrinter(*this).run();
}

}  // namespace noisec::loops
