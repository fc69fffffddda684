#include "runtime/ranges/settled_sums.hpp"

#include "runtime/support/limits.hpp"

namespace noisec {
namespace {

constexpr f64 not_a_number = std::numeric_limits<f64>::quiet_NaN();

/// Of the sum of the terms' sizes. It is 8 times what `max_octaves` roundings to f32 can add.
constexpr f64 rounding = 0x1p-16;
static_assert(max_octaves * 0x1p-24 * 8 <= rounding);

}  // namespace

std::optional<SettledSum> SettledSum::find(const GraphCopy& copy, Regions& regions, NodeId result) {
    const Graph& graph = copy.original;
    if (graph[result].op != Op::result || graph[graph[result].operands[0]].op != Op::loop) {
        return std::nullopt;
    }
    SettledSum found(copy, result);
    const LoopOperands loop(graph[found.loop_]);
    const NodeId sum = loop.carried(found.slot_);
    const NodeId next = loop.next(found.slot_);
    const f64 rounds = copy.facts[loop.count()].range.high;
    if (graph.dependence[loop.count()].position || rounds < 2 || rounds > max_octaves ||
        graph.constant(graph[sum].operands[0]) != 0.0 || graph[next].op != Op::add ||
        graph[next].operands[0] != sum) {
        return std::nullopt;
    }
    found.term_ = graph[next].operands[1];

    for (const NodeId id : regions.of(found.loop_).body) {
        const auto is_partial_sum = [&](NodeId operand) {
            return operand == sum || operand == next;
        };
        if (id == next ? found.term_ == sum
                       : std::ranges::any_of(regions.needs(id), is_partial_sum)) {
            return std::nullopt;
        }
    }
    for (std::size_t slot = 0; slot < loop.slots(); ++slot) {
        const NodeId own = loop.next(slot);
        if (slot != found.slot_ && (own == sum || own == next || graph.dependence[own].position ||
                                    graph.dependence[loop.carried(slot)].position)) {
            return std::nullopt;
        }
    }
    return found;
}

Term SettledSum::within(const Window& window) const {
    GraphBuilder& builder = *copy_->builder;
    const auto [fall, rise] = reach();

    // A first loop adds up the reach of all the terms, and the sum's own counts that down again.
    Node ahead = uniform_loop();
    const std::size_t first_total = LoopOperands(ahead).slots();
    for (const Term own : {fall, rise}) {
        const Term total = carry(LoopOperands(ahead).slots() - first_total, own.like(0));
        ahead.operands.insert(ahead.operands.end(), {total.id(), (total + own).id()});
    }
    const NodeId totals = builder.add(std::move(ahead));
    const Term whole_fall(builder, builder.add({Op::result, Type::f64, first_total, {totals}}));
    const Term whole_rise(builder, builder.add({Op::result, Type::f64, first_total + 1, {totals}}));
    const Term size = whole_fall + whole_rise;
    const Term error = select(size < 0x1p100, size * rounding + 0x1p-100, size.like(not_a_number));
    const Term fall_left = carry(0, whole_fall + error);
    const Term rise_left = carry(1, whole_rise + error);

    const Node original = builder.graph()[copy_->moved[loop_]];
    const Term sum(builder, LoopOperands(original).carried(slot_));
    const Term next(builder, LoopOperands(original).next(slot_));
    const Term is_below =
        sum.apply(Op::less_equal, (window.low.to(Type::f64) - rise_left).to(sum.type()));
    const Term is_above =
        (window.high.to(Type::f64) + fall_left).to(sum.type()).apply(Op::less_equal, sum);
    const Term is_needed(builder,
                         builder.add({Op::any, Type::boolean, 0, {(!(is_below | is_above)).id()}}));

    Node loop = uniform_loop();
    loop.operands.insert(loop.operands.end(),
                         {fall_left.id(), (fall_left - fall).id(), rise_left.id(),
                          (rise_left - rise).id(), sum.id(), select(is_needed, next, sum).id()});
    const std::size_t last = LoopOperands(loop).slots() - 1;
    return {builder, builder.add({Op::result, sum.type(), last, {builder.add(std::move(loop))}})};
}

NodeId SettledSum::uniform_result(std::size_t slot) const {
    const Type type = copy_->original[LoopOperands(copy_->original[loop_]).carried(slot)].type;
    return copy_->builder->add(
        {Op::result, type, slot < slot_ ? slot : slot - 1, {copy_->builder->add(uniform_loop())}});
}

std::array<Term, 2> SettledSum::reach() const {
    GraphBuilder& builder = *copy_->builder;
    const Envelope bounds = bounds_of(term_, 0);
    const auto held = [&](Term end) {
        const Term wide = max(end.to(Type::f64), 0);
        return select(Term(builder, bounds.holds), wide, wide.like(not_a_number));
    };
    return {held(-Term(builder, bounds.low)), held(Term(builder, bounds.high))};
}

Envelope SettledSum::bounds_of(NodeId id, int depth) const {
    constexpr int deepest = 4;
    GraphBuilder& builder = *copy_->builder;
    const Node& node = copy_->original[id];
    const Interval& range = copy_->facts[id].range;
    if (!copy_->original.dependence[id].position) {
        return envelope_between(builder, copy_->moved[id], copy_->moved[id]);
    }
    if (depth == deepest || !copy_->original.dependence[id].is_in_a_region() ||
        !follows_envelopes(copy_->original, node)) {
        return envelope_of(builder, node.type, range);
    }
    const Envelope first = bounds_of(node.operands.front(), depth + 1);
    return derived_envelope(builder, node, first, bounds_of(node.operands.back(), depth + 1),
                            range);
}

Node SettledSum::uniform_loop() const {
    Node loop = copy_->builder->graph()[copy_->moved[loop_]];
    const auto own = loop.operands.begin() + static_cast<std::ptrdiff_t>(1 + 2 * slot_);
    loop.operands.erase(own, own + 2);
    return loop;
}

Term SettledSum::carry(std::size_t extra_slot, Term initial) const {
    const Node& loop = copy_->original[loop_];
    const RegionSlot name{RegionSlot::unpack(loop.immediate).level,
                          LoopOperands(loop).slots() + extra_slot};
    return {*copy_->builder,
            copy_->builder->add({Op::carried, initial.type(), name.pack(), {initial.id()}})};
}

}  // namespace noisec
