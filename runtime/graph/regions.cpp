#include "runtime/graph/regions.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "runtime/graph/field_regions.hpp"

namespace noisec {

const GraphRegion& Regions::of(NodeId region) {
    if (const auto known = known_.find(region); known != known_.end()) {
        return known->second;
    }
    GraphRegion found;
    const Node& node = graph_[region];
    const std::span<const NodeId> values =
        is_field_region(node.op) ? field_values(node) : node.operands;
    std::vector<NodeId> open(values.begin(), values.end());
    std::unordered_set<NodeId> seen;
    while (!open.empty()) {
        const NodeId id = open.back();
        open.pop_back();
        if (!seen.insert(id).second) {
            continue;
        }
        if (graph_.dependence[id].is_outside(RegionSlot::unpack(node.immediate).level)) {
            found.captures.push_back(id);
            continue;
        }
        found.body.push_back(id);
        // This recurses only into a deeper level.
        const std::vector<NodeId>& more = needs(id);
        open.insert(open.end(), more.begin(), more.end());
    }
    if (is_field_region(node.op)) {
        found.body_captures = found.captures;
        std::ranges::copy_if(node.operands, std::back_inserter(found.captures),
                             [&](NodeId id) { return seen.insert(id).second; });
    }
    std::ranges::sort(found.captures);
    return known_.emplace(region, std::move(found)).first->second;
}

std::vector<std::uint32_t> varying_levels(const Graph& graph) {
    const auto own_level = [&](NodeId id) {
        return 1U << RegionSlot::unpack(graph[id].immediate).level;
    };
    std::vector<std::vector<NodeId>> users(graph.nodes.size());
    std::unordered_multimap<NodeId, NodeId> handed_to;
    std::vector<NodeId> open;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        for (const NodeId operand : graph[id].operands) {
            users[operand].push_back(id);
        }
        const LoopOperands loop(graph[id]);
        for (std::size_t slot = 0; graph[id].op == Op::loop && slot < loop.slots(); ++slot) {
            handed_to.emplace(loop.next(slot), loop.carried(slot));
        }
        if (graph.dependence[id].position) {
            open.push_back(id);
        }
    }

    std::vector<std::uint32_t> levels(graph.nodes.size());
    const auto add = [&](NodeId id, std::uint32_t more) {
        if ((more & ~levels[id]) != 0) {
            levels[id] |= more;
            open.push_back(id);
        }
    };
    while (!open.empty()) {
        const NodeId id = open.back();
        open.pop_back();
        for (auto [entry, end] = handed_to.equal_range(id); entry != end; ++entry) {
            add(entry->second, own_level(entry->second));
        }
        for (const NodeId user : users[id]) {
            add(user, is_region(graph[user].op) ? levels[id] & ~own_level(user) : levels[id]);
        }
    }
    return levels;
}

}  // namespace noisec
