#include "runtime/graph/loop_bodies.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace noisec {

const LoopBodies::Body& LoopBodies::of(NodeId loop) {
    if (const auto found = known_.find(loop); found != known_.end()) {
        return found->second;
    }
    Body body;
    std::vector<NodeId> open = graph_[loop].operands;
    std::unordered_set<NodeId> seen;
    while (!open.empty()) {
        const NodeId id = open.back();
        open.pop_back();
        if (!seen.insert(id).second) {
            continue;
        }
        if (graph_.dependence[id].loops >> graph_[loop].immediate == 0) {
            body.outside.push_back(id);
            continue;
        }
        body.inside.push_back(id);
        // This recurses only into a deeper level.
        const std::vector<NodeId>& more = needs(id);
        open.insert(open.end(), more.begin(), more.end());
    }
    std::ranges::sort(body.outside);
    return known_.emplace(loop, std::move(body)).first->second;
}

}  // namespace noisec
