#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/graph/graph.hpp"
#include "runtime/support/axes.hpp"

namespace noisec {

using StepId = std::uint32_t;
using GuardId = std::uint32_t;
using RegionId = std::uint32_t;

/// A bit for each axis of the grid along which a value can change.
using Axes = std::uint8_t;

/// The guard of steps that always run.
inline constexpr GuardId always = 0;

/// The region of steps that lie in none.
inline constexpr RegionId no_region = std::numeric_limits<RegionId>::max();

/// A node, in its place in the order of execution. A step's value has the step's id. A source or a
/// `nested` is followed by a `result` step for each of its values.
struct Step {
    Op op = Op::constant;
    Type type = Type::f32;
    Bits immediate = 0;
    std::vector<StepId> operands{};

    Axes axes = 0;
    GuardId guard = always;
    /// The innermost region that has this step, from its `first` to its `exit`.
    RegionId region = no_region;
    /// The last step that needs this value, allowing for loops; past the end for an output.
    StepId last_use = 0;
};

/// A run of steps with a body that is executed several times. It runs or is skipped as a whole.
/// Regions nest, and unlike those of the graph they share no steps.
///
///     first   a `carried` step for each carried value, which sets it to its initial value
///     entry   `index` (count): counts the rounds
///             the body
///     exit    `loop` (carried, next, carried, next, ...): hands values on to the next round
struct PlanRegion {
    /// A value that each round hands to the next. After the region, it holds its last value.
    struct Carried {
        StepId value = 0;
        StepId initial = 0;
        StepId next = 0;
    };

    /// An operation for which `is_region` holds.
    Op kind = Op::loop;
    RegionId parent = no_region;
    StepId first = 0;
    StepId entry = 0;
    StepId exit = 0;
    /// The number of rounds, which is the same for all samples.
    StepId count = 0;
    std::vector<Carried> carried{};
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

struct Nested;

/// How the coordinates of a plan lie in its tiles.
struct TileShape {
    int dims = 2;
    /// For each coordinate, the axis of the tile that it follows.
    std::array<Axes, max_grid_dims> axes{1, 2, 4};

    /// A list of points is one row.
    static TileShape of_points(int dims) { return {dims, {1, 1, 1}}; }

    /// A box whose rows hold all its columns, x fastest and then z, so that a narrow box still
    /// fills the lanes.
    static TileShape packed() { return {3, {1, 2, 1}}; }

    [[nodiscard]] bool is_list() const { return axes[1] == 1; }

    [[nodiscard]] bool is_packed() const { return axes[2] == 1 && axes[1] == 2; }

    /// The tile's axes for a set of coordinates, which has a bit for each.
    [[nodiscard]] Axes axes_of(unsigned coordinates) const {
        Axes all = 0;
        for (std::size_t i = 0; i < axes.size(); ++i) {
            all |= (coordinates >> i & 1U) != 0 ? axes.at(i) : Axes{0};
        }
        return all;
    }

    [[nodiscard]] unsigned all_coordinates() const { return (1U << dims) - 1; }
};

/// The work for some outputs, as a list that every back end follows.
struct Plan {
    TileShape shape;
    std::vector<Step> steps;
    /// The steps before this one do not depend on position.
    StepId first_positional = 0;
    std::vector<StepId> outputs;
    std::vector<Guard> guards;
    /// In the order in which they start.
    std::vector<PlanRegion> regions;
    std::vector<Table> tables;
    /// What its `nested` steps run. See nested.hpp.
    std::vector<std::shared_ptr<const Nested>> nested;
    /// Each node with each step that has its value: a node may be in the bodies of several loops.
    std::vector<std::pair<NodeId, StepId>> origins;

    /// For a `nested` step.
    [[nodiscard]] const Nested& nested_at(StepId id) const;

    /// Whether the lattice or the map of a `nested` step is the same for all the tiles of a span.
    [[nodiscard]] bool is_shared_by_span(StepId id) const;

    /// Whether its tiles must come with their span.
    [[nodiscard]] bool needs_spans() const;

    /// For a step that lies in a region.
    [[nodiscard]] const PlanRegion& region_of(StepId id) const { return regions[steps[id].region]; }

    enum class Shows : std::uint8_t { steps, last_uses };
    [[nodiscard]] std::string to_string(Shows shows = Shows::steps) const;
};

// The passes that make a plan. Each needs those before it; program/passes.cpp runs them.

/// Lists what the fields need, depth first so that few values are alive at once, and lays out each
/// region around its body.
[[nodiscard]] Plan order_steps(const Fields& fields, const TileShape& shape);

/// Gives each step the axes along which it can change.
void assign_axes(Plan& plan);

/// Gives each step the guard under which it is needed.
void assign_guards(Plan& plan);

/// Gives each step its `last_use`.
void find_last_uses(Plan& plan);

}  // namespace noisec
