#include "runtime/ranges/envelopes.hpp"

#include <array>

#include "runtime/graph/term.hpp"

namespace noisec {
namespace {

NodeId both(GraphBuilder& builder, Op op, NodeId a, NodeId b) {
    return a == b ? a : builder.apply(op, {a, b});
}

/// Rounding keeps order, so the same operation on the bounds gives bounds.
Envelope from_bounds(GraphBuilder& builder, const Node& node, const Envelope& a,
                     const Envelope& b) {
    const auto same_op = [&](NodeId x, NodeId y) {
        return builder.add({node.op, node.type, 0,
                            node.operands.size() == 1 ? std::vector{x} : std::vector{x, y}});
    };
    if (node.op == Op::multiply) {
        const std::array products{same_op(a.low, b.low), same_op(a.low, b.high),
                                  same_op(a.high, b.low), same_op(a.high, b.high)};
        const auto extreme = [&](Op op) {
            const NodeId of_low = both(builder, op, products[0], products[1]);
            return both(builder, op, of_low, both(builder, op, products[2], products[3]));
        };
        const NodeId low = extreme(Op::min);
        return envelope_between(builder, low, extreme(Op::max));
    }
    const bool negates_last = node.op == Op::subtract || node.op == Op::negate;
    const bool negates_first = node.op == Op::negate;
    const NodeId low = same_op(negates_first ? a.high : a.low, negates_last ? b.high : b.low);
    return envelope_between(builder, low,
                            same_op(negates_first ? a.low : a.high, negates_last ? b.low : b.high));
}

}  // namespace

Envelope envelope_between(GraphBuilder& builder, NodeId low, NodeId high) {
    return {low, high, (Term(builder, high) - Term(builder, low) < Interval::infinity).id()};
}

Envelope envelope_of(GraphBuilder& builder, Type type, const Interval& range) {
    return {builder.number(type, range.low), builder.number(type, range.high),
            builder.number(Type::boolean, range.is_finite() ? 1 : 0)};
}

bool follows_envelopes(const Graph& graph, const Node& node) {
    constexpr std::array followed{Op::add, Op::subtract, Op::multiply, Op::min,
                                  Op::max, Op::negate,   Op::convert};
    return std::ranges::find(followed, node.op) != followed.end() && is_float(node.type) &&
           is_float(graph[node.operands[0]].type);
}

Envelope derived_envelope(GraphBuilder& builder, const Node& node, const Envelope& a,
                          const Envelope& b, const Interval& range) {
    const NodeId operands_hold = both(builder, Op::bit_and, a.holds, b.holds);
    if (builder.graph().constant(operands_hold) == 0.0) {
        return envelope_of(builder, node.type, range);
    }
    const Envelope derived = from_bounds(builder, node, a, b);
    // Where both ends are constants, the range analysis has found ends that are at least as tight.
    if (builder.graph().constant(derived.low) && builder.graph().constant(derived.high)) {
        return envelope_of(builder, node.type, range);
    }
    return {derived.low, derived.high, builder.apply(Op::bit_and, {operands_hold, derived.holds})};
}

void Envelopes::note(GraphBuilder& builder, NodeId id, const Interval& range) {
    const Node node = builder.graph()[id];
    if (!is_float(node.type) || known_.contains(id)) {
        return;
    }
    if (!follows_envelopes(builder.graph(), node)) {
        known_.emplace(id, envelope_of(builder, node.type, range));
        return;
    }
    const Envelope first = of(builder, node.operands.front());
    known_.emplace(
        id, derived_envelope(builder, node, first, of(builder, node.operands.back()), range));
}

void Envelopes::share(GraphBuilder& builder, NodeId id, NodeId same) {
    if (is_float(builder.graph()[id].type)) {
        known_.emplace(id, of(builder, same));
    }
}

Envelope Envelopes::of(GraphBuilder& builder, NodeId id) const {
    const auto found = known_.find(id);
    return found != known_.end() ? found->second : envelope_between(builder, id, id);
}

}  // namespace noisec
