#include "compiler/frontend/sema/assemble.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "runtime/program/cost.hpp"
#include "runtime/program/extract.hpp"

namespace noisec::sema {
namespace {

/// For each node, whether it is plain arithmetic, which a fill can evaluate before it starts.
std::vector<bool> plain_nodes(const Graph& graph) {
    std::vector<bool> plain(graph.nodes.size());
    for (NodeId id = 0; id < plain.size(); ++id) {
        const Node& node = graph[id];
        plain[id] =
            (is_pointwise(node.op) || node.op == Op::constant || node.op == Op::input ||
             node.op == Op::lookup) &&
            std::ranges::all_of(node.operands, [&](NodeId operand) { return plain[operand]; });
    }
    return plain;
}

void keep_requirements(Lowering& lowering, const std::vector<bool>& needed, ProgramData& program) {
    const Graph& graph = lowering.builder.graph();
    const std::vector<bool> plain = plain_nodes(graph);
    std::vector<const Lowering::Demand*> kept;
    std::vector<NodeId> nodes;
    std::set<std::tuple<NodeId, f64, f64, bool>> seen;
    for (const Lowering::Demand& demand : lowering.demands) {
        const Requirement& asked = demand.requirement;
        if (needed[asked.node] && plain[asked.node] &&
            seen.emplace(asked.node, asked.min, asked.max, asked.whole).second) {
            kept.push_back(&demand);
            nodes.push_back(asked.node);
        }
    }

    std::vector<std::optional<Bits>> defaults(input_slot::first_parameter);
    for (const Parameter& parameter : program.parameters) {
        defaults.emplace_back(to_bits(parameter.default_value));
    }
    const Rebuilt known = specialize(graph, nodes, defaults);
    for (const Lowering::Demand* demand : kept) {
        Requirement asked = demand->requirement;
        const f64 value = known.graph.constant(known.moved[asked.node]).value_or(asked.min);
        if (!asked.allows(value)) {
            lowering.reporter.error(
                {demand->span, asked.complaint(value, "but the parameters' defaults make it")});
        }
        asked.argument += " at " + demand->span.location();
        program.requirements.push_back(std::move(asked));
    }
}

void drop_repeats(std::vector<DetailSite>& sites) {
    const auto key = [](const DetailSite& site) {
        return std::tie(site.detail.file, site.detail.line, site.detail.column, site.value,
                        site.active);
    };
    // Two declarations that make the same call share a site, which is named after the first.
    std::ranges::stable_sort(sites, {}, key);
    sites.erase(std::ranges::unique(sites, {}, key).begin(), sites.end());
}

void keep_sites(const Lowering& lowering, const std::vector<bool>& needed, ProgramData& program) {
    // A fractal whose value no output needs still counts if one needs its gradient.
    std::map<NodeId, NodeId> stand_ins;
    const auto needed_for = [&](NodeId id) -> std::optional<NodeId> {
        const auto found = stand_ins.find(id);
        return needed[id]                 ? id
               : found != stand_ins.end() ? std::optional(found->second)
                                          : std::nullopt;
    };
    for (const auto& [slope, from] : std::views::reverse(lowering.derived)) {
        if (const std::optional<NodeId> node = needed_for(slope)) {
            stand_ins.emplace(from, *node);
        }
    }
    for (const DetailSite& site : lowering.sites) {
        if (const std::optional<NodeId> node = needed_for(site.value)) {
            program.sites.emplace_back(site).value = *node;
        }
    }
    drop_repeats(program.sites);
}

/// These only guide `gradient`. Without them, a field under a gradient is the same nodes as beside
/// it.
bool is_marker(Op op) {
    return op == Op::variable || op == Op::twin;
}

NodeId without_marker(GraphBuilder& builder, NodeId /*original*/, Node node) {
    return is_marker(node.op) ? node.operands[0] : builder.add(std::move(node));
}

}  // namespace

void assemble(Lowering& lowering, ProgramData& program) {
    std::vector<NodeId*> references;
    for (auto& roots : program.roots) {
        for (Root& root : roots) {
            if (root.node) {
                references.push_back(&*root.node);
            }
            for (NodeId& node : root.further) {
                references.push_back(&node);
            }
        }
    }
    const auto referenced = [&] {
        std::vector<NodeId> nodes(references.size());
        std::ranges::transform(references, nodes.begin(),
                               [](const NodeId* reference) { return *reference; });
        return nodes;
    };
    const Graph& graph = lowering.builder.graph();
    const std::vector<bool> needed = graph.reachable(referenced());
    try {
        check_size(static_cast<f64>(std::ranges::count(needed, true)), lowering.limits());
    } catch (const Error& too_large) {
        lowering.blame_graph_size(too_large.what());
        throw;
    }
    lowering.pitfalls.report(graph, needed, program.parameters);
    keep_requirements(lowering, needed, program);
    keep_sites(lowering, needed, program);

    for (Requirement& requirement : program.requirements) {
        references.push_back(&requirement.node);
    }
    for (DetailSite& site : program.sites) {
        references.insert(references.end(), {&site.value, &site.total, &site.active});
    }
    const auto compact = [&](const Graph& from) {
        Rebuilt made = rebuild(from, referenced(), without_marker);
        for (NodeId* reference : references) {
            *reference = made.moved[*reference];
        }
        program.graph = std::move(made.graph);
    };
    compact(graph);
    if (std::ranges::any_of(graph.nodes, is_marker, &Node::op)) {
        // Again, for what only the markers read.
        compact(program.graph);
        drop_repeats(program.sites);
    }
    program.requirement_nodes = nodes_of_requirements(program);
    check_size_and_cost(program, lowering.limits());
}

}  // namespace noisec::sema
