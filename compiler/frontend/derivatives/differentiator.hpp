#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "compiler/frontend/derivatives/slope.hpp"
#include "runtime/graph/regions.hpp"

/// Forward differentiation of the graph: beside each node, it adds the nodes of its derivatives.
/// The rules decide bits, so a released one may never change.
namespace noisec::derivatives {

/// Thrown for a derivative that cannot be computed. Its text says why, for the script's author.
struct Refused : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A node whose slopes are given.
struct Seed {
    NodeId node = 0;
    Slopes slopes{};
};

/// A node of a slope, and the node whose slope it is.
struct Derived {
    NodeId slope = 0;
    NodeId from = 0;
};

class Differentiator {
public:
    /// `spend` is told of all work, in nodes visited, and may throw to end it.
    Differentiator(GraphBuilder& builder, std::function<void(std::size_t)> spend);

    /// The slopes of `values`, by the variables that `seeds` give.
    std::vector<Slopes> slopes(std::span<const NodeId> values, std::span<const Seed> seeds);

    /// The same within the body of a region of this level, where `seeds` are its arguments.
    std::vector<Slopes> slopes_within(Bits level, std::span<const NodeId> values,
                                      std::span<const Seed> seeds);

    /// All that has been derived, in order.
    [[nodiscard]] std::span<const Derived> derived() const { return derived_; }

    /// For a rule: the slopes of a node that it has built on its operands.
    [[nodiscard]] Slopes of_new(Term made) {
        visit(made.id());
        return of(made.id());
    }

    /// For a rule: the slopes of an operand of the node that it was given.
    [[nodiscard]] Slopes of(NodeId operand) const;

    [[nodiscard]] GraphBuilder& builder() const { return builder_; }
    [[nodiscard]] Term term(NodeId id) const { return {builder_, id}; }
    /// A copy, since the graph's own moves as the graph grows.
    [[nodiscard]] Node node(NodeId id) const { return builder_.graph()[id]; }

private:
    /// Regions of one level share nodes, whose slopes differ from one to the next. So each body
    /// that is being differentiated has a frame of its own.
    struct Frame {
        Bits level = 0;
        /// A region has slopes for each of its results.
        std::unordered_map<NodeId, std::vector<Slopes>> known{};
    };

    [[nodiscard]] std::size_t frame_of(NodeId id) const;
    [[nodiscard]] std::vector<NodeId> needs(NodeId id);
    void visit(NodeId root);
    void keep(NodeId id, std::vector<Slopes> slopes);
    [[nodiscard]] std::vector<Slopes> derive(NodeId id);

    GraphBuilder& builder_;
    std::function<void(std::size_t)> spend_;
    Regions regions_;
    std::vector<Frame> frames_;
    std::vector<Derived> derived_;
};

}  // namespace noisec::derivatives
