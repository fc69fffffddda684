#include <algorithm>
#include <set>
#include <string_view>

#include "runtime/graph/verify.hpp"
#include "runtime/nested/scatter.hpp"
#include "runtime/program/cost.hpp"
#include "runtime/program/extract.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/program/program_file.hpp"
#include "runtime/support/words.hpp"

namespace noisec {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw Error(otherwise);
    }
}

/// Names end up in exported code, so they hold only what a script's can.
bool is_name(std::string_view name, bool may_have_dots) {
    bool starts_word = true;
    for (const char c : name) {
        const bool may_start = is_letter(c) || c == '_';
        const bool may_follow = is_word_character(c) || (c == '.' && may_have_dots);
        if (!(starts_word ? may_start : may_follow)) {
            return false;
        }
        starts_word = c == '.';
    }
    return !starts_word;
}

void verify_parameters(std::span<const Parameter> parameters) {
    std::set<std::string_view> names;
    for (const Parameter& parameter : parameters) {
        require(is_name(parameter.name, true),
                "a parameter's name is not one that a script can have");
        require(names.insert(parameter.name).second, "two parameters have one name");
        require(parameter.min <= parameter.max, "a parameter's range is empty");
        checked_parameter({&parameter, 1}, parameter.name, parameter.default_value);
    }
}

void verify_root(const Graph& graph, const Output& output, const Root& root) {
    if (!root.node) {
        require(root.further.empty(), "an output has components but no samples");
        return;
    }
    const auto& settings = drivers::scatter_setting::types;
    require(output.is_scatter
                ? root.further.size() == settings.size() && output.type == ValueType::f32
                : root.further.size() < max_grid_dims,
            "an output has the wrong number of parts");
    const auto verify_part = [&](NodeId id, Type type) {
        require(
            is_value(graph, id) && graph[id].type == type && !graph.dependence[id].is_in_a_region(),
            is_plain(output) ? "an output is not an f32 outside of all loops"
                             : "a part of an output is of the wrong type, or lies in a loop");
    };
    verify_part(*root.node, node_type_of(output.type));
    for (std::size_t i = 0; i < root.further.size(); ++i) {
        verify_part(root.further[i],
                    output.is_scatter ? settings.at(i) : node_type_of(output.type));
    }
}

void verify_outputs(const ProgramData& program) {
    const Graph& graph = program.graph;
    require(!program.outputs.empty(), "it has no output");
    for (const Output& output : program.outputs) {
        require(is_name(output.name, false), "an output's name is not one that a script can have");
        require(output.has_2d || output.has_3d, "an output has neither 2D nor 3D samples");
    }
    std::vector<NodeId> flat_roots;
    for (std::size_t i = 0; i < program.outputs.size(); ++i) {
        for (const Root& root : program.roots[i]) {
            verify_root(graph, program.outputs[i], root);
        }
        if (const Root& in_2d = program.roots[i][0]; in_2d.node) {
            flat_roots.push_back(*in_2d.node);
            flat_roots.insert(flat_roots.end(), in_2d.further.begin(), in_2d.further.end());
        }
    }
    const std::vector<bool> in_2d = graph.reachable(flat_roots);
    for (NodeId id = 0; id < in_2d.size(); ++id) {
        require(!in_2d[id] || graph[id].op != Op::coordinate || graph[id].immediate < 2,
                "a 2D output reads z");
    }
}

void verify_requirements(ProgramData& program) {
    for (const Requirement& requirement : program.requirements) {
        require(is_value(program.graph, requirement.node), "a requirement names no value");
    }
    program.requirement_nodes = nodes_of_requirements(program);
    for (const NodeId id : program.requirement_nodes) {
        const Op op = program.graph[id].op;
        require(is_pointwise(op) || op == Op::constant || op == Op::input || op == Op::lookup,
                "a requirement needs more than arithmetic on the inputs");
    }
}

void verify_sites(const ProgramData& program) {
    const Graph& graph = program.graph;
    const auto is_count = [&](NodeId id) {
        return is_value(graph, id) &&
               (graph[id].type == Type::i32 || graph[id].type == Type::boolean);
    };
    for (const DetailSite& site : program.sites) {
        require(is_value(graph, site.value), "a detail names no value");
        require(is_count(site.total) && is_count(site.active),
                "a detail's count is not an i32 or a bool");
    }
}

}  // namespace

void verify(ProgramData& program, const Limits& limits) {
    verify_parameters(program.parameters);
    verify_nodes(program.graph, InputSlots(program.parameters));
    verify_outputs(program);
    check_size_and_cost(program, limits);
    verify_flow(program.graph);
    verify_requirements(program);
    verify_sites(program);
    // The defaults must meet the requirements, and a fixed level of detail must be a proper one.
    Inputs().bind(program, {});
}

}  // namespace noisec
