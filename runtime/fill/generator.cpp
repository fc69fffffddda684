#include "noisec/generator.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "runtime/fill/generator_state.hpp"
#include "runtime/fill/tiles.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/lanes/unrolled.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/program/passes.hpp"
#include "runtime/ranges/analysis.hpp"
#include "runtime/support/text.hpp"
#include "runtime/support/thread_memory.hpp"
#include "runtime/support/threads.hpp"

namespace noisec {
namespace {

/// The checked options of one call, as the graph's inputs.
class BoundInputs {
public:
    BoundInputs(const Generator::State& state, const FillOptions& options,
                std::optional<f64> grid_spacing = std::nullopt) {
        check_threads(options.threads);
        values_ = memory_->bind(*state.program, options, grid_spacing);
    }

    [[nodiscard]] std::span<const Bits> values() const { return values_; }

private:
    ThreadMemory<Inputs> memory_;
    std::span<const Bits> values_;
};

void refuse_scatter(const Generator::State& state) {
    if (state.scatter != nullptr) {
        throw Error(
            "output " + quoted(state.scatter->name) +
            " is a scatter, which is a set of points and not a field; list its points instead");
    }
}

void check_buffers(const Generator::State& state, int dims, const Buffers& buffers,
                   std::size_t samples) {
    refuse_scatter(state);
    if (buffers.size() != state.outputs.size()) {
        throw Error("the generator has " + counted(state.outputs.size(), "output") +
                    ", but was given " + counted(buffers.size(), "buffer"));
    }
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        const Output& output = state.program->outputs[state.outputs[i]];
        const TypedBuffer buffer = buffers[i];
        if (buffer.type != ValueType::f32 && buffer.type != output.type) {
            throw Error("the buffer for " + quoted(output.name) + " holds " +
                        std::string(to_string(buffer.type)) + ", but must hold " +
                        std::string(to_string(output.type)) +
                        (output.type == ValueType::f32 ? "" : " or f32"));
        }
        const std::size_t needed = samples * static_cast<std::size_t>(output.components(dims));
        if (buffer.length < needed) {
            throw Error("the buffer for " + quoted(output.name) + " is too short: it holds " +
                        counted(buffer.length, buffer.type == ValueType::f32 ? "float" : "value") +
                        ", and needs " + std::to_string(needed));
        }
    }
}

/// Adding 1 to an exponent of all ones carries into the sign. A branch for each would cost more.
Bits carry_if_not_finite(f64 value) {
    return (to_bits(value) & ~(Bits{1} << 63)) + (Bits{1} << 52);
}

template <std::size_t Dims>
bool are_finite(std::span<const Point<Dims>> points) {
    // Several chains of results, which a CPU can overlap.
    constexpr std::size_t together = 4;
    std::array<Bits, together * Dims> carries{};
    for (; points.size() >= together; points = points.subspan(together)) {
        lanes::unrolled<together * Dims>(
            [&](auto i) { carries[i] |= carry_if_not_finite(points[i / Dims][i % Dims]); });
    }
    Bits all = std::reduce(carries.begin(), carries.end(), Bits{0}, std::bit_or());
    for (const Point<Dims>& point : points) {
        lanes::unrolled<Dims>([&](auto axis) { all |= carry_if_not_finite(point[axis]); });
    }
    return all >> 63 == 0;
}

template <std::size_t Dims>
void refuse_not_finite(std::span<const Point<Dims>> points) {
    for (const Point<Dims>& point : points) {
        for (const f64 coordinate : point) {
            if (!std::isfinite(coordinate)) {
                const std::string index = std::to_string(&point - points.data());
                throw Error((points.size() == 1 ? "the point" : "point " + index) +
                            " has a coordinate that is not finite: " + number_text(coordinate));
            }
        }
    }
}

/// Offers a checked fill to the generator's accelerator, if it has one.
bool is_accelerated(Generator::State& state, int dims, const Offer::Samples& samples,
                    const Buffers& out, const FillOptions& options) {
    if (!state.accelerator_dispatch) {
        return false;
    }
    for (const std::size_t output : state.outputs) {
        (void)state.program->root(output, dims);
    }
    return state.accelerator_dispatch->offer(samples, options, out);
}

Job make_job(Generator::State& state, int dims, Layout layout, const BoundInputs& inputs,
             const Buffers& out, const FillOptions& options) {
    return {state.kernel(dims, layout),
            inputs.values(),
            state.channels.at(dims == 2 ? 0 : 1),
            out,
            options,
            options.progress ? state.worst_sample_seconds(dims) : 0};
}

template <std::size_t Dims>
void fill_grid(Generator::State& state, const Grid<Dims>& grid, const Buffers& out,
               const FillOptions& options) {
    const IeeeFloatMode mode;
    const Volume volume = checked_volume(grid);
    check_buffers(state, Dims, out, static_cast<std::size_t>(volume.floats));
    const BoundInputs inputs(state, options, volume.largest_step());
    if (!is_accelerated(state, Dims, grid, out, options)) {
        const Job job = make_job(state, Dims, Layout::grid, inputs, out, options);
        if (volume.samples > 0) {
            run_grid(job, volume, state.margin(volume, job.kernel));
        }
    }
}

Range bound_grid(Generator::State& state, const Volume& volume, const FillOptions& options,
                 std::size_t output) {
    const IeeeFloatMode mode;
    refuse_scatter(state);
    if (output >= state.outputs.size()) {
        throw Error("the generator has " + counted(state.outputs.size(), "output") +
                    ", so none has the index " + std::to_string(output));
    }
    std::array<Interval, 3> coordinates;
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
        const f64 first = volume.position(axis, 0);
        const f64 last = volume.position(axis, std::max<std::int64_t>(volume.size[axis] - 1, 0));
        coordinates.at(axis) = {std::min(first, last), std::max(first, last)};
    }
    const std::vector<Interval> inputs =
        known_inputs(BoundInputs(state, options, volume.largest_step()).values());
    const std::vector<Range> ranges =
        bound_outputs(state.full_plan(volume.dims), coordinates, inputs);
    const std::vector<Channel>& channels = state.channels.at(volume.dims == 2 ? 0 : 1);
    const auto first = std::ranges::find(channels, output, &Channel::buffer);
    return hull_of(std::span(ranges).subspan(static_cast<std::size_t>(first - channels.begin()),
                                             static_cast<std::size_t>(first->components)));
}

template <std::size_t Dims>
void sample_points(Generator::State& state, std::span<const Point<Dims>> points, const Buffers& out,
                   const FillOptions& options) {
    const IeeeFloatMode mode;
    check_buffers(state, Dims, out, points.size());
    if (!are_finite(points)) {
        refuse_not_finite(points);
    }
    const BoundInputs inputs(state, options);
    if (!is_accelerated(state, Dims, points, out, options)) {
        run_points(make_job(state, Dims, Layout::points, inputs, out, options), points);
    }
}

[[gnu::cold]] void check_single(const Generator::State& state, int dims, const Point3& point,
                                const FillOptions& options) {
    refuse_scatter(state);
    if (state.outputs.size() != 1) {
        throw Error("a single sample is one value, but the generator has " +
                    counted(state.outputs.size(), "output") + "; pass a list of one point");
    }
    if (const Output& output = state.program->outputs[state.outputs[0]];
        output.components(dims) > 1) {
        throw Error("a single sample is one value, but " + quoted(output.name) +
                    " is a vector; pass a list of one point");
    }
    refuse_not_finite(std::span(&point, 1));
    check_threads(options.threads);
}

[[gnu::noinline]] float sample_with_many_inputs(Generator::State& state, int dims,
                                                const Point3& point, const FillOptions& options) {
    const BoundInputs inputs(state, options);
    return run_single(state.kernel(dims, Layout::single), inputs.values(), point,
                      state.channels[0][0].type);
}

/// It keeps to the stack if it can: finding a thread's own memory costs as much as an octave.
float sample_one(Generator::State& state, int dims, const Point3& point,
                 const FillOptions& options) {
    const IeeeFloatMode mode;
    const std::vector<Channel>& channels = state.channels[dims == 2 ? 0 : 1];
    if (channels.size() != 1 || state.scatter != nullptr || options.threads < 0 ||
        !std::isfinite(point[0]) || !std::isfinite(point[1]) || !std::isfinite(point[2])) {
        check_single(state, dims, point, options);
    }
    std::array<Bits, 128> memory;
    if (input_words(*state.program) > memory.size()) {
        return sample_with_many_inputs(state, dims, point, options);
    }
    const std::span<const Bits> inputs = bind_inputs(*state.program, options, std::nullopt, memory);
    return run_single(state.kernel(dims, Layout::single), inputs, point, channels[0].type);
}

}  // namespace

std::string_view to_string(BackendKind backend) {
    switch (backend) {
        case BackendKind::automatic: return "auto";
        case BackendKind::scalar: return "scalar";
        case BackendKind::simd: return "simd";
        case BackendKind::gpu: return "gpu";
        case BackendKind::jit: break;
    }
    return "jit";
}

Generator::Generator(std::shared_ptr<State> state) : state_(std::move(state)) {}

void Generator::fill(const Grid2& grid, const Buffers& out, const FillOptions& options) const {
    fill_grid(*state_, grid, out, options);
}

void Generator::fill(const Grid3& grid, const Buffers& out, const FillOptions& options) const {
    fill_grid(*state_, grid, out, options);
}

void Generator::sample(std::span<const Point2> points, const Buffers& out,
                       const FillOptions& options) const {
    sample_points(*state_, points, out, options);
}

void Generator::sample(std::span<const Point3> points, const Buffers& out,
                       const FillOptions& options) const {
    sample_points(*state_, points, out, options);
}

float Generator::sample(double x, double y, const FillOptions& options) const {
    return sample_one(*state_, 2, {x, y, 0}, options);
}

float Generator::sample_3d(double x, double y, double z, const FillOptions& options) const {
    return sample_one(*state_, 3, {x, y, z}, options);
}

Range Generator::range(const Grid2& grid, const FillOptions& options, std::size_t output) const {
    return bound_grid(*state_, checked_volume(grid), options, output);
}

Range Generator::range(const Grid3& grid, const FillOptions& options, std::size_t output) const {
    return bound_grid(*state_, checked_volume(grid), options, output);
}

void Generator::prepare(int dims, Layout layout) const {
    check_dims(dims);
    if (layout == Layout::narrow) {
        prepare(dims, Layout::grid);
        state_->prepare_margins(dims);
        return;
    }
    state_->prepare(dims, layout);
    if (state_->accelerator_dispatch && layout != Layout::single) {
        state_->accelerator_dispatch->prepare(dims, layout == Layout::grid);
    }
}

BackendKind Generator::backend(int dims, Layout layout) const {
    check_dims(dims);
    // A narrow grid runs on the back end of any other, with the code for its margin or without.
    const BackendKind on_cpu = state_->kernel(dims, layout_of_tiles(layout)).backend();
    return state_->accelerator_dispatch && layout != Layout::single &&
                   state_->accelerator_dispatch->is_taken_up()
               ? BackendKind::gpu
               : on_cpu;
}

AcceleratorReport Generator::accelerator_report() const {
    return state_->accelerator_dispatch ? state_->accelerator_dispatch->report()
                                        : AcceleratorReport();
}

std::string Generator::dump(std::string_view stage, int dims, Layout layout) const {
    if (stage == "passes") {
        return dump_passes(*state_->program, state_->outputs, dims,
                           {.skips = state_->skips, .layout = layout});
    }
    const std::shared_ptr<const Plan> plan = state_->plan(dims, layout);
    if (stage == "plan") {
        return plan->to_string();
    }
    if (auto text = state_->jit ? state_->jit->dump(*plan, layout, stage) : std::nullopt) {
        return std::move(*text);
    }
    throw Error("there is no stage " + quoted(stage) +
                " to dump; there are 'passes' and 'plan', "
                "and with the JIT 'schedule', 'loops', 'llvm' and 'asm'");
}

}  // namespace noisec
