#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/graph/op.hpp"
#include "runtime/lanes/type.hpp"
#include "runtime/support/axes.hpp"
#include "runtime/support/limits.hpp"

namespace noisec {

using NodeId = std::uint32_t;

struct Node {
    Op op = Op::constant;
    Type type = Type::f32;
    Bits immediate = 0;
    std::vector<NodeId> operands{};

    friend bool operator==(const Node&, const Node&) = default;
};

/// What a node's value depends on.
struct Dependence {
    bool position = false;
    /// The seed or the spacing: inputs that have no default with which to check an argument.
    bool seed = false;
    bool parameters = false;
    /// A bit for the level of each region whose arguments it reads. See regions.hpp.
    std::uint32_t region_levels = 0;
    /// What makes `position` true: the tile's own samples, or a bit for the level of each region
    /// whose `position` it reads.
    bool samples = false;
    std::uint32_t position_levels = 0;

    [[nodiscard]] bool is_in_a_region() const { return region_levels != 0; }
    /// Whether it lies in the body of no region of this level or a deeper one.
    [[nodiscard]] bool is_outside(Bits level) const { return Bits{region_levels} >> level == 0; }
};

/// How deep regions can nest.
inline constexpr unsigned max_loop_depth = 32;

struct Table {
    Type type = Type::f32;
    std::vector<Bits> values;

    /// An index outside the table is clamped.
    [[nodiscard]] Bits at(i32 index) const {
        return values[std::min(static_cast<std::size_t>(std::max(index, 0)), values.size() - 1)];
    }

    friend bool operator==(const Table&, const Table&) = default;
};

/// Finds equal tables in a list of them that only it adds to.
class TableIndex {
public:
    /// The place of `table` among `tables`, to which it is added if it is new.
    Bits intern(std::vector<Table>& tables, const Table& table);

private:
    std::unordered_multimap<std::size_t, Bits> places_;
};

/// Fields as one flat, typed SSA array, in which operands come before their users.
struct Graph {
    std::vector<Node> nodes;
    std::vector<Dependence> dependence;
    std::vector<Table> tables;

    [[nodiscard]] const Node& operator[](NodeId id) const { return nodes[id]; }

    /// The value of a constant node.
    [[nodiscard]] std::optional<f64> constant(NodeId id) const;

    /// For a node whose operands are in the graph.
    [[nodiscard]] Dependence dependence_of(const Node& node) const;

    /// Marks the nodes that `roots` need.
    [[nodiscard]] std::vector<bool> reachable(std::span<const NodeId> roots) const;

    [[nodiscard]] std::string to_string(std::span<const NodeId> roots) const;
};

/// A graph, and the nodes that are wanted of it.
struct Fields {
    Graph graph;
    std::vector<NodeId> roots;

    [[nodiscard]] std::string to_string() const { return graph.to_string(roots); }
};

/// The text of an immediate, as dumps show it after the operation's name.
[[nodiscard]] std::string describe_immediate(Op op, Type type, Bits immediate);

/// How many values a `source` or a `nested` has.
[[nodiscard]] std::size_t result_count(Op op, Bits immediate);

struct PointwiseTypes {
    Type result;
    std::span<const Type> operands;
};

/// The types in the definition that `evaluate` would use, if there is one. They differ from those
/// asked for if the operation does not take those.
[[nodiscard]] std::optional<PointwiseTypes> types_of(Op op, Type result, Type first);

/// The value of a pointwise operation. `first` is the type of its first operand.
[[nodiscard]] Bits evaluate(Op op, Type result, Type first, std::span<const Bits> operands);

}  // namespace noisec
