#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "noisec/terrain.hpp"
#include "tools/designer/server/compile_cache.hpp"
#include "tools/designer/server/recent.hpp"
#include "tools/designer/server/request_sequencer.hpp"

namespace noisec::designer {

struct FrameRequest {
    /// y is up, so a map is one sample high. For a 2D field, this grid's z is the field's y.
    Grid3 grid;
    bool is_volume = false;
    /// Its parameters and their data are left empty.
    FillOptions fill;
    MapOptions map;
    /// Stretch the map over its own extremes, as `render --normalize` does.
    bool normalizes = false;
    int erosion_passes = 0;
    bool omits_values = false;
};

struct Frame {
    int dims = 2;
    std::vector<float> values;
    /// Empty for a volume.
    std::vector<std::uint8_t> rgba;
    /// With the range and the rise that were used.
    MapOptions map;
    HeightStatistics statistics;
    /// How many values lie in each of some equal parts from the least to the greatest. It is empty
    /// if those two are equal.
    std::vector<std::int64_t> histogram;
    /// How many a scatter has in view.
    std::optional<std::int64_t> points;
    Explanation explanation;
    BackendKind backend = BackendKind::simd;
    /// Includes the border, whose samples only shade the edges.
    std::int64_t filled_samples = 0;
    double fill_seconds = 0;
    double erosion_seconds = 0;
};

/// The work of one sample, in the units of limit::work.
[[nodiscard]] double work_of(const Explanation& explanation);

/// Computes what `noisec render` would. Threads may share it.
class FrameMaker {
public:
    /// Throws a Refusal if the request costs too much, or as soon as a later one replaces it.
    [[nodiscard]] Frame make(const Subject& subject, FrameRequest request, const Turn& turn);

private:
    void choose_scales(const Subject& subject, const FrameRequest& request, Frame& frame);

    // Each is a survey of thousands of samples, which a pan would repeat for every frame.
    Recent<ValueRange> ranges_{8};
    Recent<double> rises_{16};
};

}  // namespace noisec::designer
