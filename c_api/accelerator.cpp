#include <utility>

#include "c_api/grid.hpp"
#include "c_api/handles.hpp"
#include "c_api/pixels.hpp"

using namespace noisec::c_api;

namespace {

noisec_lod to_c(const std::optional<noisec::Lod>& lod) {
    if (!lod) {
        return {};
    }
    return {lod->spacing ? NOISEC_LOD_SPACING : NOISEC_LOD_GRID,
            (lod->fade ? 0U : unsigned{NOISEC_LOD_NO_FADE}) |
                (lod->cull_layers ? unsigned{NOISEC_LOD_CULL_LAYERS} : 0U),
            lod->spacing.value_or(0), lod->nyquist};
}

template <std::size_t Dims>
void describe(const noisec::Grid<Dims>& given, noisec_offer& offer, noisec_grid& grid) {
    grid = from_grid(given);
    offer.dims = Dims;
    offer.grid = &grid;
}

template <std::size_t Dims>
void describe(std::span<const noisec::Point<Dims>> points, noisec_offer& offer,
              noisec_grid& /*grid*/) {
    offer.dims = Dims;
    offer.points = reinterpret_cast<const double*>(points.data());
    offer.point_count = points.size();
}

/// The generator keeps what is thrown to cancel, and throws it again once the handler is done.
int32_t pass_progress_on(void* progress, double done) noexcept {
    try {
        (*static_cast<std::function<void(double)>*>(progress))(done);
        return 0;
    } catch (...) {
        return 1;
    }
}

class HostAccelerator final : public noisec::Accelerator {
public:
    HostAccelerator(noisec_offer_handler handler, void* user_data, bool is_typed)
        : handler_(handler), user_data_(user_data), is_typed_(is_typed) {}
    HostAccelerator(const HostAccelerator&) = delete;
    HostAccelerator& operator=(const HostAccelerator&) = delete;
    ~HostAccelerator() override {
        if (release != nullptr) {
            release(user_data_);
        }
    }

    std::optional<std::string> fill(const noisec::Offer& offer) override {
        std::vector<const char*> outputs;
        std::vector<noisec_buffer> buffers;
        std::vector<noisec_typed_buffer> typed_buffers;
        for (std::size_t i = 0; i < offer.outputs.size(); ++i) {
            outputs.push_back(offer.outputs[i].c_str());
            const noisec::TypedBuffer& typed = offer.typed_buffers[i];
            typed_buffers.push_back({typed.values, typed.length, constant(typed.type), 0});
            if (!offer.buffers.empty()) {
                buffers.push_back({offer.buffers[i].data(), offer.buffers[i].size()});
            }
        }
        const noisec::FillOptions& given = offer.options;
        std::vector<noisec_value> parameters;
        parameters.reserve(given.parameters.size());
        for (const auto& [name, value] : given.parameters) {
            parameters.push_back({name.c_str(), value});
        }
        std::vector<noisec_pixels> data;
        data.reserve(given.data.size());
        for (const auto& [name, pixels] : given.data) {
            data.push_back(from_pixels(name.c_str(), pixels));
        }
        std::function<void(double)> progress = given.progress;
        const noisec_fill_options options{sizeof options,
                                          given.threads,
                                          given.seed,
                                          parameters.data(),
                                          parameters.size(),
                                          to_c(given.lod),
                                          given.parallel_threshold,
                                          given.progress ? pass_progress_on : nullptr,
                                          &progress,
                                          data.data(),
                                          data.size()};
        const noisec_program program{offer.program};
        noisec_offer own{};
        own.struct_size = sizeof own;
        own.program = &program;
        own.outputs = outputs.data();
        own.buffers = buffers.empty() ? nullptr : buffers.data();
        own.typed_buffers = typed_buffers.data();
        own.output_count = outputs.size();
        own.options = &options;
        noisec_grid grid{};
        std::visit([&](const auto& samples) { describe(samples, own, grid); }, offer.samples);
        return ask(own);
    }

    [[nodiscard]] bool takes_typed_offers() const override { return is_typed_; }

    void (*release)(void*) = nullptr;

private:
    /// The fill will succeed either way, so the thread keeps the message of its last failure.
    [[nodiscard]] std::optional<std::string> ask(const noisec_offer& offer) const {
        const std::string earlier = noisec_last_error();
        keep_message("it gave no reason");
        const std::int32_t answer = handler_(user_data_, &offer);
        std::string reason = noisec_last_error();
        keep_message(earlier.c_str());
        switch (answer) {
            case NOISEC_OFFER_ACCEPTED: return std::nullopt;
            case NOISEC_OFFER_DECLINED: return reason;
            case NOISEC_OFFER_FAILED: throw noisec::Error(reason);
            default: throw noisec::Error("its answer, " + std::to_string(answer) + ", is unknown");
        }
    }

    noisec_offer_handler handler_;
    void* user_data_;
    bool is_typed_;
};

noisec_status create_accelerator(noisec_offer_handler handler, void (*release)(void*),
                                 void* user_data, bool is_typed, noisec_accelerator** accelerator) {
    return guarded([&] {
        required(accelerator, "accelerator") = nullptr;
        const auto host =
            std::make_shared<HostAccelerator>(required(handler, "handler"), user_data, is_typed);
        *accelerator = new noisec_accelerator{host};
        host->release = release;
    });
}

}  // namespace

noisec_status noisec_accelerator_create(noisec_offer_handler handler, void (*release)(void*),
                                        void* user_data, noisec_accelerator** accelerator) {
    return create_accelerator(handler, release, user_data, false, accelerator);
}

noisec_status noisec_accelerator_create_typed(noisec_offer_handler handler, void (*release)(void*),
                                              void* user_data, noisec_accelerator** accelerator) {
    return create_accelerator(handler, release, user_data, true, accelerator);
}

void noisec_accelerator_destroy(noisec_accelerator* accelerator) {
    delete accelerator;
}

noisec_status noisec_generator_accelerator_report(const noisec_generator* generator,
                                                  noisec_accelerator_report* report,
                                                  noisec_blob** reason) {
    if (reason != nullptr) {
        *reason = nullptr;
    }
    return guarded([&] {
        noisec::AcceleratorReport known =
            required(generator, "generator").generator.accelerator_report();
        write_struct(report, "report",
                     {0, constant(known.last), known.accelerated_fills, known.cpu_fills});
        if (reason != nullptr) {
            *reason = new noisec_blob{std::move(known.reason)};
        }
    });
}
