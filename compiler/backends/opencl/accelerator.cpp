#include "compiler/backends/opencl/accelerator.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <list>
#include <mutex>
#include <utility>

#include "compiler/backends/opencl/kernel.hpp"
#include "compiler/backends/opencl/kernel_source.hpp"
#include "noisec/engine.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/platform/exit.hpp"
#include "runtime/platform/fork.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/support/text.hpp"

namespace noisec::cl {
namespace {

constexpr std::size_t most_kernels = 64;

/// Something that is made once. If that throws, each later call throws the same, and at once.
template <class T>
class Once {
public:
    template <class Make>
    std::shared_ptr<const T> get(Make make) {
        if (!value_ && !failure_) {
            try {
                value_ = make();
            } catch (const Error&) {
                failure_ = std::current_exception();
            }
        }
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return value_;
    }

private:
    std::shared_ptr<const T> value_;
    std::exception_ptr failure_;
};

template <std::size_t Dims>
std::span<const f64> flat(std::span<const Point<Dims>> points) {
    return {reinterpret_cast<const f64*>(points.data()), points.size() * Dims};
}

std::vector<std::size_t> outputs_of(const Offer& offer) {
    std::vector<std::size_t> outputs(offer.outputs.size());
    std::ranges::transform(offer.outputs, outputs.begin(), [&](const std::string& name) {
        return offer.program.data()->find_output(name);
    });
    return outputs;
}

Work work_of(const Offer& offer, int dims, const FillOptions& options,
             std::optional<f64> grid_spacing = std::nullopt) {
    const ProgramData& program = *offer.program.data();
    Inputs inputs;
    Work work{{program.parameters, inputs.bind(program, options, grid_spacing)},
              channels_of(program, outputs_of(offer), dims),
              {offer.typed_buffers.begin(), offer.typed_buffers.end()}};
    if (work.buffers.empty()) {
        work.buffers.assign(offer.buffers.begin(), offer.buffers.end());
    }
    return work;
}

/// A driver's word is not enough: its compiler may fuse or reorder all the same.
template <std::size_t Dims>
bool gives_the_cpus_bits(const Kernel& kernel, const Offer& offer) {
    std::array<Point<Dims>, 64> points{};
    for (std::size_t i = 0; i < points.size() * Dims; ++i) {
        const auto scattered = static_cast<f64>(i * i * 7919 % 2003) - 1001.3;
        points[i / Dims][i % Dims] = std::ldexp(scattered, static_cast<int>(i / Dims % 16) - 6);
    }
    // Those that are compared need no level of detail, which points would have to bring.
    const FillOptions options{.seed = 1,
                              .parameters = offer.options.parameters,
                              .threads = 1,
                              .data = offer.options.data};
    Work work = work_of(offer, Dims, options);
    const auto compute = [&](const auto& fill) {
        const std::size_t room = points.size() * max_grid_dims;
        std::vector<Bits> values(work.buffers.size() * room);
        for (const Channel& channel : work.channels) {
            work.buffers[channel.buffer] = {&values[channel.buffer * room], room, channel.type};
        }
        fill();
        return values;
    };
    const Generator reference = Engine().load(
        offer.program, {{offer.outputs.begin(), offer.outputs.end()}, BackendKind::scalar});
    const std::vector<Bits> expected =
        compute([&] { reference.sample(points, work.buffers, options); });
    return expected == compute([&] { kernel.fill(work, flat<Dims>(points), Dims); });
}

class OpenCl final : public Accelerator {
public:
    OpenCl(std::function<Api()> load, OpenClOptions options)
        : load_(std::move(load)), options_(std::move(options)) {}

    [[nodiscard]] bool takes_typed_offers() const override { return true; }

    std::optional<std::string> fill(const Offer& offer) override {
        const IeeeFloatMode mode;
        if (is_in_forked_child()) {
            return "OpenCL was started before this process was forked, and cannot run in it";
        }
        if (is_process_exiting()) {
            return "OpenCL cannot run while the process exits";
        }
        if (offer.program.outputs()[outputs_of(offer).at(0)].is_scatter) {
            return "a scatter is listed on the CPU";
        }
        std::unique_lock lock(mutex_);
        std::function<void(double)> progress;
        if (offer.options.progress) {
            // The host may fill too while it is told of progress.
            progress = [&](double done) {
                lock.unlock();
                offer.options.progress(done);
                lock.lock();
            };
        }
        try {
            std::visit([&](const auto& samples) { run(offer, samples, progress); }, offer.samples);
        } catch (const Declined& reason) {
            return reason.what();
        }
        return std::nullopt;
    }

private:
    struct Entry {
        std::weak_ptr<const ProgramData> program;
        std::vector<std::string> outputs;
        std::size_t dims = 0;
        Once<Kernel> kernel{};
    };

    /// A child has none of the driver's threads, and would wait for them for ever.
    static bool is_in_forked_child() {
        static const int first_user = process_generation();
        return process_generation() != first_user;
    }

    template <std::size_t Dims>
    void run(const Offer& offer, const Grid<Dims>& grid,
             const std::function<void(double)>& progress) {
        const Volume volume = checked_volume(grid);
        Work work = work_of(offer, Dims, offer.options, volume.largest_step());
        work.progress = progress;
        kernel<Dims>(offer, work)->fill(work, volume);
    }

    template <std::size_t Dims>
    void run(const Offer& offer, std::span<const Point<Dims>> points,
             const std::function<void(double)>& progress) {
        Work work = work_of(offer, Dims, offer.options);
        work.progress = progress;
        kernel<Dims>(offer, work)->fill(work, flat(points), Dims);
    }

    /// A fill shares its kernel, since others may push the entry out between its pieces.
    template <std::size_t Dims>
    std::shared_ptr<const Kernel> kernel(const Offer& offer, const Work& work) {
        const Device& device =
            *device_.get([&] { return std::make_unique<Device>(open_device(load_(), options_)); });
        return entry(offer, Dims).kernel.get([&] {
            const auto plan =
                plan_outputs(*offer.program.data(), outputs_of(offer), Dims, true, Layout::single);
            auto made =
                std::make_unique<Kernel>(device, kernel_source(*plan, work.inputs.slots.size()));
            if (!gives_the_cpus_bits<Dims>(*made, offer)) {
                throw Declined(quoted(device.name) +
                               " does not give the CPU's bits for this script");
            }
            return made;
        });
    }

    Entry& entry(const Offer& offer, std::size_t dims) {
        entries_.remove_if([](const Entry& old) { return old.program.expired(); });
        const auto found = std::ranges::find_if(entries_, [&](const Entry& known) {
            return known.program.lock() == offer.program.data() && known.dims == dims &&
                   std::ranges::equal(known.outputs, offer.outputs);
        });
        if (found != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, found);
            return *found;
        }
        entries_.resize(std::min(entries_.size(), most_kernels - 1));
        entries_.push_front(
            {offer.program.data(), {offer.outputs.begin(), offer.outputs.end()}, dims});
        return entries_.front();
    }

    std::function<Api()> load_;
    OpenClOptions options_;
    std::mutex mutex_;
    Once<Device> device_;
    /// The most recently used first.
    std::list<Entry> entries_;
};

}  // namespace

std::shared_ptr<Accelerator> make_accelerator(std::function<Api()> load,
                                              const OpenClOptions& options) {
    OpenClOptions chosen = options;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): only a change to the environment could race with it.
    const char* const named = std::getenv("NOISEC_OPENCL_DEVICE");
    if (chosen.device.empty() && named != nullptr) {
        chosen.device = named;
    }
    return std::make_shared<OpenCl>(std::move(load), std::move(chosen));
}

}  // namespace noisec::cl

std::shared_ptr<noisec::Accelerator> noisec::opencl(const OpenClOptions& options) {
    return cl::make_accelerator(cl::system_api, options);
}
