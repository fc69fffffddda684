#include "runtime/ranges/skipping.hpp"

#include <map>
#include <unordered_set>

#include "runtime/ranges/envelopes.hpp"
#include "runtime/ranges/node_facts.hpp"

namespace noisec {
namespace {

/// A test costs a sweep, which is worth about this many operations.
constexpr std::size_t least_saving = 48;

class TestInserter {
public:
    explicit TestInserter(std::vector<NodeFacts> facts) : facts_(std::move(facts)) {}

    NodeId rewrite(GraphBuilder& builder, NodeId original, Node node) {
        builder_ = &builder;
        const NodeId plain = builder.add(node);
        const auto is_test = [&](NodeId id) { return tests_.contains(id); };
        if (facts_[original].axes == 0 &&
            (is_reduction(node.op) || std::ranges::any_of(node.operands, is_test))) {
            tests_.insert(plain);
            return plain;
        }
        const bool is_noise = node.op == Op::source || node.op == Op::nested;
        Work work =
            is_noise ? Work{std::max(facts_[original].noise, Noise::flat)} : Work{Noise::none, 1};
        for (const NodeId operand : node.operands) {
            work = {std::max(work.noise, work_[operand].noise),
                    std::min(work.operations + work_[operand].operations, least_saving)};
        }
        if (!builder.graph().dependence[plain].position) {
            work = {};
        }
        work.is_fraction = is_fraction(node);
        work_[plain] = work;
        if (work.noise != Noise::none) {
            envelopes_.note(builder, plain, facts_[original].range);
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
    struct Work {
        Noise noise = Noise::none;
        std::size_t operations = 0;
        /// Whether it is a polynomial of fractions, as the weights in a script's own noise are. No
        /// tile is level in it, so a `lerp` by it needs both sides.
        bool is_fraction = false;

        [[nodiscard]] bool is_costly() const {
            return noise != Noise::none || operations >= least_saving;
        }
    };

    bool is_fraction(const Node& node) {
        const Graph& graph = builder_->graph();
        if (node.op == Op::subtract && graph[node.operands[1]].op == Op::floor &&
            graph[node.operands[1]].operands[0] == node.operands[0]) {
            return graph.dependence[node.operands[0]].position;
        }
        const auto is_part = [&](NodeId id) { return work_[id].is_fraction || graph.constant(id); };
        return (node.op == Op::add || node.op == Op::subtract || node.op == Op::multiply ||
                (node.op == Op::convert && is_float(node.type))) &&
               std::ranges::all_of(node.operands, is_part);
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
        // `settle_early` has done more for such a node than a test here could.
        const auto is_settled_early = [&](NodeId id) {
            const Node& own = builder_->graph()[id];
            return own.op == Op::select && tests_.contains(own.operands[0]);
        };
        if (node.op == Op::select && varies(in[0]) && !tests_.contains(in[0])) {
            in = {in[0], tested(in[1], in[0], 0), tested(in[2], negation(in[0]), 0)};
        } else if (node.op == Op::lerp && !work_[in[2]].is_fraction) {
            const auto differs = [&](f64 end) {
                return negation(
                    builder_->apply(Op::equal, {in[2], builder_->number(node.type, end)}));
            };
            in = {tested(in[0], differs(1), 0), tested(in[1], differs(0), 0), in[2]};
        } else if ((node.op == Op::min || node.op == Op::max) && is_float(node.type) &&
                   std::ranges::none_of(in, is_settled_early)) {
            insert_order_tests(node);
        } else if ((node.op == Op::bit_and || node.op == Op::bit_or) &&
                   node.type == Type::boolean) {
            const std::size_t second = work_[in[1]].noise < work_[in[0]].noise ? 0 : 1;
            const NodeId first = in[1 - second];
            if (work_[in[second]].noise != Noise::none) {
                in[second] =
                    tested(in[second], node.op == Op::bit_and ? first : negation(first), 0);
            }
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

    std::vector<NodeFacts> facts_;
    /// The uniform nodes that follow from a reduction over the tile.
    std::unordered_set<NodeId> tests_;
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
    TestInserter inserter(node_facts(fields.graph, plan, inputs));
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
