#include "tools/cli/job.hpp"

#include <span>

#include "noisec/engine.hpp"
#include "noisec/jit.hpp"
#include "tools/cli/script.hpp"

namespace noisec::cli {
namespace {

/// A call for no samples checks all that a real one would.
template <std::size_t Dims>
void rehearse(const Generator& generator, Layout layout, const FillOptions& options) {
    if (layout == Layout::grid) {
        generator.fill(Grid<Dims>{}, std::span<float>(), options);
    } else {
        generator.sample(std::span<const Point<Dims>>(), std::span<float>(), options);
    }
}

}  // namespace

Generator prepare_job(const Program& program, const Settings& settings, int dims, Layout layout) {
    report(program.warnings());
    const bool may_use_jit =
        settings.backend == BackendKind::automatic || settings.backend == BackendKind::jit;
    const Engine engine(may_use_jit ? jit() : nullptr);
    Generator generator = engine.load(program, {.backend = settings.backend});
    generator.prepare(dims, layout);
    blaming_options(
        [&] { (dims == 2 ? rehearse<2> : rehearse<3>)(generator, layout, settings.fill); });
    return generator;
}

}  // namespace noisec::cli
