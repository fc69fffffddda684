#include "runtime/program/program_data.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/graph/input_slots.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/support/text.hpp"

namespace noisec {

std::string_view to_string(ValueType type) {
    constexpr std::array<std::string_view, 6> names{"f32", "f64", "u8", "u16", "i32", "u32"};
    const auto index = static_cast<std::size_t>(type);
    return index < names.size() ? names[index] : "an unknown type";
}

void check_dims(int dims) {
    if (dims != 2 && dims != 3) {
        throw Error("samples have 2 or 3 dimensions, not " + std::to_string(dims));
    }
}

bool Requirement::allows(f64 value) const {
    return value >= min && value <= max && (!whole || value == std::floor(value));
}

std::string Requirement::complaint(f64 value, std::string_view cause) const {
    const bool in_range = value >= min && value <= max;
    return argument + " must be " + (in_range ? "a whole number" : range_text(min, max)) + ", " +
           std::string(cause) + " " + number_text(value);
}

std::size_t ProgramData::find_output(std::string_view name) const {
    const auto found =
        name.empty() ? outputs.begin() : std::ranges::find(outputs, name, &Output::name);
    if (found == outputs.end()) {
        throw Error("the program has no output " + quoted(name) + "; " +
                    suggestion(name, names_of(outputs), "it has"));
    }
    return static_cast<std::size_t>(found - outputs.begin());
}

NodeId ProgramData::root(std::size_t output, int dims) const {
    check_dims(dims);
    const Root& found = roots[output].at(dims == 2 ? 0 : 1);
    if (!found.node) {
        throw Error("output " + quoted(outputs[output].name) + " has no " + std::to_string(dims) +
                    "D samples:\n" + found.why_not.to_string());
    }
    return *found.node;
}

std::vector<NodeId> ProgramData::roots_of(std::span<const std::size_t> chosen, int dims) const {
    std::vector<NodeId> nodes;
    for (const std::size_t output : chosen) {
        nodes.push_back(root(output, dims));
        if (!outputs[output].is_scatter) {
            const std::vector<NodeId>& further = roots[output].at(dims == 2 ? 0 : 1).further;
            nodes.insert(nodes.end(), further.begin(), further.end());
        }
    }
    return nodes;
}

Rebuilt specialize(const Graph& graph, std::span<const NodeId> roots,
                   std::span<const std::optional<Bits>> inputs) {
    return rebuild(graph, roots, [&](GraphBuilder& builder, NodeId /*original*/, Node node) {
        if (node.op == Op::input && node.immediate < inputs.size()) {
            if (const std::optional<Bits> value = inputs[node.immediate]) {
                return builder.constant(node.type, *value);
            }
        }
        return builder.add(std::move(node));
    });
}

std::vector<std::optional<Bits>> fixed_inputs(const ProgramData& program) {
    Inputs binder;
    const std::span<const Bits> defaults = binder.bind(program, {});
    std::vector<std::optional<Bits>> fixed(defaults.size());
    const InputSlots slots(program.parameters);
    for (std::size_t slot = input_slot::lod_limit; slot < fixed.size(); ++slot) {
        const InputSlots::Data* const data = slots.owner_of(slot);
        const std::size_t parameter =
            data != nullptr ? data->parameter : slot - input_slot::first_parameter;
        if (slot < input_slot::first_parameter ? program.fixed_lod.has_value()
                                               : program.parameters[parameter].fixed) {
            fixed[slot] = defaults[slot];
        }
    }
    return fixed;
}

}  // namespace noisec
