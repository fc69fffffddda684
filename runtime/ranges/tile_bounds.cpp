#include "runtime/ranges/tile_bounds.hpp"

#include <bit>

namespace noisec {

Envelope TileBounds::foreseen(NodeId original, Noise affordable, int depth) {
    constexpr int deepest = 16;
    const Node& node = copy_.original[original];
    const NodeFacts& facts = copy_.facts[original];
    affordable = std::min(affordable, facts.noise);
    if (const auto found = known_.find({original, affordable}); found != known_.end()) {
        return found->second;
    }

    GraphBuilder& builder = *copy_.builder;
    const bool is_affordable = facts.noise == affordable;
    // Measuring a map and a column takes far less than measuring their sum, and loses nothing.
    const auto is_narrower = [&](NodeId operand) {
        return copy_.facts[operand].axes != facts.axes;
    };
    const bool is_worth_splitting = std::popcount(facts.axes) > 1 &&
                                    (std::popcount(facts.axes) > 2 || facts.noise == Noise::none ||
                                     std::ranges::all_of(node.operands, is_narrower));
    Envelope bounds;
    if (follows_envelopes(copy_.original, node) && depth < deepest &&
        (!is_affordable || is_worth_splitting)) {
        const Envelope first = foreseen(node.operands.front(), affordable, depth + 1);
        bounds =
            derived_envelope(builder, node, first,
                             foreseen(node.operands.back(), affordable, depth + 1), facts.range);
    } else {
        bounds = is_affordable ? measured(copy_.moved[original])
                               : envelope_of(builder, node.type, facts.range);
    }
    return known_[{original, affordable}] = bounds;
}

Envelope TileBounds::measured(NodeId value) const {
    GraphBuilder& builder = *copy_.builder;
    if (!builder.graph().dependence[value].position) {
        return envelope_between(builder, value, value);
    }
    const Type type = builder.graph()[value].type;
    const NodeId low = builder.add({Op::least, type, 0, {value}});
    return envelope_between(builder, low, builder.add({Op::greatest, type, 0, {value}}));
}

}  // namespace noisec
