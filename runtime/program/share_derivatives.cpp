#include "runtime/program/share_derivatives.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/graph/copy_nodes.hpp"
#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec {
namespace {

/// What decides the bits of one result of a closed region, besides the region's place and settings:
/// the value, the leader that it follows if any, and the orders of the weights.
using Blend = std::tuple<NodeId, std::optional<NodeId>, decltype(FieldResult::orders)>;

std::vector<Blend> blends_of(const Node& node) {
    const FieldRegion region = FieldRegion::unpack(node.immediate);
    const std::span<const NodeId> values = field_values(node);
    std::vector<Blend> all;
    for (const auto& [value, orders] : field_results(node)) {
        all.emplace_back(values[value],
                         region.is_follower(value) ? std::optional(values[value % region.leaders])
                                                   : std::nullopt,
                         orders);
    }
    return all;
}

/// All of a closed region that its derivatives leave as it is.
auto frame_of(const Node& node) {
    FieldRegion region = FieldRegion::unpack(node.immediate);
    region.sloped = region.curved = region.leaders = 0;
    std::vector<NodeId> leading(node.operands.begin(),
                                node.operands.end() - std::ssize(field_values(node)));
    return std::tuple(node.op, region.pack(), std::move(leading));
}

/// Finds, for sources and regions, a wider one that has all their results.
class WiderNodes {
public:
    explicit WiderNodes(const Fields& fields) : graph_(fields.graph) {
        const std::vector<bool> needed = graph_.reachable(fields.roots);
        std::vector<NodeId> all;
        std::map<decltype(frame_of({})), std::vector<NodeId>> closed;
        for (NodeId id = 0; id < needed.size(); ++id) {
            if (needed[id] && has_results(graph_[id].op) && graph_.dependence[id].position) {
                (is_closed(graph_[id].op) ? closed[frame_of(graph_[id])] : all).push_back(id);
            }
        }
        for (const auto& [frame, alike] : closed) {
            find_wider_regions(alike);
        }
        // In this order, the nodes that extend one come right after it.
        std::ranges::sort(all, {}, [&](NodeId id) {
            return std::tie(graph_[id].op, graph_[id].operands, graph_[id].immediate);
        });
        for (std::size_t i = all.size(); i-- > 0;) {
            find_wider(all[i], std::span(all).subspan(i + 1));
        }
    }

    [[nodiscard]] bool is_empty() const { return wider_.empty(); }

    [[nodiscard]] std::optional<NodeId> of(NodeId id) const {
        const auto found = wider_.find(id);
        return found != wider_.end() ? std::optional(found->second) : std::nullopt;
    }

    /// Where `wider` has that result of `narrow`.
    [[nodiscard]] static Bits place_of(Bits result, const Node& narrow, const Node& wider) {
        if (is_closed(narrow.op)) {
            const std::vector<Blend> all = blends_of(wider);
            return static_cast<Bits>(std::ranges::find(all, blends_of(narrow)[result]) -
                                     all.begin());
        }
        return narrow.op == Op::source
                   ? result * SourceSpec::unpack(wider.immediate).results_per_value()
                   : result;
    }

private:
    /// Sharing only saves time, so it is given up in a graph that is made to be slow.
    static constexpr std::size_t max_work = std::size_t{1} << 20;

    void find_wider(NodeId id, std::span<const NodeId> later) {
        const Node& narrow = graph_[id];
        for (const NodeId other : later) {
            const Node& wide = graph_[other];
            work_ += narrow.operands.size();
            if (work_ > max_work || wide.op != narrow.op ||
                std::ranges::mismatch(narrow.operands, wide.operands).in1 !=
                    narrow.operands.end()) {
                return;
            }
            if (extends(wide, narrow) && can_stand_in(other, id)) {
                wider_[id] = of(other).value_or(other);
                return;
            }
        }
    }

    void find_wider_regions(std::span<const NodeId> alike) {
        std::vector<std::pair<NodeId, std::set<Blend>>> all;
        for (const NodeId id : alike) {
            const std::vector<Blend> own = blends_of(graph_[id]);
            all.emplace_back(id, std::set(own.begin(), own.end()));
        }
        std::ranges::stable_sort(all, std::greater(),
                                 [](const auto& own) { return own.second.size(); });
        for (const auto& [id, blends] : all) {
            for (const auto& [other, more] : all) {
                work_ += more.size();
                if (work_ > max_work || more.size() <= blends.size()) {
                    break;
                }
                if (std::ranges::includes(more, blends) && can_stand_in(other, id)) {
                    wider_[id] = of(other).value_or(other);
                    break;
                }
            }
        }
    }

    /// For two nodes of one operation, of which `wide` starts with the operands of `narrow`.
    static bool extends(const Node& wide, const Node& narrow) {
        if (narrow.op == Op::source) {
            SourceSpec spec = SourceSpec::unpack(narrow.immediate);
            return std::exchange(spec.derivatives, SourceSpec::with_gradient) == 0 &&
                   spec.pack() == wide.immediate;
        }
        return narrow.op == Op::loop && wide.immediate == narrow.immediate;
    }

    /// Regions share their bodies, and each around `narrow` must give all that `wide` reads.
    bool can_stand_in(NodeId wide, NodeId narrow) {
        return graph_.dependence[wide].samples == graph_.dependence[narrow].samples &&
               std::ranges::includes(outer_arguments(narrow), outer_arguments(wide));
    }

    std::set<NodeId> outer_arguments(NodeId id) {
        std::set<NodeId> arguments;
        std::set<NodeId> seen;
        for (std::vector open{id}; !open.empty(); ++work_) {
            const NodeId next = open.back();
            open.pop_back();
            if (!graph_.dependence[next].is_in_a_region() || !seen.insert(next).second) {
                continue;
            }
            if (row_of(graph_[next].op).form == OpRow::Form::region_argument) {
                arguments.insert(next);
            }
            std::ranges::copy(regions_.needs(next), std::back_inserter(open));
        }
        return arguments;
    }

    const Graph& graph_;
    Regions regions_{graph_};
    std::map<NodeId, NodeId> wider_;
    std::size_t work_ = 0;
};

}  // namespace

Fields share_derivatives(Fields fields) {
    const WiderNodes wider(fields);
    if (wider.is_empty()) {
        return fields;
    }
    const Graph& graph = fields.graph;
    GraphBuilder builder;
    NodeCopier copier(graph, builder);
    // A node that waits for its operands cannot give one of them its value.
    std::vector<bool> is_waiting(graph.nodes.size());
    const auto whole_of = [&](const Node& result) {
        const NodeId whole = wider.of(result.operands[0]).value_or(result.operands[0]);
        return is_waiting[whole] ? result.operands[0] : whole;
    };
    const auto needs = [&](NodeId id) {
        is_waiting[id] = true;
        return graph[id].op == Op::result ? std::vector{whole_of(graph[id])} : graph[id].operands;
    };
    const auto make = [&](NodeId id) {
        is_waiting[id] = false;
        const Node& node = graph[id];
        if (node.op != Op::result || whole_of(node) == node.operands[0]) {
            return copier.plain(id);
        }
        const NodeId whole = whole_of(node);
        const Bits place =
            WiderNodes::place_of(node.immediate, graph[node.operands[0]], graph[whole]);
        return builder.add({Op::result, node.type, place, {copier[whole]}});
    };
    for (NodeId& root : fields.roots) {
        root = copier.copy(root, needs, make);
    }
    return {std::move(builder).take(), std::move(fields.roots)};
}

}  // namespace noisec
