#include "compiler/frontend/sema/probe.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "runtime/graph/field_regions.hpp"

namespace noisec::sema {
namespace {

Bits as(Type type, f64 value) {
    return evaluate(Op::convert, type, Type::f64, std::array{to_bits(value)});
}

/// Multiples of the golden ratio spread evenly, however few are taken.
f64 stand_in_for_noise(NodeId id, std::size_t sample) {
    const f64 turns =
        (std::sqrt(static_cast<f64>(id)) + static_cast<f64>(sample)) * std::numbers::phi;
    return 2 * (turns - std::floor(turns)) - 1;
}

}  // namespace

Probe::Probe(const Graph& graph, const std::vector<bool>& wanted, std::span<const f64> parameters,
             std::size_t sample)
    : graph_(graph), values_(wanted.size()) {
    for (NodeId id = 0; id < wanted.size(); ++id) {
        if (wanted[id]) {
            values_[id] = value_of(id, parameters, sample);
        }
    }
}

Bits Probe::value_of(NodeId id, std::span<const f64> parameters, std::size_t sample) const {
    const Node& node = graph_[id];
    if (is_pointwise(node.op)) {
        std::array<Bits, max_pointwise_operands> operands{};
        std::ranges::transform(node.operands, operands.begin(),
                               [&](NodeId operand) { return values_[operand]; });
        return evaluate(node.op, node.type, graph_[node.operands[0]].type, operands);
    }
    switch (node.op) {
        case Op::constant: return node.immediate;
        case Op::coordinate: return to_bits(static_cast<f64>(sample * (3 + 4 * node.immediate)));
        case Op::input:
            return node.immediate >= input_slot::first_parameter &&
                           node.immediate < input_slot::first_parameter + parameters.size()
                       ? to_bits(parameters[node.immediate - input_slot::first_parameter])
                       : 0;
        case Op::variable:
        case Op::twin:
        case Op::carried: return values_[node.operands[0]];
        case Op::lookup:
            return graph_.tables[node.immediate].at(from_bits<i32>(values_[node.operands[0]]));
        case Op::result: {
            const Node& whole = graph_[node.operands[0]];
            if (is_closed(whole.op)) {
                const std::span<const NodeId> own = field_values(whole);
                return node.immediate < own.size() ? values_[own[node.immediate]]
                                                   : as(node.type, stand_in_for_noise(id, sample));
            }
            return whole.op == Op::loop ? values_[whole.operands[2 + 2 * node.immediate]]
                                        : as(node.type, stand_in_for_noise(id, sample));
        }
        default: return 0;
    }
}

}  // namespace noisec::sema
