#include "compiler/frontend/derivatives/differentiator.hpp"

#include <ranges>

#include "compiler/frontend/derivatives/rules.hpp"
#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/walk.hpp"

namespace noisec::derivatives {

Differentiator::Differentiator(GraphBuilder& builder, std::function<void(std::size_t)> spend)
    : builder_(builder), spend_(std::move(spend)), regions_(builder.graph()) {}

std::vector<Slopes> Differentiator::slopes(std::span<const NodeId> values,
                                           std::span<const Seed> seeds) {
    return slopes_within(0, values, seeds);
}

std::vector<Slopes> Differentiator::slopes_within(Bits level, std::span<const NodeId> values,
                                                  std::span<const Seed> seeds) {
    frames_.push_back({level});
    for (const Seed& seed : seeds) {
        frames_.back().known[seed.node] = {seed.slopes};
    }
    std::vector<Slopes> found;
    for (const NodeId value : values) {
        visit(value);
        found.push_back(of(value));
    }
    frames_.pop_back();
    return found;
}

std::size_t Differentiator::frame_of(NodeId id) const {
    std::size_t frame = frames_.size() - 1;
    while (frame > 0 && builder_.graph().dependence[id].is_outside(frames_[frame].level)) {
        --frame;
    }
    return frame;
}

Slopes Differentiator::of(NodeId operand) const {
    const auto& known = frames_[frame_of(operand)].known;
    const auto found = known.find(operand);
    return found != known.end() && !found->second.empty() ? found->second[0] : Slopes();
}

std::vector<NodeId> Differentiator::needs(NodeId id) {
    const Node& node = builder_.graph()[id];
    std::span<const NodeId> followed;
    if (node.op == Op::loop) {
        spend_(regions_.of(id).body.size());
        followed = regions_.of(id).captures;
    } else if (is_closed(node.op) && is_float(node.type)) {
        followed =
            std::span(node.operands).first(FieldOperands::of(node.op, node.immediate).values);
    } else if (is_pointwise(node.op)) {
        followed = followed_operands(node);
    } else if (node.op == Op::source && node.type == Type::f32) {
        followed = node.operands;
    } else if (node.op == Op::variable || node.op == Op::twin ||
               (node.op == Op::result && is_float(node.type))) {
        followed = std::span(node.operands).last(1);
    }
    return {followed.begin(), followed.end()};
}

void Differentiator::keep(NodeId id, std::vector<Slopes> slopes) {
    for (const Slope& slope : slopes.empty() ? Slopes() : slopes[0]) {
        if (!slope.is_zero()) {
            derived_.push_back({slope.core(), id});
        }
    }
    frames_[frame_of(id)].known.emplace(id, std::move(slopes));
}

void Differentiator::visit(NodeId root) {
    const auto is_done = [&](NodeId id) {
        const Dependence on = builder_.graph().dependence[id];
        return (!on.position && !on.is_in_a_region()) || frames_[frame_of(id)].known.contains(id);
    };
    visit_after_needs(
        root, is_done,
        [&](NodeId id) {
            spend_(1);
            return needs(id);
        },
        [&](NodeId id) {
            spend_(1);
            keep(id, derive(id));
        });
}

std::vector<Slopes> Differentiator::derive(NodeId id) {
    const Node own = node(id);
    if (own.op == Op::loop) {
        return loop_slopes(*this, id);
    }
    if (!is_float(own.type)) {
        return {};
    }
    switch (own.op) {
        case Op::interpolate:
        case Op::over_cells: return field_region_slopes(*this, id);
        case Op::variable:
        case Op::twin: return {of(own.operands.back())};
        case Op::result: break;
        default: return {is_pointwise(own.op) ? pointwise_slopes(*this, id) : Slopes()};
    }
    const NodeId whole = own.operands[0];
    if (builder_.graph()[whole].op == Op::source) {
        return {source_slopes(*this, whole, own.immediate)};
    }
    const std::vector<Slopes>& results = frames_[frame_of(whole)].known.at(whole);
    return {results.at(own.immediate)};
}

}  // namespace noisec::derivatives
