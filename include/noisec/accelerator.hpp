#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "noisec/buffers.hpp"
#include "noisec/grid.hpp"
#include "noisec/options.hpp"
#include "noisec/program.hpp"
#include "noisec/visibility.h"

namespace noisec {

/// A fill whose arguments have been checked. One of no samples, as Generator::prepare makes, asks
/// only to get ready. What it refers to lives until the answer is given.
struct Offer {
    using Samples = std::variant<Grid2, Grid3, std::span<const Point2>, std::span<const Point3>>;

    Program program;
    /// In the order of the buffers.
    std::span<const std::string> outputs;
    Samples samples;
    FillOptions options;
    /// Empty if the offer is typed; see Accelerator::takes_typed_offers.
    std::span<const std::span<float>> buffers;
    /// The buffers of any offer, with their types.
    std::span<const TypedBuffer> typed_buffers{};
};

/// Something other than the CPU that can fill, for the `gpu` back end. Give one to an Engine.
class NOISEC_API Accelerator {
public:
    Accelerator() = default;
    Accelerator(const Accelerator&) = delete;
    Accelerator& operator=(const Accelerator&) = delete;
    virtual ~Accelerator();

    /// Writes exactly the CPU's bits and returns nothing, or returns why it declines, or throws.
    /// In the last two cases the CPU then writes every sample. Threads may call it at once.
    [[nodiscard]] virtual std::optional<std::string> fill(const Offer& offer) = 0;

    /// Whether it can fill typed and vector outputs, and read images and volumes. If not, it is
    /// offered no such fill.
    [[nodiscard]] virtual bool takes_typed_offers() const { return false; }
};

/// What became of a generator's offers.
struct AcceleratorReport {
    enum class Outcome {
        none,      ///< Nothing has been offered.
        accepted,  ///< The accelerator did the work.
        absent,    ///< The engine has no accelerator.
        declined,
        failed,
    };

    Outcome last = Outcome::none;
    /// Why the CPU last had to step in; empty if it never has.
    std::string reason;
    /// Fills of at least one sample, by where they ran.
    std::int64_t accelerated_fills = 0;
    std::int64_t cpu_fills = 0;
};

}  // namespace noisec
