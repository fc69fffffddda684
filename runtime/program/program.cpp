#include "noisec/program.hpp"

#include <algorithm>
#include <utility>

#include "runtime/lanes/float_mode.hpp"
#include "runtime/plan/nested.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/program/passes.hpp"
#include "runtime/program/share_derivatives.hpp"
#include "runtime/ranges/analysis.hpp"

namespace noisec {
namespace {

constexpr std::int64_t most_runs = std::int64_t{1} << 40;

/// The most times that one sample reads the body of a `nested` step.
std::int64_t reads_of(const Plan& plan, StepId id) {
    const Nested& nested = plan.nested_at(id);
    if (nested.op != Op::descend) {
        return nested.op == Op::interpolate ? nested.region.corners() : nested.region.cells();
    }
    const Step& count = plan.steps[plan.steps[id].operands[nested.operands().count]];
    return count.op == Op::constant ? std::max(from_bits<i32>(count.immediate), 0) : max_descent;
}

/// The most rounds of a loop. Within a fractal's octave, the count of another may change with it.
i32 most_rounds(const Plan& plan, StepId count, int depth = 4) {
    const Step& step = plan.steps[count];
    if (step.op == Op::constant) {
        return std::clamp(from_bits<i32>(step.immediate), 0, max_octaves);
    }
    const auto most_of = [&](std::size_t operand) {
        return most_rounds(plan, step.operands[operand], depth - 1);
    };
    if (depth > 0 && step.op == Op::select) {
        return std::max(most_of(1), most_of(2));
    }
    if (depth > 0 && step.op == Op::kept_octaves) {
        return most_of(2);
    }
    // A warp computes its first octave before the loop.
    const bool is_one_less = step.op == Op::subtract &&
                             plan.steps[step.operands[1]].op == Op::constant &&
                             plan.steps[step.operands[1]].immediate == 1;
    return depth > 0 && is_one_less ? std::max(most_of(0) - 1, 0) : max_octaves;
}

void count_work(const Plan& plan, std::int64_t plan_runs, Explanation& explanation) {
    // How often each region's body runs for one sample.
    std::vector<std::int64_t> runs;
    const auto runs_in = [&](RegionId region) {
        return region == no_region ? plan_runs : runs[region];
    };
    for (const PlanRegion& region : plan.regions) {
        const i32 rounds = most_rounds(plan, region.count);
        runs.push_back(std::min(runs_in(region.parent) * rounds, most_runs));
    }
    for (StepId id = 0; id < plan.steps.size(); ++id) {
        const Step& step = plan.steps[id];
        if (step.axes != 0 && step.op == Op::nested) {
            count_work(plan.nested_at(id).body,
                       std::min(runs_in(step.region) * reads_of(plan, id), most_runs), explanation);
        } else if (step.axes != 0 && step.op == Op::source) {
            explanation.source_evaluations += runs_in(step.region);
        } else if (step.axes != 0 && (is_pointwise(step.op) || step.op == Op::lookup)) {
            explanation.operations += runs_in(step.region);
        }
    }
}

}  // namespace

Program::Program(std::shared_ptr<const ProgramData> data) : data_(std::move(data)) {}

std::span<const Parameter> Program::parameters() const {
    return data_->parameters;
}

std::span<const Output> Program::outputs() const {
    return data_->outputs;
}

const std::optional<Lod>& Program::fixed_lod() const {
    return data_->fixed_lod;
}

std::span<const Diagnostic> Program::warnings() const {
    return data_->warnings;
}

Explanation Program::explain(std::string_view output, int dims, const FillOptions& options) const {
    const IeeeFloatMode mode;
    const std::vector<NodeId> components =
        data_->roots_of(std::array{data_->find_output(output)}, dims);
    Inputs binder;
    const std::span<const Bits> bound = binder.bind(*data_, options);

    // With every input known, folding leaves exactly the work that a fill would do.
    const std::vector<bool> written = data_->graph.reachable(components);
    std::vector<const DetailSite*> sites;
    std::vector<NodeId> roots = components;
    for (const DetailSite& site : data_->sites) {
        if (written[site.value]) {
            sites.push_back(&site);
            roots.insert(roots.end(), {site.total, site.active});
        }
    }
    auto [graph, moved] = specialize(data_->graph, roots,
                                     std::vector<std::optional<Bits>>(bound.begin(), bound.end()));
    std::vector<NodeId> folded;
    folded.reserve(components.size());
    for (const NodeId component : components) {
        folded.push_back(moved[component]);
    }
    const std::vector<bool> computed = graph.reachable(folded);

    Explanation explanation;
    for (const DetailSite* site : sites) {
        Detail detail = site->detail;
        detail.total = static_cast<int>(graph.constant(moved[site->total]).value_or(max_octaves));
        const NodeId value = moved[site->value];
        // A constant, such as the 1 of `detail(1, wavelength)`, may be folded into its users.
        if (computed[value] || (detail.kind == Detail::Kind::detail && graph.constant(value))) {
            detail.active =
                static_cast<int>(graph.constant(moved[site->active]).value_or(detail.total));
        }
        if (detail.kind != Detail::Kind::detail && detail.total <= 1) {
            detail.note.clear();  // The first octave is always kept.
        }
        explanation.details.push_back(std::move(detail));
    }
    count_work(plan_fields(share_derivatives({std::move(graph), folded}), dims, {},
                           {.skips = false, .is_for_analysis = true}),
               1, explanation);
    return explanation;
}

Range Program::range(std::string_view output, int dims, const FillOptions& options) const {
    const IeeeFloatMode mode;
    const Plan plan = plan_for_analysis(*data_, std::array{data_->find_output(output)}, dims);
    std::vector<Interval> inputs = known_inputs(Inputs().bind(*data_, options));
    inputs[input_slot::seed_low] = inputs[input_slot::seed_high] = Interval::any(Type::u32);
    return hull_of(bound_outputs(plan, {}, inputs));
}

std::string Program::dump_graph(std::string_view output, int dims) const {
    return select_outputs(*data_, std::array{data_->find_output(output)}, dims).to_string();
}

}  // namespace noisec
