#include "tools/cli/job.hpp"

#include <algorithm>
#include <atomic>
#include <span>

#include <fmt/core.h>

#include "noisec/engine.hpp"
#include "noisec/jit.hpp"
#include "noisec/opencl.hpp"
#include "tools/cli/script.hpp"

namespace noisec::cli {
namespace {

/// OpenCL, which says so the first time that it leaves a fill to the CPU.
class WarningAccelerator final : public Accelerator {
public:
    std::optional<std::string> fill(const Offer& offer) override {
        std::optional<std::string> reason;
        try {
            reason = opencl_->fill(offer);
        } catch (const std::exception& error) {
            reason = error.what();
        }
        if (reason && !has_warned_.exchange(true)) {
            fmt::print(stderr, "warning: running on the CPU, since {}\n", *reason);
        }
        return reason;
    }

private:
    std::shared_ptr<Accelerator> opencl_ = opencl();
    std::atomic<bool> has_warned_ = false;
};

/// A call for no samples checks all that a real one would.
template <std::size_t Dims>
void rehearse(const Generator& generator, Layout layout, std::size_t outputs,
              const FillOptions& options) {
    const std::vector<std::span<float>> buffers(std::max<std::size_t>(outputs, 1));
    if (layout == Layout::grid) {
        generator.fill(Grid<Dims>{}, buffers, options);
    } else {
        generator.sample(std::span<const Point<Dims>>(), buffers, options);
    }
}

}  // namespace

Generator prepare_job(const Program& program, const Settings& settings, int dims, Layout layout,
                      const std::vector<std::string>& outputs) {
    report(program.warnings());
    const bool may_use_jit =
        settings.backend != BackendKind::scalar && settings.backend != BackendKind::simd;
    const Engine engine(may_use_jit ? jit() : nullptr,
                        {.accelerator = std::make_shared<WarningAccelerator>()});
    Generator generator = engine.load(program, {.outputs = outputs, .backend = settings.backend});
    generator.prepare(dims, layout);
    blaming_options([&] {
        (dims == 2 ? rehearse<2> : rehearse<3>)(generator, layout, outputs.size(), settings.fill);
    });
    return generator;
}

}  // namespace noisec::cli
