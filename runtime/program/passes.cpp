// Every pass from a program's graph to a plan, in the order in which they run. The interpreter, the
// JIT, OpenCL, and the exports to C, objects and shaders all get their plans here.

#include "runtime/program/passes.hpp"

#include <algorithm>
#include <utility>

#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/program/nest_regions.hpp"
#include "runtime/program/share_derivatives.hpp"
#include "runtime/ranges/settling.hpp"
#include "runtime/ranges/skipping.hpp"

namespace noisec {
namespace {

/// Calls `shown.to_string(how...)` only if a dump is wanted.
template <class Shown, class... How>
void end_pass(const PassOptions& options, std::string_view pass, const Shown& shown,
              const How&... how) {
    if (options.poll) {
        options.poll();
    }
    if (options.dump) {
        options.dump(pass, shown.to_string(how...));
    }
}

Plan make_plan(const NestedFields& all, const TileShape& shape, const PassOptions& options) {
    Plan plan = order_steps(all.fields, shape);
    plan.nested = all.nested;
    end_pass(options, "order_steps", plan);
    assign_axes(plan);
    end_pass(options, "assign_axes", plan);
    assign_guards(plan);
    end_pass(options, "assign_guards", plan);
    find_last_uses(plan);
    end_pass(options, "find_last_uses", plan, Plan::Shows::last_uses);
    return plan;
}

/// Plans some fields, and the bodies of their regions in the same way.
class Planner {
public:
    Planner(Nesting nesting, std::span<const Interval> inputs)
        : nesting_(nesting), inputs_(inputs) {}

    Plan plan(const Fields& given, const TileShape& shape, const PassOptions& options,
              std::vector<FieldGroup> groups = {}) {
        NestedFields all{given, {}};
        Fields& fields = all.fields;
        if (nesting_ == Nesting::drivable) {
            std::ranges::move(find_fields_of_cells(given, shape), std::back_inserter(groups));
        }
        if (!groups.empty() || std::ranges::any_of(given.graph.nodes, is_field_region, &Node::op)) {
            const auto plan_body = [&](const Fields& body, const TileShape& own) {
                return plan(body, own, {.skips = options.skips, .poll = options.poll});
            };
            all = nest_regions(given, groups, shape, nesting_, plan_body, lattice_bytes_);
            end_pass(options, "nest_regions", fields);
        }
        if (options.for_target) {
            fields = options.for_target(fields);
            end_pass(options, "for_target", fields);
        }
        // Each of the next three learns what it needs from a trial plan.
        const PassOptions trial{.poll = options.poll};
        if (options.skips && options.layout != Layout::single && may_have_questions(fields.graph)) {
            fields = settle_early(fields, make_plan(all, shape, trial), inputs_);
            end_pass(options, "settle_early", fields);
        }
        if (options.skips) {
            fields = add_skip_tests(fields, make_plan(all, shape, trial), inputs_);
            end_pass(options, "add_skip_tests", fields);
            fields = prune_skip_tests(fields, make_plan(all, shape, trial));
            end_pass(options, "prune_skip_tests", fields);
        }
        return make_plan(all, shape, options);
    }

private:
    Nesting nesting_;
    std::span<const Interval> inputs_;
    /// Each lattice lasts from tile to tile, so they cannot share their memory.
    std::size_t lattice_bytes_ = std::size_t{16} << 20;
};

}  // namespace

Fields select_outputs(const ProgramData& program, std::span<const std::size_t> outputs, int dims,
                      const PassOptions& options) {
    const IeeeFloatMode mode;
    const std::vector<NodeId> roots = program.roots_of(outputs, dims);
    end_pass(options, "select_outputs", program.graph, roots);

    Fields fields = specialize(program.graph, roots, fixed_inputs(program)).fields(roots);
    end_pass(options, "specialize", fields);
    fields = share_derivatives(std::move(fields));
    end_pass(options, "share_derivatives", fields);
    return fields;
}

Plan run_passes(const ProgramData& program, std::span<const std::size_t> outputs, int dims,
                const PassOptions& options) {
    const IeeeFloatMode mode;
    return plan_fields(select_outputs(program, outputs, dims, options), dims,
                       possible_inputs(program), options);
}

Plan plan_fields(const Fields& fields, int dims, std::span<const Interval> inputs,
                 const PassOptions& options) {
    const Nesting nesting = options.is_for_analysis                             ? Nesting::all
                            : options.skips && options.layout != Layout::single ? Nesting::drivable
                                                                                : Nesting::none;
    const TileShape shape = options.layout == Layout::points ? TileShape::of_points(dims)
                            : options.layout == Layout::narrow && dims == 3 ? TileShape::packed()
                                                                            : TileShape{dims};
    const bool shares_maps =
        nesting == Nesting::drivable && options.layout == Layout::grid && dims == 3;
    return Planner(nesting, inputs)
        .plan(fields, shape, options, shares_maps ? find_maps(fields) : std::vector<FieldGroup>());
}

std::shared_ptr<const Plan> plan_outputs(const ProgramData& program,
                                         std::span<const std::size_t> outputs, int dims, bool skips,
                                         Layout layout) {
    return std::make_shared<Plan>(
        run_passes(program, outputs, dims, {.skips = skips, .layout = layout}));
}

Plan plan_for_analysis(const ProgramData& program, std::span<const std::size_t> outputs, int dims) {
    return run_passes(program, outputs, dims, {.skips = false, .is_for_analysis = true});
}

std::string dump_passes(const ProgramData& program, std::span<const std::size_t> outputs, int dims,
                        PassOptions options) {
    std::string all;
    std::string previous;
    options.dump = [&](std::string_view pass, std::string text) {
        all.append(all.empty() ? "" : "\n").append("-- after ").append(pass).append(" --\n");
        all.append(text == previous ? "(no change)\n" : text);
        previous = std::move(text);
    };
    static_cast<void>(run_passes(program, outputs, dims, options));
    return all;
}

}  // namespace noisec
