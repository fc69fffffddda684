#include "runtime/fill/accelerator_dispatch.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec {
namespace {

using Outcome = AcceleratorReport::Outcome;

std::pair<Outcome, std::string> answer(Accelerator* accelerator, const Offer& offer,
                                       bool is_typed) {
    if (accelerator == nullptr) {
        return {Outcome::absent, "the engine has no accelerator"};
    }
    try {
        // The host's code may change the floating-point mode, and the CPU may yet get the fill.
        const IeeeFloatMode mode;
        const std::optional<std::string> reason =
            is_typed && !accelerator->takes_typed_offers()
                ? "it takes no typed outputs, vectors, images or volumes"
                : accelerator->fill(offer);
        return reason ? std::pair(Outcome::declined, "the accelerator declined: " + *reason)
                      : std::pair(Outcome::accepted, std::string());
    } catch (const std::exception& error) {
        return {Outcome::failed, std::string("the accelerator failed: ") + error.what()};
    } catch (...) {
        return {Outcome::failed, "the accelerator failed, and did not say why"};
    }
}

template <std::size_t Dims>
bool is_empty(const Grid<Dims>& grid) {
    return grid.buffer_size() == 0;
}

template <std::size_t Dims>
bool is_empty(std::span<const Point<Dims>> points) {
    return points.empty();
}

template <std::size_t Dims>
Offer::Samples no_samples(bool is_grid) {
    return is_grid ? Offer::Samples(Grid<Dims>{}) : std::span<const Point<Dims>>();
}

}  // namespace

Accelerator::~Accelerator() = default;

AcceleratorDispatch::AcceleratorDispatch(std::shared_ptr<Accelerator> accelerator, Program program,
                                         std::vector<std::string> outputs)
    : accelerator_(std::move(accelerator)),
      program_(std::move(program)),
      outputs_(std::move(outputs)),
      has_typed_outputs_(std::ranges::any_of(program_.outputs(), [this](const Output& output) {
          return !is_plain(output) && std::ranges::count(outputs_, output.name) > 0;
      })) {}

bool AcceleratorDispatch::offer(const Offer::Samples& samples, const FillOptions& options,
                                const Buffers& buffers) {
    const bool is_typed = has_typed_outputs_ || !options.data.empty();
    std::vector<TypedBuffer> typed;
    std::vector<std::span<float>> floats;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        typed.push_back(buffers[i]);
        if (!is_typed) {
            floats.emplace_back(static_cast<float*>(buffers[i].values), buffers[i].length);
        }
    }

    // What the host throws to cancel is no failure of the accelerator's.
    std::exception_ptr cancelled;
    FillOptions watched = options;
    if (options.progress) {
        watched.progress = [&](double done) {
            try {
                options.progress(done);
            } catch (...) {
                cancelled = std::current_exception();
                throw;
            }
        };
    }
    auto [outcome, reason] =
        answer(accelerator_.get(), {program_, outputs_, samples, watched, floats, typed}, is_typed);
    if (cancelled) {
        std::rethrow_exception(cancelled);
    }
    const int fills = std::visit([](const auto& own) { return is_empty(own) ? 0 : 1; }, samples);

    const std::scoped_lock lock(mutex_);
    report_.last = outcome;
    if (outcome == Outcome::accepted) {
        report_.accelerated_fills += fills;
        return true;
    }
    report_.reason = std::move(reason);
    report_.cpu_fills += fills;
    return false;
}

void AcceleratorDispatch::prepare(int dims, bool is_grid) {
    const std::vector<std::span<float>> buffers(outputs_.size());
    offer(dims == 2 ? no_samples<2>(is_grid) : no_samples<3>(is_grid), {}, buffers);
}

bool AcceleratorDispatch::is_taken_up() const {
    const std::scoped_lock lock(mutex_);
    return accelerator_ && (report_.last == Outcome::none || report_.last == Outcome::accepted);
}

AcceleratorReport AcceleratorDispatch::report() const {
    const std::scoped_lock lock(mutex_);
    return report_;
}

}  // namespace noisec
