#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "noisec/pixels.hpp"

namespace noisec {

/// Values for a script's `param`s, by name. Those left out keep their defaults.
using ParameterValues = std::map<std::string, double, std::less<>>;

using ParameterData = std::map<std::string, Pixels, std::less<>>;

/// Level of detail: leave out what is too fine to show between samples.
struct Lod {
    /// The distance between samples. A grid supplies its largest step; points have none.
    std::optional<double> spacing{};
    /// An octave is kept while its wavelength is at least this many spacings.
    double nyquist = 2;
    /// Fade each octave out before dropping it, so that the field is continuous in the spacing.
    bool fade = true;
    /// Skip the layers whose `feature_size` is under `nyquist * spacing`.
    bool cull_layers = false;

    friend bool operator==(const Lod&, const Lod&) = default;
};

/// What goes with each fill or sample. None of it causes a recompile.
///
///     terrain.fill(grid, heights, {.seed = 42, .parameters = {{"ruggedness", 0.7}}});
struct FillOptions {
    std::uint64_t seed = 0;
    ParameterValues parameters{};
    std::optional<Lod> lod{};  ///< Off by default.

    /// The most threads to use; 0 is all those of the caller's TBB arena. With 1, the fill stays on
    /// the calling thread, where repeating it allocates nothing but for `progress` or a GPU.
    int threads = 0;
    /// Fills of fewer samples than this stay on the calling thread.
    std::int64_t parallel_threshold = 16384;
    /// Called on the caller's thread with the share that is done, about every 10 ms, so not at all
    /// by a short fill. To cancel, throw: the buffers are then left partly filled.
    std::function<void(double)> progress{};
    /// For a script's `image`s and `volume`s, by name. One that is left out is its default
    /// everywhere.
    ParameterData data{};
};

}  // namespace noisec
