#include "runtime/program/extract.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "runtime/graph/walk.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/inputs.hpp"

namespace noisec {
namespace {

/// Copies nodes as they are. Unlike `rebuild` it folds nothing, so a fingerprint stays the same.
class Copier {
public:
    Copier(const Graph& from, Graph& to)
        : from_(from), to_(to), nodes_(from.nodes.size()), tables_(from.tables.size()) {}

    /// Copies a node after all that it needs, and makes `reference` name the copy.
    void move(NodeId& reference) {
        visit_after_needs(
            reference, [&](NodeId id) { return has(id); },
            [&](NodeId id) { return std::span(from_[id].operands); }, [&](NodeId id) { copy(id); });
        reference = moved(reference);
    }

    [[nodiscard]] bool has(NodeId original) const { return nodes_[original].has_value(); }

private:
    [[nodiscard]] NodeId moved(NodeId original) const { return nodes_[original].value_or(0); }

    void copy(NodeId id) {
        Node node = from_[id];
        for (NodeId& operand : node.operands) {
            operand = moved(operand);
        }
        if (node.op == Op::lookup) {
            std::optional<Bits>& table = tables_[node.immediate];
            if (!table) {
                table = to_.tables.size();
                to_.tables.push_back(from_.tables[node.immediate]);
            }
            node.immediate = *table;
        }
        nodes_[id] = static_cast<NodeId>(to_.nodes.size());
        to_.nodes.push_back(std::move(node));
        to_.dependence.push_back(from_.dependence[id]);
    }

    const Graph& from_;
    Graph& to_;
    std::vector<std::optional<NodeId>> nodes_;
    std::vector<std::optional<Bits>> tables_;
};

}  // namespace

std::vector<NodeId> nodes_of_requirements(const ProgramData& program) {
    std::vector<NodeId> checked(program.requirements.size());
    std::ranges::transform(program.requirements, checked.begin(), &Requirement::node);
    for (std::size_t i = 0; i < program.outputs.size(); ++i) {
        for (const Root& root : program.roots[i]) {
            if (program.outputs[i].is_scatter) {
                checked.insert(checked.end(), root.further.begin(), root.further.end());
            }
        }
    }
    const std::vector<bool> needed = program.graph.reachable(checked);
    std::vector<NodeId> nodes;
    for (NodeId id = 0; id < needed.size(); ++id) {
        if (needed[id]) {
            nodes.push_back(id);
        }
    }
    return nodes;
}

ProgramData extract(const ProgramData& program, std::span<const std::string> outputs) {
    ProgramData part;
    part.parameters = program.parameters;
    part.fixed_lod = program.fixed_lod;
    part.warnings = program.warnings;

    Copier copier(program.graph, part.graph);
    for (std::size_t i = 0; i < (outputs.empty() ? program.outputs.size() : outputs.size()); ++i) {
        const std::size_t output = outputs.empty() ? i : program.find_output(outputs[i]);
        part.outputs.push_back(program.outputs[output]);
        for (Root& root : part.roots.emplace_back(program.roots[output])) {
            if (root.node) {
                copier.move(*root.node);
            }
            for (NodeId& node : root.further) {
                copier.move(node);
            }
        }
    }
    std::ranges::copy_if(
        program.requirements, std::back_inserter(part.requirements),
        [&](const Requirement& requirement) { return copier.has(requirement.node); });
    std::ranges::copy_if(program.sites, std::back_inserter(part.sites),
                         [&](const DetailSite& site) { return copier.has(site.value); });
    for (Requirement& requirement : part.requirements) {
        copier.move(requirement.node);
    }
    for (DetailSite& site : part.sites) {
        for (NodeId* node : {&site.value, &site.total, &site.active}) {
            copier.move(*node);
        }
    }
    part.requirement_nodes = nodes_of_requirements(part);
    return part;
}

Program Program::specialized(const Specialization& choices) const {
    const IeeeFloatMode mode;
    check_fixed_lod(choices.fixed_lod);
    ProgramData program = extract(*data_, choices.outputs);
    // Refuses wrong values, and any that differ from what is fixed already.
    Inputs().bind(program, {.parameters = choices.fixed_parameters, .lod = choices.fixed_lod});
    for (const auto& [name, value] : choices.fixed_parameters) {
        Parameter& parameter =
            program.parameters[checked_parameter(program.parameters, name, value)];
        if (!std::exchange(parameter.fixed, true)) {
            parameter.default_value = value;
        }
    }
    if (!program.fixed_lod) {
        program.fixed_lod = choices.fixed_lod;
    }
    return Program(std::make_shared<const ProgramData>(std::move(program)));
}

}  // namespace noisec
