#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/graph/graph.hpp"

namespace noisec {

using StepId = std::uint32_t;
using GuardId = std::uint32_t;

/// A bit for each axis of the grid along which a value can change.
using Axes = std::uint8_t;

/// The guard of steps that always run.
inline constexpr GuardId always = 0;

/// A node, in its place in the order of execution. A step's value has the step's id.
///
/// A source is followed by a `result` step for each of its values. A loop is laid out as its
/// `carried` steps, an `index` step (count), the body, and a `loop` step (carried, next, ...).
/// After the loop, each `carried` step holds its last value.
struct Step {
    Op op = Op::constant;
    Type type = Type::f32;
    Bits immediate = 0;
    std::vector<StepId> operands{};

    Axes axes = 0;
    GuardId guard = always;
    /// Of an `index` step, its `loop` step, and the reverse.
    StepId partner = 0;
    /// The last step that needs this value, allowing for loops; past the end for an output.
    StepId last_use = 0;
};

/// That a bool step, which is the same for all samples, has a certain value.
struct Condition {
    StepId step = 0;
    bool value = true;

    friend auto operator<=>(const Condition&, const Condition&) = default;
};

/// A step is needed if all the conditions of any one case hold. Otherwise it may be skipped and
/// its value left as garbage, which only a `select` will meet and discard.
struct Guard {
    using Case = std::vector<Condition>;
    std::vector<Case> cases;

    friend auto operator<=>(const Guard&, const Guard&) = default;
};

/// The work for some outputs, as a list that every back end follows.
struct Plan {
    int dims = 2;
    std::vector<Step> steps;
    /// The steps before this one do not depend on position.
    StepId first_positional = 0;
    std::vector<StepId> outputs;
    std::vector<Guard> guards;
    std::vector<Table> tables;
    /// Each node with each step that has its value: a node may be in the bodies of several loops.
    std::vector<std::pair<NodeId, StepId>> origins;

    [[nodiscard]] std::string to_string() const;
};

/// Orders what the f32 `roots` need, depth first so that few values are alive at once.
[[nodiscard]] Plan make_plan(const Graph& graph, std::span<const NodeId> roots, int dims);

/// Gives each step the guard under which it is needed. The steps' axes must be known.
void assign_guards(Plan& plan);

}  // namespace noisec
