#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/graph/graph.hpp"

// A region is a node that runs a body of other nodes several times. The operations whose form in
// op_list.hpp is `region` are its kinds; they are the `loop`, as over octaves, and those
// of field_regions.hpp.
//
// A region hands values to its body through its arguments, as a loop does through `index` and
// `carried`. An argument names its region only by the level at which that is nested, so two equal
// regions are one node, and regions of one level can share parts of their bodies. Bodies are
// therefore not stored in the graph: `Regions` finds each one, and all other code reads it there.
//
// For a sum of three octaves, with %f the source's value at the zoom that %index gives:
//
//     %index = index[0]                   the region: %loop, of level 0
//     %sum   = carried[0.0] %zero         its body:   %index, %sum, %f and %next
//     %next  = add %sum %f                it captures %three, %zero, and what %f reads besides
//     %loop  = loop[0] %three %sum %next
//     %total = result[0] %loop

namespace noisec {

/// The immediate of a region's argument.
struct RegionSlot {
    Bits level = 0;
    /// Tells apart the arguments that have one operation.
    Bits slot = 0;

    [[nodiscard]] constexpr Bits pack() const { return slot * max_loop_depth + level; }
    [[nodiscard]] static constexpr RegionSlot unpack(Bits immediate) {
        return {immediate % max_loop_depth, immediate / max_loop_depth};
    }
};

/// Reads the operands of a `loop` node: its count, and then for each slot a `carried` node and the
/// value that this takes in the next round.
class LoopOperands {
public:
    explicit LoopOperands(const Node& loop) : operands_(loop.operands) {}

    [[nodiscard]] NodeId count() const { return operands_[0]; }
    [[nodiscard]] std::size_t slots() const { return operands_.size() / 2; }
    [[nodiscard]] NodeId carried(std::size_t slot) const { return operands_[1 + 2 * slot]; }
    [[nodiscard]] NodeId next(std::size_t slot) const { return operands_[2 + 2 * slot]; }

private:
    std::span<const NodeId> operands_;
};

struct GraphRegion {
    /// The nodes that it runs anew each time. A region within it stands for its own body too.
    std::vector<NodeId> body;
    /// The nodes outside it that it reads, in the order of the graph.
    std::vector<NodeId> captures;
    /// For a region of field_regions.hpp, those of them that its body reads.
    std::vector<NodeId> body_captures;
};

/// The regions of a graph. Each is found when it is first asked for, since a small graph can have
/// many regions that share one large body, and its size must be checked along the way.
class Regions {
public:
    explicit Regions(const Graph& graph) : graph_(graph) {}

    /// The result lives as long as this does.
    const GraphRegion& of(NodeId region);

    /// What must be computed before a node.
    const std::vector<NodeId>& needs(NodeId id) {
        return is_region(graph_[id].op) ? of(id).captures : graph_[id].operands;
    }

private:
    const Graph& graph_;
    std::unordered_map<NodeId, GraphRegion> known_;
};

/// For each node, a bit for each level of loop whose carried values make it vary with position.
/// Its Dependence misses those, since a carried value may start out uniform and be handed a varying
/// one.
[[nodiscard]] std::vector<std::uint32_t> varying_levels(const Graph& graph);

}  // namespace noisec
