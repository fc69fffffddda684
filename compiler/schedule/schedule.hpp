#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "compiler/schedule/traversal.hpp"
#include "noisec/generator.hpp"
#include "runtime/plan/plan.hpp"

/// A plan says what to compute for one sample. A schedule says how to compute it for a tile: which
/// loops there are, in what order, and where values wait between them. It is plain data, which
/// `make_schedule` builds in passes and `trace_tile` turns into loop IR.
///
/// For `abs(perlin(0.1)) + y` on a 2D grid, the stages are:
///
///     uniform   the seed and the constants, once for the tile
///     sweep x   scales the 64 positions along x, into a buffer
///     sweep y   scales the 64 positions along y, into another
///     source    perlin at their 4,096 combinations, by the traversal `cell_runs`
///     sweep xy  takes abs, adds y, and writes the output
namespace noisec::loops {

using BufferId = std::uint32_t;

/// Scratch memory with one value for each sample along `axes`, or with a single value.
struct Buffer {
    Type type = Type::f32;
    Axes axes = 0;
    /// In the tile's scratch. Buffers that are never live together may have the same offset.
    std::size_t offset = 0;
};

/// Computes a step that is the same for the whole tile, or reads it from its buffer if it has one.
struct Uniform {
    StepId step = 0;
};

/// One loop nest over `axes`, which computes a run of pointwise steps in registers.
struct Sweep {
    struct Store {
        enum class Kind : std::uint8_t {
            buffer,
            // To a buffer of one value, as the operations of these names give it.
            any,
            least,
            greatest,
            output,  ///< With the host's strides, no padding, and only canonical NaNs.
        };

        StepId step = 0;
        /// A BufferId, or the index of an output.
        std::uint32_t target = 0;
        Kind kind = Kind::buffer;
    };

    Axes axes = 0;
    /// What it reads from earlier stages. A constant that is not listed is part of its code.
    std::vector<StepId> inputs{};
    std::vector<StepId> steps{};
    /// Each stores a value from before the first of them, so a sweep may overwrite its inputs.
    std::vector<Store> stores{};
    /// Whether it is skipped when a source has written the output: see `Source::writes_output`.
    bool is_fallback = false;
};

/// Evaluates a noise source over the tile. Its results go to the buffers of its `result` steps.
struct Source {
    StepId step = 0;
    Traversal traversal = Traversal::single;
    /// For a separable traversal: whether its third coordinate runs along the lanes beside its
    /// first, as in
    /// a packed tile.
    bool is_packed = false;
    /// By axis, the buffers that hold a coordinate which was not laid out as the traversal needs.
    /// An earlier sweep fills them, or for a separable traversal the source itself.
    std::map<std::size_t, BufferId> position_copies{};
    /// A bool that is false for the samples whose results no one needs. They may then be 0.
    std::optional<StepId> mask{};
    /// Runs on each vector of results while that is still in registers. The results then have no
    /// buffers.
    std::optional<Sweep> fused{};
    /// Whether its last run stores to the output, in place of the buffer that the output would be
    /// copied from. It does so only in tiles whose rows are whole vectors.
    bool writes_output = false;
};

struct Schedule;

/// Runs the driver of a `nested` step, which calls a schedule of its own for each piece.
struct Nest {
    StepId step = 0;
    /// By operand, the buffers that an earlier sweep fills because the driver reads along other
    /// axes.
    std::map<std::size_t, BufferId> operand_copies{};
    std::shared_ptr<const Schedule> body{};

    // Offsets in the tile's scratch.
    std::size_t uniforms = 0;
    std::size_t work = 0;
    std::size_t body_scratch = 0;
};

struct Stage;
using Stages = std::vector<Stage>;

/// Repeats its body, as for the octaves of a fractal. A carried value that varies lives in a
/// buffer, which a sweep before the loop fills and the body's last stage overwrites.
struct Loop {
    /// A carried value that is uniform.
    struct Variable {
        StepId carried = 0;
        StepId initial = 0;
        StepId next = 0;
    };

    StepId index = 0;
    StepId count = 0;
    std::vector<Variable> variables;
    Stages body;
};

struct Stage {
    std::variant<Uniform, Sweep, Source, Loop, Nest> work;
    /// The stage is skipped unless this holds. The guard of the loop around it is not repeated.
    GuardId guard = always;
};

struct Schedule {
    /// It must outlive the schedule.
    const Plan* plan = nullptr;
    Layout layout = Layout::grid;
    Stages stages{};
    std::vector<Buffer> buffers{};
    /// By step, the buffer from which later stages read its value.
    std::vector<std::optional<BufferId>> buffer_of{};
    /// The scratch that all the buffers take, with that of the drivers and their bodies.
    std::size_t buffer_bytes = 0;
    /// The bodies of its drivers have the same set, since they share its routines.
    std::shared_ptr<std::set<Bits>> masked_specs{};

    /// The axes of the tile along which a step varies. A list of points is one row, and nothing
    /// varies in a single sample.
    [[nodiscard]] Axes axes_of(StepId step) const;
    [[nodiscard]] Axes all_axes() const;
    /// Whether any source with this spec has a mask. All of them then share a routine that takes
    /// one.
    [[nodiscard]] bool has_mask(const Source& source) const {
        return masked_specs->contains(plan->steps[source.step].immediate);
    }
    BufferId add_buffer(Type type, Axes axes);

    /// The `result` steps of a source or a `nested`.
    [[nodiscard]] std::vector<StepId> results_of(StepId step) const;
    [[nodiscard]] std::vector<StepId> results_of(const Source& source) const {
        return results_of(source.step);
    }

    /// The axes of the buffer from which a driver reads an operand.
    [[nodiscard]] Axes axes_read(const Nest& nest, std::size_t operand) const;
    /// The buffers that a stage reads and writes. Those of a loop's body do not count as its own.
    [[nodiscard]] std::vector<BufferId> reads(const Stage& stage) const;
    [[nodiscard]] std::vector<BufferId> writes(const Stage& stage) const;

    [[nodiscard]] std::string to_string() const;
};

struct ScheduleOptions {
    /// The longest sweep that is fused into a source, for each of its results. A fused source
    /// needs a routine of its own, with a copy of the sweep for each row that the traversal
    /// unrolls. Two steps are enough to add an octave to a sum.
    std::size_t max_fused_steps = 2;
    /// Whether a source may get a second routine, which stores straight to the output.
    bool writes_outputs_from_sources = true;
};

/// Throws Error if the buffers would take too much memory.
[[nodiscard]] Schedule make_schedule(const Plan& plan, Layout layout,
                                     const ScheduleOptions& options = {});

/// Calls `visit` with each stage, in order. A loop comes before its body.
template <class StageList, class Visit>
void for_each_stage(StageList& stages, const Visit& visit) {
    for (auto& stage : stages) {
        visit(stage);
        if (auto* const loop = std::get_if<Loop>(&stage.work)) {
            for_each_stage(loop->body, visit);
        }
    }
}

}  // namespace noisec::loops
