#include "runtime/ranges/skipping.hpp"

#include <map>
#include <unordered_set>

#include "runtime/kernels/source_spec.hpp"
#include "runtime/ranges/analysis.hpp"
#include "runtime/ranges/envelopes.hpp"

namespace noisec {
namespace {

/// A test costs a sweep, which is worth about this many operations.
constexpr std::size_t least_saving = 48;

/// For each node, bounds that hold for every position and every input.
std::vector<Interval> node_ranges(const Graph& graph, const Plan& plan,
                                  std::span<const Interval> inputs) {
    const std::vector<Interval> bounds = bound_steps(plan, {}, inputs);
    std::vector<std::optional<Interval>> hulls(graph.nodes.size());
    for (const auto& [node, step] : plan.origins) {
        const std::optional<Interval> before = hulls[node];
        // A carried step's bounds are those of its last value, which is the loop's result.
        const Interval bound =
            graph[node].op == Op::carried ? Interval::any(graph[node].type) : bounds[step];
        hulls[node] = before ? hull(*before, bound) : bound;
    }
    std::vector<Interval> ranges(hulls.size());
    for (NodeId id = 0; id < ranges.size(); ++id) {
        ranges[id] = hulls[id].value_or(Interval::any(graph[id].type));
    }
    return ranges;
}

class TestInserter {
public:
    TestInserter(std::vector<Interval> ranges, int dims)
        : ranges_(std::move(ranges)), dims_(dims) {}

    NodeId rewrite(GraphBuilder& builder, NodeId original, Node node) {
        builder_ = &builder;
        const NodeId plain = builder.add(node);
        Work work = own_work(node);
        for (const NodeId operand : node.operands) {
            work = {std::max(work.noise, work_[operand].noise),
                    std::min(work.operations + work_[operand].operations, least_saving)};
        }
        if (!builder.graph().dependence[plain].position) {
            work = {};
        }
        work_[plain] = work;
        if (work.noise != Noise::none) {
            envelopes_.note(builder, plain, ranges_[original]);
        }
        if (!work.is_costly() || !insert_tests(node)) {
            return plain;
        }
        const NodeId tested = builder.add(std::move(node));
        work_[tested] = work;
        envelopes_.share(builder, tested, plain);
        return tested;
    }

private:
    /// A map under a volume costs little, since it is computed for one plane.
    enum class Noise : std::uint8_t { none, flat, full };
    struct Work {
        Noise noise = Noise::none;
        std::size_t operations = 0;

        [[nodiscard]] bool is_costly() const {
            return noise != Noise::none || operations >= least_saving;
        }
    };

    [[nodiscard]] Work own_work(const Node& node) const {
        if (node.op == Op::nested) {
            return {Noise::full};
        }
        if (node.op != Op::source) {
            return {Noise::none, 1};
        }
        return {SourceSpec::unpack(node.immediate).dims < dims_ ? Noise::flat : Noise::full};
    }

    NodeId negation(NodeId condition) {
        return builder_->apply(Op::bit_xor, {condition, builder_->number(Type::boolean, 1)});
    }

    /// `side`, or `stand_in` in a tile where it is nowhere `needed`.
    NodeId tested(NodeId side, NodeId needed, f64 stand_in) {
        if (!work_[side].is_costly()) {
            return side;
        }
        const NodeId anywhere = builder_->graph().constant(needed)
                                    ? needed
                                    : builder_->add({Op::any, Type::boolean, 0, {needed}});
        return builder_->apply(
            Op::select, {anywhere, side, builder_->number(builder_->graph()[side].type, stand_in)});
    }

    bool insert_tests(Node& node) {
        std::vector<NodeId>& in = node.operands;
        const auto varies = [&](NodeId id) { return builder_->graph().dependence[id].position; };
        if (node.op == Op::select && varies(in[0])) {
            in = {in[0], tested(in[1], in[0], 0), tested(in[2], negation(in[0]), 0)};
        } else if (node.op == Op::lerp) {
            const auto differs = [&](f64 end) {
                return negation(
                    builder_->apply(Op::equal, {in[2], builder_->number(node.type, end)}));
            };
            in = {tested(in[0], differs(1), 0), tested(in[1], differs(0), 0), in[2]};
        } else if ((node.op == Op::min || node.op == Op::max) && is_float(node.type)) {
            insert_order_tests(node);
        } else {
            return false;
        }
        return true;
    }

    /// The side that comes first is tested by bounds alone, and the other against its very values.
    void insert_order_tests(Node& node) {
        const bool is_min = node.op == Op::min;
        const f64 never_wins = is_min ? Interval::infinity : -Interval::infinity;
        const auto loses = [&](const Envelope& side, NodeId rival) {
            const NodeId is_beaten = is_min ? builder_->apply(Op::less, {rival, side.low})
                                            : builder_->apply(Op::less, {side.high, rival});
            return builder_->apply(Op::bit_and, {side.holds, is_beaten});
        };
        const bool right_first = work_[node.operands[1]].noise < work_[node.operands[0]].noise;
        NodeId& first = node.operands[right_first ? 1 : 0];
        NodeId& second = node.operands[right_first ? 0 : 1];
        const Envelope first_bounds = envelopes_.of(*builder_, first);
        const Envelope second_bounds = envelopes_.of(*builder_, second);

        if (work_[first].noise != Noise::none) {
            const NodeId is_needless = builder_->apply(
                Op::bit_and,
                {second_bounds.holds,
                 loses(first_bounds, is_min ? second_bounds.high : second_bounds.low)});
            first = tested(first, negation(is_needless), never_wins);
        }
        if (work_[second].noise != Noise::none) {
            second = tested(second, negation(loses(second_bounds, first)), never_wins);
        }
    }

    std::vector<Interval> ranges_;
    int dims_;
    GraphBuilder* builder_ = nullptr;
    std::unordered_map<NodeId, Work> work_;
    Envelopes envelopes_;
};

/// The `any` nodes that guard enough work to pay for themselves.
std::unordered_set<NodeId> worthwhile_tests(const Plan& plan) {
    std::vector<std::size_t> guarded_work(plan.guards.size());
    for (const Step& step : plan.steps) {
        guarded_work[step.guard] += step.axes == 0                                   ? 0
                                    : step.op == Op::source || step.op == Op::nested ? least_saving
                                                                                     : 1;
    }
    std::map<StepId, std::size_t> saving;
    for (GuardId guard = 0; guard < plan.guards.size(); ++guard) {
        for (const Guard::Case& conditions : plan.guards[guard].cases) {
            for (const Condition& condition : conditions) {
                saving[condition.step] += guarded_work[guard];
            }
        }
    }
    std::unordered_set<NodeId> worthwhile;
    for (const auto& [node, step] : plan.origins) {
        if (plan.steps[step].op == Op::any && saving[step] >= least_saving) {
            worthwhile.insert(node);
        }
    }
    return worthwhile;
}

}  // namespace

Fields add_skip_tests(const Fields& fields, const Plan& plan, std::span<const Interval> inputs) {
    TestInserter inserter(node_ranges(fields.graph, plan, inputs), plan.shape.dims);
    const auto insert = [&](GraphBuilder& builder, NodeId original, Node node) {
        return inserter.rewrite(builder, original, std::move(node));
    };
    return rebuild(fields.graph, fields.roots, insert).fields(fields.roots);
}

Fields prune_skip_tests(const Fields& fields, const Plan& plan) {
    const std::unordered_set<NodeId> worthwhile = worthwhile_tests(plan);
    const auto prune = [&](GraphBuilder& builder, NodeId original, Node node) {
        const bool is_dropped = node.op == Op::any && !worthwhile.contains(original);
        return is_dropped ? builder.number(Type::boolean, 1) : builder.add(std::move(node));
    };
    return rebuild(fields.graph, fields.roots, prune).fields(fields.roots);
}

}  // namespace noisec
