#include "noisec/program.hpp"

#include <algorithm>
#include <utility>

#include "runtime/lanes/float_mode.hpp"
#include "runtime/plan/plan.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/program/program_data.hpp"
#include "runtime/ranges/analysis.hpp"

namespace noisec {
namespace {

void count_work(const Plan& plan, Explanation& explanation) {
    std::vector<std::int64_t> repeats{1};
    for (const Step& step : plan.steps) {
        if (step.op == Op::index) {
            const Step& count = plan.steps[step.operands[0]];
            const i32 rounds =
                count.op == Op::constant ? from_bits<i32>(count.immediate) : max_octaves;
            repeats.push_back(
                std::min<std::int64_t>(repeats.back() * rounds, std::int64_t{1} << 40));
        } else if (step.op == Op::loop) {
            repeats.pop_back();
        } else if (step.axes != 0 && step.op == Op::source) {
            explanation.source_evaluations += repeats.back();
        } else if (step.axes != 0 && (is_pointwise(step.op) || step.op == Op::lookup)) {
            explanation.operations += repeats.back();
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

std::span<const Diagnostic> Program::warnings() const {
    return data_->warnings;
}

Explanation Program::explain(std::string_view output, int dims, const FillOptions& options) const {
    const IeeeFloatMode mode;
    const NodeId root = data_->root(data_->find_output(output), dims);
    Inputs binder;
    const std::span<const Bits> bound = binder.bind(*data_, options);

    // With every input known, folding leaves exactly the work that a fill would do.
    const std::vector<bool> written = data_->graph.reachable(std::array{root});
    std::vector<const DetailSite*> sites;
    std::vector<NodeId> roots{root};
    for (const DetailSite& site : data_->sites) {
        if (written[site.value]) {
            sites.push_back(&site);
            roots.insert(roots.end(), {site.total, site.active});
        }
    }
    const auto [graph, moved] = specialize(
        data_->graph, roots, std::vector<std::optional<Bits>>(bound.begin(), bound.end()));
    const std::vector<bool> computed = graph.reachable(std::array{moved[root]});

    Explanation explanation;
    for (const DetailSite* site : sites) {
        Detail detail = site->detail;
        detail.total = static_cast<int>(graph.constant(moved[site->total]).value_or(max_octaves));
        if (computed[moved[site->value]]) {
            detail.active =
                static_cast<int>(graph.constant(moved[site->active]).value_or(detail.total));
        }
        explanation.details.push_back(std::move(detail));
    }
    count_work(make_plan(graph, std::array{moved[root]}, dims), explanation);
    return explanation;
}

Range Program::range(std::string_view output, int dims, const FillOptions& options) const {
    const IeeeFloatMode mode;
    const auto plan = plan_outputs(*data_, std::array{data_->find_output(output)}, dims, false);
    std::vector<Interval> inputs = known_inputs(Inputs().bind(*data_, options));
    inputs[input_slot::seed_low] = inputs[input_slot::seed_high] = Interval::any(Type::u32);
    return bound_outputs(*plan, {}, inputs)[0];
}

std::string Program::dump_graph(std::string_view output, int dims) const {
    const Fields fields = select_outputs(*data_, std::array{data_->find_output(output)}, dims);
    return fields.graph.to_string(fields.roots);
}

}  // namespace noisec
