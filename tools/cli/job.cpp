#include "tools/cli/job.hpp"

#include <atomic>
#include <span>

#include <fmt/format.h>

#include "noisec/engine.hpp"
#include "noisec/jit.hpp"
#include "noisec/opencl.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/values.hpp"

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

Generator load(const Program& program, const Settings& settings,
               const std::vector<std::string>& outputs) {
    const bool may_use_jit =
        settings.backend != BackendKind::scalar && settings.backend != BackendKind::simd;
    const Engine engine(may_use_jit ? jit() : nullptr,
                        {.accelerator = std::make_shared<WarningAccelerator>()});
    return engine.load(program, {.outputs = outputs, .backend = settings.backend});
}

/// A call for no samples checks all that a real one would.
template <std::size_t Dims>
void rehearse(const Generator& generator, Layout layout, std::span<const TypedBuffer> buffers,
              const FillOptions& options) {
    if (layout == Layout::grid) {
        generator.fill(Grid<Dims>{}, buffers, options);
    } else {
        generator.sample(std::span<const Point<Dims>>(), buffers, options);
    }
}

template <std::size_t Dims>
void rehearse_scatter(const Generator& generator, const FillOptions& options) {
    static_cast<void>(generator.scatter(ScatterBox<Dims>{}, options));
}

}  // namespace

void load_files(const Program& program, Settings& settings) {
    for (const auto& [name, path] : settings.paths) {
        const Parameter& parameter = parameter_for_file(program.parameters(), name, path);
        const auto file = std::make_shared<const PixelFile>(path);
        file->require_fit(parameter);
        settings.files[name] = file;
        settings.fill.data[name] = file->pixels();
    }
}

Generator prepare_fields(const Program& program, const Settings& settings, int dims, Layout layout,
                         std::vector<std::string> outputs) {
    if (outputs.empty()) {
        outputs = {program.outputs().front().name};
    }
    std::vector<TypedBuffer> buffers;
    for (const std::string& name : outputs) {
        const Output& output = output_named(program, name);
        if (output.is_scatter) {
            throw UsageError(
                fmt::format("'{}' is a scatter, which has points and not values; list them with "
                            "'noisec scatter', or pick another output with --field",
                            name));
        }
        buffers.emplace_back(nullptr, 0, output.type);
    }
    Generator generator = load(program, settings, outputs);
    generator.prepare(dims, layout);
    blaming_options([&] {
        (dims == 2 ? rehearse<2> : rehearse<3>)(generator, layout, buffers, settings.fill);
    });
    return generator;
}

Generator prepare_job(const Program& program, const Settings& settings, int dims, Layout layout,
                      const std::vector<std::string>& outputs) {
    report(program.warnings());
    return prepare_fields(program, settings, dims, layout, outputs);
}

Generator prepare_scatter(const Program& program, const Settings& settings, int dims,
                          const std::string& output) {
    report(program.warnings());
    Generator generator = load(program, settings, {output});
    generator.prepare(dims);
    blaming_options(
        [&] { (dims == 2 ? rehearse_scatter<2> : rehearse_scatter<3>)(generator, settings.fill); });
    return generator;
}

Generator prepare_first(const Program& program, const Settings& settings, int dims) {
    const Output& first = program.outputs().front();
    if (!first.is_scatter) {
        return prepare_job(program, settings, dims);
    }
    Settings spaced = settings;
    spaced.take_lod_spacing_from_step();
    return prepare_scatter(program, spaced, dims, first.name);
}

}  // namespace noisec::cli
