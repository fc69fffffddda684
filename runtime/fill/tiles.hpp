#pragma once

#include <span>

#include "noisec/options.hpp"
#include "runtime/backend/backend.hpp"
#include "runtime/backend/volume.hpp"
#include "runtime/fill/channels.hpp"
#include "runtime/fill/margin.hpp"

/// Cuts a checked request into tiles and runs them. The caller holds an IeeeFloatMode.
namespace noisec {

struct Job {
    const TileKernel& kernel;
    std::span<const Bits> inputs;
    std::span<const Channel> channels;
    const Buffers& buffers;
    const FillOptions& options;
    /// As `worst_sample_seconds` gives it, or 0 if the fill cannot be cancelled.
    f64 sample_seconds = 0;
};

/// A grid's margin, and the kernel of its layout.
struct MarginJob {
    Margin margin;
    const TileKernel& kernel;
};

void run_grid(const Job& job, const Volume& whole, const std::optional<MarginJob>& margin);

template <std::size_t Dims>
void run_points(const Job& job, std::span<const Point<Dims>> points);

/// The one output of the kernel has the type `type`.
[[nodiscard]] float run_single(const TileKernel& kernel, std::span<const Bits> inputs,
                               const Point3& point, ValueType type);

}  // namespace noisec
