#include "runtime/program/inputs.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/program/pixel_inputs.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

// Out of line, so that a single sample with none of these options pays for none of them.

[[gnu::noinline]] void bind_lod(const ProgramData& program, const FillOptions& options,
                                const std::optional<f64>& grid_spacing, std::span<Bits> slots) {
    if (program.fixed_lod && options.lod && options.lod != program.fixed_lod) {
        throw Error("this program's level of detail was fixed at compile time, to another");
    }
    const Lod& lod = program.fixed_lod ? *program.fixed_lod : *options.lod;
    const std::optional<f64> spacing = lod.spacing ? lod.spacing : grid_spacing;
    if (!spacing) {
        throw Error("level of detail needs its spacing here, since only a grid has a step");
    }
    if (!std::isfinite(*spacing) || *spacing < 0) {
        throw Error("the level of detail's spacing must be finite and at least 0, not " +
                    number_text(*spacing));
    }
    if (!std::isfinite(lod.nyquist) || lod.nyquist <= 0) {
        throw Error("the Nyquist factor must be finite and above 0, not " +
                    number_text(lod.nyquist));
    }
    slots[input_slot::lod_limit] = to_bits(lod.nyquist * std::abs(*spacing));
    slots[input_slot::lod_spacing] = to_bits(std::abs(*spacing));
    slots[input_slot::lod_fade] = to_bits(lod.fade);
    slots[input_slot::lod_cull] = to_bits(lod.cull_layers);
}

[[gnu::noinline]] void bind_parameters(const ProgramData& program, const FillOptions& options,
                                       std::span<Bits> values) {
    std::ranges::transform(program.parameters, values.begin(), [](const Parameter& parameter) {
        return to_bits(parameter.default_value);
    });
    for (const auto& [name, value] : options.parameters) {
        const std::size_t index = checked_parameter(program.parameters, name, value);
        if (!program.parameters[index].fixed) {
            values[index] = to_bits(value);
        }
    }
}

[[gnu::noinline]] void check_requirements(const ProgramData& program, std::span<const Bits> slots,
                                          std::span<Bits> node_values) {
    const Graph& graph = program.graph;
    const std::vector<NodeId>& nodes = program.requirement_nodes;
    const auto value_of = [&](NodeId id) -> Bits& {
        return node_values[static_cast<std::size_t>(std::ranges::lower_bound(nodes, id) -
                                                    nodes.begin())];
    };
    for (const NodeId id : nodes) {
        const Node& node = graph[id];
        std::array<Bits, 3> operands{};
        std::ranges::transform(node.operands, operands.begin(), value_of);
        switch (node.op) {
            case Op::constant: value_of(id) = node.immediate; break;
            case Op::input: value_of(id) = slots[node.immediate]; break;
            case Op::lookup:
                value_of(id) = graph.tables[node.immediate].at(from_bits<i32>(operands[0]));
                break;
            default:
                value_of(id) = evaluate(node.op, node.type, graph[node.operands[0]].type, operands);
        }
    }
    for (const Requirement& requirement : program.requirements) {
        const f64 value = to_f64(graph[requirement.node].type, value_of(requirement.node));
        if (!requirement.allows(value)) {
            throw Error(requirement.complaint(value, "but the parameters make it"));
        }
    }
}

}  // namespace

std::size_t checked_parameter(std::span<const Parameter> parameters, std::string_view name,
                              f64 value) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end()) {
        throw Error("the script has no parameter " + quoted(name) + "; " +
                    suggestion(name, names_of(parameters), "it has"));
    }
    const auto refuse = [&](const std::string& expected) {
        throw Error("parameter " + quoted(name) + " must be " + expected + ", not " +
                    number_text(value));
    };
    if (found->fixed && value != found->default_value) {
        refuse(number_text(found->default_value) + ", as it was fixed at compile time");
    }
    if (found->kind == Parameter::Kind::boolean && value != 0 && value != 1) {
        refuse("0 (false) or 1 (true)");
    }
    if (!std::isfinite(value) || value < found->min || value > found->max) {
        refuse(range_text(found->min, found->max));
    }
    if (found->kind == Parameter::Kind::integer && value != std::floor(value)) {
        refuse("a whole number");
    }
    return static_cast<std::size_t>(found - parameters.begin());
}

std::vector<Interval> possible_inputs(const ProgramData& program) {
    std::vector<Interval> inputs;
    inputs.reserve(input_slot::first_parameter + program.parameters.size());
    for (std::size_t slot = 0; slot < input_slot::first_parameter; ++slot) {
        const bool is_length = slot == input_slot::lod_limit || slot == input_slot::lod_spacing;
        inputs.push_back(is_length ? Interval{0, Interval::infinity}
                                   : Interval::any(input_slot::type_of(slot)));
    }
    constexpr f64 largest = std::numeric_limits<f64>::max();
    for (const Parameter& parameter : program.parameters) {
        inputs.push_back({std::max(parameter.min, -largest), std::min(parameter.max, largest)});
    }
    // The origins and sizes of images and volumes.
    inputs.resize(input_count(program),
                  {-static_cast<f64>(max_pixel_origin), static_cast<f64>(max_pixel_origin)});
    return inputs;
}

std::vector<Interval> known_inputs(std::span<const Bits> bound) {
    std::vector<Interval> inputs(bound.size());
    for (std::size_t slot = 0; slot < bound.size(); ++slot) {
        inputs[slot] = Interval::exactly(input_slot::type_of(slot), bound[slot]);
    }
    return inputs;
}

std::span<const Bits> bind_inputs(const ProgramData& program, const FillOptions& options,
                                  const std::optional<f64>& grid_spacing, std::span<Bits> memory) {
    const std::span<Bits> slots = memory.first(input_count(program));
    slots[input_slot::seed_low] = options.seed & 0xffffffff;
    slots[input_slot::seed_high] = options.seed >> 32;
    slots[input_slot::lod_limit] = slots[input_slot::lod_spacing] = 0;
    slots[input_slot::lod_fade] = slots[input_slot::lod_cull] = 0;
    if (program.fixed_lod || options.lod) {
        bind_lod(program, options, grid_spacing, slots);
    }
    if (!program.parameters.empty() || !options.parameters.empty()) {
        bind_parameters(program, options, slots.subspan(input_slot::first_parameter));
    }
    const std::span<Bits> blocks =
        slots.subspan(input_slot::first_parameter + program.parameters.size());
    if (!blocks.empty() || !options.data.empty()) {
        bind_pixels(program.parameters, options.data, blocks);
    }
    if (!program.requirement_nodes.empty()) {
        check_requirements(program, slots, memory.subspan(slots.size()));
    }
    return slots;
}

void check_fixed_lod(const std::optional<Lod>& lod) {
    if (lod && !lod->spacing) {
        throw Error("a level of detail that is fixed at compile time needs its spacing");
    }
}

}  // namespace noisec
