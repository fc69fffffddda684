#include <map>
#include <numeric>
#include <utility>

#include "noisec/jit.hpp"
#include "runtime/fill/generator_state.hpp"
#include "runtime/interpreter/interpreter.hpp"
#include "runtime/interpreter/simd_levels.hpp"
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
        for (Step& step : edited->steps) {
            step.guard = keeps_guards_ ? step.guard : always;
        }
        if (edit_) {
            edit_(*edited);
        }
        return backend_->compile(edited, layout);
    }

private:
    std::shared_ptr<Backend> backend_;
    bool keeps_guards_;
    PlanEdit edit_;
};

class BackendSampler final : public Sampler {
public:
    BackendSampler(const Program& program, int dims, const Way& way, const PlanEdit& edit)
        : dims_(dims),
          all_(load(program, program.outputs().size(), way, edit)),
          first_(load(program, 1, way, edit)) {}

    void fill(const Grid3& grid, Outputs out, const FillOptions& options) override {
        dims_ == 2 ? all_.fill(in_2d(grid), out, options) : all_.fill(grid, out, options);
    }

    void sample(std::span<const Point3> points, Outputs out, const FillOptions& options) override {
        std::vector<Point2> flat;
        flat.reserve(points.size());
        for (const Point3& point : points) {
            flat.push_back({point[0], point[1]});
        }
        dims_ == 2 ? all_.sample(flat, out, options) : all_.sample(points, out, options);
    }

    float sample(const Point3& point, const FillOptions& options) override {
        return dims_ == 2 ? first_.sample(point[0], point[1], options)
                          : first_.sample(point[0], point[1], point[2], options);
    }

private:
    static Generator load(const Program& program, std::size_t outputs, const Way& way,
                          const PlanEdit& edit) {
        const auto state = std::make_shared<Generator::State>();
        state->program = program.data();
        state->outputs.resize(outputs);
        std::iota(state->outputs.begin(), state->outputs.end(), 0);
        state->interpreter = std::make_shared<EditingBackend>(way, edit);
        state->skips = way.passes.skipping;
        return Generator(state);
    }

    int dims_;
    Generator all_;
    Generator first_;
};

}  // namespace

std::unique_ptr<Sampler> backend_sampler(const Program& program, int dims, const Way& way,
                                         const PlanEdit& edit) {
    return std::make_unique<BackendSampler>(program, dims, way, edit);
}

}  // namespace noisec::test
