#pragma once

#include <ranges>
#include <utility>
#include <vector>

#include "runtime/graph/graph.hpp"

namespace noisec {

/// Calls `visit` for a node after all that it `needs`, in their order, and passes over any that
/// `is_done`. It does not recurse, so a long chain is no risk.
template <class IsDone, class Needs, class Visit>
void visit_after_needs(NodeId root, IsDone is_done, Needs needs, Visit visit) {
    std::vector<std::pair<NodeId, bool>> stack{{root, false}};
    while (!stack.empty()) {
        const auto [id, is_ready] = stack.back();
        stack.pop_back();
        if (is_done(id)) {
            continue;
        }
        if (is_ready) {
            visit(id);
            continue;
        }
        stack.emplace_back(id, true);
        const auto& first = needs(id);
        for (const NodeId need : std::views::reverse(first)) {
            stack.emplace_back(need, false);
        }
    }
}

}  // namespace noisec
