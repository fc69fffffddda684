#include "runtime/graph/graph.hpp"

#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/operations.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/lanes/scalar.hpp"
#include "runtime/support/internal_error.hpp"
#include "runtime/support/text.hpp"

namespace noisec {

std::optional<f64> Graph::constant(NodeId id) const {
    const Node& node = nodes[id];
    if (node.op != Op::constant) {
        return std::nullopt;
    }
    return to_f64(node.type, node.immediate);
}

Bits TableIndex::intern(std::vector<Table>& tables, const Table& table) {
    const std::size_t hash = std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(table.values.data()), table.values.size() * sizeof(Bits)});
    for (auto [place, end] = places_.equal_range(hash); place != end; ++place) {
        if (tables[place->second] == table) {
            return place->second;
        }
    }
    tables.push_back(table);
    return places_.emplace(hash, tables.size() - 1)->second;
}

Dependence Graph::dependence_of(const Node& node) const {
    Dependence all;
    for (const NodeId operand : node.operands) {
        const Dependence& one = dependence[operand];
        all.seed = all.seed || one.seed;
        all.parameters = all.parameters || one.parameters;
        all.region_levels |= one.region_levels;
        all.samples = all.samples || one.samples;
        all.position_levels |= one.position_levels;
    }
    const std::uint32_t own_level = 1U << RegionSlot::unpack(node.immediate).level;
    if (node.op == Op::coordinate || node.op == Op::nested || node.op == Op::variable) {
        all.samples = true;
    } else if (node.op == Op::captured) {
        all.samples = Capture::unpack(node.immediate).is_map;
    } else if (node.op == Op::input) {
        all.seed =
            node.immediate <= input_slot::seed_high || node.immediate == input_slot::lod_spacing;
        all.parameters = node.immediate >= input_slot::first_parameter;
    } else if (row_of(node.op).form == OpRow::Form::region_argument) {
        all.region_levels |= own_level;
        all.position_levels |= node.op == Op::position ? own_level : 0;
    } else if (is_region(node.op)) {
        all.region_levels &= ~own_level;
        all.position_levels &= ~own_level;
    }
    all.position = all.samples || all.position_levels != 0;
    return all;
}

std::vector<bool> Graph::reachable(std::span<const NodeId> roots) const {
    std::vector<bool> needed(nodes.size());
    for (const NodeId root : roots) {
        needed[root] = true;
    }
    for (std::size_t id = nodes.size(); id-- > 0;) {
        if (needed[id]) {
            for (const NodeId operand : nodes[id].operands) {
                needed[operand] = true;
            }
        }
    }
    return needed;
}

std::string Graph::to_string(std::span<const NodeId> roots) const {
    const std::vector<bool> needed = reachable(roots);
    const auto name = [this](NodeId id) {
        const auto value = constant(id);
        return value ? number_text(*value) : std::string("%").append(std::to_string(id));
    };
    std::string text;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        if (!needed[id] || node.op == Op::constant) {
            continue;
        }
        text.append(name(id)).append(": ").append(noisec::to_string(node.type)).append(" = ");
        text.append(noisec::to_string(node.op));
        text += describe_immediate(node.op, node.type, node.immediate);
        for (const NodeId operand : node.operands) {
            text.append(" ").append(name(operand));
        }
        text += '\n';
    }
    for (const NodeId root : roots) {
        text.append("output ").append(name(root)).append("\n");
    }
    return text;
}

std::size_t result_count(Op op, Bits immediate) {
    return op == Op::source ? SourceSpec::unpack(immediate).result_count()
                            : NestedCall::unpack(immediate).results;
}

std::string describe_immediate(Op op, Type type, Bits immediate) {
    constexpr std::array<std::string_view, input_slot::first_parameter> inputs{
        "seed_low", "seed_high", "lod_limit", "lod_fade", "lod_cull", "lod_spacing"};
    std::string text;
    switch (op) {
        case Op::constant: text = number_text(to_f64(type, immediate)); break;
        case Op::coordinate: text.append(axis_name(immediate)); break;
        case Op::source: text = to_string(SourceSpec::unpack(immediate)); break;
        case Op::input:
            text = immediate < inputs.size()
                       ? std::string(inputs[immediate])
                       : "parameter " + std::to_string(immediate - inputs.size());
            break;
        case Op::interpolate:
        case Op::over_cells:
        case Op::descend: text = describe(op, FieldRegion::unpack(immediate)); break;
        case Op::nested: text = std::to_string(NestedCall::unpack(immediate).index); break;
        case Op::captured: text = std::to_string(Capture::unpack(immediate).index); break;
        case Op::position:
        case Op::site:
        case Op::carried: {
            const auto [level, slot] = RegionSlot::unpack(immediate);
            text.append(std::to_string(level)).append(".").append(std::to_string(slot));
            break;
        }
        default: text = is_pointwise(op) || is_reduction(op) ? "" : std::to_string(immediate);
    }
    return text.empty() ? text : std::string("[").append(text).append("]");
}

std::optional<PointwiseTypes> types_of(Op op, Type result, Type first) {
    std::optional<PointwiseTypes> types;
    lanes::with_operation<lanes::Scalar>(op, result, first, [&]<class F>(F) {
        using Own = lanes::Signature<F>;
        types = {type_of<typename Own::Result>, Own::operand_types};
    });
    return types;
}

Bits evaluate(Op op, Type result, Type first, std::span<const Bits> operands) {
    using lanes::Scalar;
    Bits bits = 0;
    const bool exists = lanes::with_operation<Scalar>(op, result, first, [&]<class F>(F) {
        bits = to_bits(lanes::Signature<F>::call([&]<class T>(T, std::size_t index) {
                           return lanes::Value<Scalar, T>(from_bits<T>(operands[index]));
                       }).raw);
    });
    if (!exists) {
        throw InternalError(std::string(to_string(op)) + " of " + std::string(to_string(first)));
    }
    return bits;
}

}  // namespace noisec
