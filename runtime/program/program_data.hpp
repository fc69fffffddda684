#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/generator.hpp"
#include "noisec/program.hpp"
#include "runtime/graph/builder.hpp"
#include "runtime/plan/plan.hpp"
#include "runtime/program/drop_notices.hpp"

namespace noisec {

/// Throws Error unless it is 2 or 3.
void check_dims(int dims);

/// The type of the nodes of an output. The narrow integers are u32s that have been clamped.
constexpr Type node_type_of(ValueType type) {
    switch (type) {
        case ValueType::f32: return Type::f32;
        case ValueType::f64: return Type::f64;
        case ValueType::i32: return Type::i32;
        default: return Type::u32;
    }
}

/// Whether it is one f32, which is all that version 1 of program files can hold.
[[nodiscard]] inline bool is_plain(const Output& output) {
    return output.type == ValueType::f32 && output.components_2d == 1 &&
           output.components_3d == 1 && !output.is_scatter;
}

/// An output in 2D or in 3D.
struct Root {
    std::optional<NodeId> node;
    Diagnostic why_not;  ///< If there is no node.
    /// After `node`, the other components of a vector. For a scatter, whose `node` is its `keep`,
    /// they are its settings, by `scatter_setting`.
    std::vector<NodeId> further{};
};

/// Sets an output's counts of components, from its roots.
inline void count_components(Output& output, const std::array<Root, 2>& roots) {
    const auto count = [&](const Root& root) {
        return output.is_scatter ? 1 : 1 + static_cast<int>(root.further.size());
    };
    output.components_2d = count(roots[roots[0].node ? 0 : 1]);
    output.components_3d = count(roots[roots[1].node ? 1 : 0]);
}

/// An argument that is computed from parameters, and so can be checked only when they are known.
struct Requirement {
    NodeId node = 0;
    f64 min = 0;
    f64 max = 0;
    bool whole = false;
    std::string argument;  ///< As "'octaves' of fbm at terrain.noise:3:14".

    [[nodiscard]] bool allows(f64 value) const;
    /// What is wrong with a value that is not allowed. `cause` leads up to it.
    [[nodiscard]] std::string complaint(f64 value, std::string_view cause) const;
};

/// Where to read a Detail off the graph.
struct DetailSite {
    Detail detail;
    NodeId value = 0;  ///< The site counts for the outputs that need this node.
    NodeId total = 0;
    NodeId active = 0;
};

/// All that a Program holds. Parameters and level of detail are inputs of the graph even if they
/// are fixed; `specialize` folds them in, so that fixing one cannot change a bit.
struct ProgramData {
    Graph graph;
    std::vector<Parameter> parameters;
    std::vector<Output> outputs;
    std::vector<std::array<Root, 2>> roots;  ///< For each output, 2D and 3D.
    std::vector<Requirement> requirements;
    /// The nodes that requirements and the settings of scatters need, in order.
    std::vector<NodeId> requirement_nodes;
    std::vector<DetailSite> sites;
    std::optional<Lod> fixed_lod;
    std::vector<Diagnostic> warnings;
    std::unique_ptr<DropNotices> drop_notices = std::make_unique<DropNotices>();

    /// An empty name means the first. Throws Error if there is no such output.
    [[nodiscard]] std::size_t find_output(std::string_view name) const;
    /// Throws Error if the output has no value in `dims`.
    [[nodiscard]] NodeId root(std::size_t output, int dims) const;
    /// One for each component of each.
    [[nodiscard]] std::vector<NodeId> roots_of(std::span<const std::size_t> chosen, int dims) const;
};

/// Copies what `roots` need, with the inputs that have values as constants.
[[nodiscard]] Rebuilt specialize(const Graph& graph, std::span<const NodeId> roots,
                                 std::span<const std::optional<Bits>> inputs);

/// For each input, its value if that was fixed at compile time. It needs an IeeeFloatMode.
[[nodiscard]] std::vector<std::optional<Bits>> fixed_inputs(const ProgramData& program);

/// The plan for some outputs, by the passes of passes.hpp. One that `skips` leaves out what cannot
/// matter in a tile.
[[nodiscard]] std::shared_ptr<const Plan> plan_outputs(const ProgramData& program,
                                                       std::span<const std::size_t> outputs,
                                                       int dims, bool skips,
                                                       Layout layout = Layout::grid);

/// A plan that computes everything, for the range analysis. No back end can run it.
[[nodiscard]] Plan plan_for_analysis(const ProgramData& program,
                                     std::span<const std::size_t> outputs, int dims);

}  // namespace noisec
