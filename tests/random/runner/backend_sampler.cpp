#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "noisec/jit.hpp"
#include "runtime/fill/generator_state.hpp"
#include "runtime/interpreter/interpreter.hpp"
#include "runtime/interpreter/simd_levels.hpp"
#include "runtime/plan/nested.hpp"
#include "tests/random/runner/sampler.hpp"

namespace noisec::test {
namespace {

/// Not through an Engine, which would drop a SIMD level that it found to be wrong.
std::shared_ptr<Backend> backend_of(const Way& way) {
    static const std::vector<SimdLevel> levels = simd_levels();
    if (way.kind == Way::Kind::scalar) {
        return make_interpreter(scalar_instructions);
    }
    if (way.kind == Way::Kind::simd) {
        return make_interpreter(instructions_for(levels[way.level % levels.size()]));
    }
    // One more than the levels, for code that is made for this very CPU.
    static std::map<std::size_t, std::shared_ptr<Backend>> jits;
    const std::size_t level = way.level % (levels.size() + 1);
    std::shared_ptr<Backend>& known = jits[level];
    if (!known) {
        known = level < levels.size() ? jit(levels[level]) : jit();
    }
    return known;
}

class EditingBackend final : public Backend {
public:
    EditingBackend(const Way& way, PlanEdit edit)
        : backend_(backend_of(way)), keeps_guards_(way.passes.guards), edit_(std::move(edit)) {}

    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                              Layout layout) override {
        const auto edited = std::make_shared<Plan>(*plan);
        apply(*edited);
        return backend_->compile(edited, layout);
    }

private:
    void apply(Plan& plan) const {
        for (Step& step : plan.steps) {
            step.guard = keeps_guards_ ? step.guard : always;
        }
        if (edit_) {
            edit_(plan);
        }
        for (std::shared_ptr<const Nested>& nested : plan.nested) {
            const auto own = std::make_shared<Nested>(*nested);
            apply(own->body);
            nested = own;
        }
    }

    std::shared_ptr<Backend> backend_;
    bool keeps_guards_;
    PlanEdit edit_;
};

class BackendSampler final : public Sampler {
public:
    BackendSampler(const Program& program, int dims, const Way& way, const PlanEdit& edit)
        : dims_(dims) {
        const std::size_t fields = fields_of(program).size();
        if (fields > 0) {
            all_ = load(program, 0, fields, way, edit);
        }
        if (fields > 0 && program.outputs()[0].components(dims) == 1) {
            first_ = load(program, 0, 1, way, edit);
        }
        if (scatter_of(program)) {
            scatter_ = load(program, fields, 1, way, edit);
        }
    }

    void fill(const Grid3& grid, Outputs out, const FillOptions& options) override {
        dims_ == 2 ? all_->fill(in_2d(grid), out, options) : all_->fill(grid, out, options);
    }

    void sample(std::span<const Point3> points, Outputs out, const FillOptions& options) override {
        std::vector<Point2> flat;
        flat.reserve(points.size());
        for (const Point3& point : points) {
            flat.push_back({point[0], point[1]});
        }
        dims_ == 2 ? all_->sample(flat, out, options) : all_->sample(points, out, options);
    }

    Columns sample(const Point3& point, const FillOptions& options) override {
        if (!first_) {
            return {};
        }
        Column one(ValueType::f32, 1, 1);
        *static_cast<float*>(one.buffer().values) =
            dims_ == 2 ? first_->sample(point[0], point[1], options)
                       : first_->sample(point[0], point[1], point[2], options);
        return {one};
    }

    ScatterPoints<3> scatter(const ScatterBox3& box, const FillOptions& options) override {
        if (dims_ == 3) {
            return scatter_->scatter(box, options);
        }
        const auto [flat, ids] = scatter_->scatter(
            ScatterBox2{{box.min[0], box.min[1]}, {box.max[0], box.max[1]}}, options);
        ScatterPoints<3> points{{}, ids};
        for (const Point2& point : flat) {
            points.positions.push_back({point[0], point[1], 0});
        }
        return points;
    }

private:
    static Generator load(const Program& program, std::size_t first, std::size_t outputs,
                          const Way& way, const PlanEdit& edit) {
        const auto state = std::make_shared<Generator::State>();
        state->program = program.data();
        state->outputs.resize(outputs);
        std::iota(state->outputs.begin(), state->outputs.end(), first);
        state->channels = {channels_of(*state->program, state->outputs, 2),
                           channels_of(*state->program, state->outputs, 3)};
        if (const Output& own = state->program->outputs[first]; own.is_scatter) {
            state->scatter = &own;
        }
        state->interpreter = std::make_shared<EditingBackend>(way, edit);
        // A plan that does not skip writes `over_cells` out as loops, which suit only one lane.
        const auto& nodes = state->program->graph.nodes;
        state->skips =
            way.passes.skipping || (way.kind != Way::Kind::scalar &&
                                    std::ranges::count(nodes, Op::over_cells, &Node::op) != 0);
        return Generator(state);
    }

    int dims_;
    std::optional<Generator> all_;
    std::optional<Generator> first_;
    /// A script's scatter is its last output.
    std::optional<Generator> scatter_;
};

}  // namespace

std::unique_ptr<Sampler> backend_sampler(const Program& program, int dims, const Way& way,
                                         const PlanEdit& edit) {
    return std::make_unique<BackendSampler>(program, dims, way, edit);
}

}  // namespace noisec::test
