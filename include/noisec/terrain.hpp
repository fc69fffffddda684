#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "noisec/generator.hpp"
#include "noisec/grid.hpp"
#include "noisec/options.hpp"
#include "noisec/visibility.h"

/// Maps, statistics and erosion. All give the same bits on every CPU and thread count, and a call
/// with a wrong argument throws Error and writes nothing. Buffers are dense, with x fastest. A
/// picture has four bytes a pixel, red, green, blue and alpha, and row 0 at the top.
///
///     std::vector<std::uint8_t> rgba(4 * 256 * 256);
///     noisec::draw_map(terrain, noisec::Grid2::chunk({4, -7}, 256), rgba, {}, {.seed = 42});
namespace noisec {

using Size2 = Grid2::Indices;
using Size3 = Grid3::Indices;

/// The values at the two ends of a scale of colours or integers. `low` is below `high`.
struct ValueRange {
    double low = -1;
    double high = 1;

    friend bool operator==(const ValueRange&, const ValueRange&) = default;
};

/// The range that the samples of a generator's only output mostly fill, in 2D or 3D. Unlike
/// Program::range it is measured, at fixed places, so all tiles and seeds share it.
[[nodiscard]] NOISEC_API ValueRange typical_range(const Generator& generator, int dims,
                                                  const ParameterValues& parameters = {},
                                                  const ParameterData& data = {});

/// By how much neighbouring samples differ on steep ground, in grids with these two or three
/// steps. All tiles and seeds share it.
[[nodiscard]] NOISEC_API double typical_rise(const Generator& generator,
                                             std::span<const double> step,
                                             const FillOptions& options = {});

/// Maps `range` to 0 to 255, or to 0 to 65535. Other values are clamped, and NaN is 0.
NOISEC_API void quantize(std::span<const float> values, const ValueRange& range,
                         std::span<std::uint8_t> out);
NOISEC_API void quantize(std::span<const float> values, const ValueRange& range,
                         std::span<std::uint16_t> out);

/// The sea level for a range, from 0 to 1: at height 0 if that is well inside, and otherwise 0.4.
[[nodiscard]] NOISEC_API double default_sea_level(const ValueRange& range);

/// The first three are hillshaded on land, by a light at the picture's top left.
enum class MapStyle {
    biomes,  ///< Deep ocean, shallows, sand, grass, forest, rock and snow.
    height,  ///< A gradient of colours by elevation.
    slope,   ///< The steeper, the darker.
    gray,    ///< Black to white, as `quantize` gives.
    normal,  ///< A normal map: red points right, green to the picture's top, and blue upwards.
};

/// "biomes", "height", "slope", "gray" or "normal".
[[nodiscard]] NOISEC_API std::string_view to_string(MapStyle style);

struct MapOptions {
    MapStyle style = MapStyle::biomes;
    /// By default the generator's typical_range, or the extremes of the heights that are given.
    std::optional<ValueRange> range{};
    /// Floods the map up to this share of the range, from 0 to 1. By default only `biomes` has a
    /// sea, at the default_sea_level.
    std::optional<double> sea_level{};
    /// Multiplies every slope before it is shaded; 0 turns shading off.
    double relief = 1;
    /// The difference between neighbouring samples that is shaded as a slope of 45 degrees. By
    /// default the generator's typical_rise, or its like for the heights that are given.
    std::optional<double> rise{};
};

/// Draws the only output of `generator`. Tiles that are cut by `start` join into exactly the
/// picture of the whole. NaN is transparent black. The grid may not have strides.
NOISEC_API void draw_map(const Generator& generator, const Grid2& grid,
                         std::span<std::uint8_t> rgba, const MapOptions& map = {},
                         const FillOptions& fill = {});

/// Heights of the caller's own.
struct HeightMap {
    std::span<const float> heights{};
    Size2 size{};
    /// Whether `heights` has one more sample on each side than `size` says. Those only shade the
    /// edges, so that tiles with one `range` and `rise` join without a seam.
    bool has_border = false;
};

/// `threads` is the most to use, as in FillOptions.
NOISEC_API void draw_map(const HeightMap& heights, std::span<std::uint8_t> rgba,
                         const MapOptions& map = {}, int threads = 0);

/// What some heights are like. They may come in pieces.
struct HeightStatistics {
    /// Of the finite heights.
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    double sum = 0;
    std::int64_t finite = 0;

    /// Each sample counts as one of these four. Mountain is the upper half of the way from the sea
    /// to the top of the range, where `biomes` has rock and snow.
    std::int64_t water = 0;
    std::int64_t land = 0;
    std::int64_t mountain = 0;
    std::int64_t not_numbers = 0;

    std::int64_t out_of_range = 0;

    /// Without a sea level, the sea is at the default_sea_level.
    NOISEC_API void add(std::span<const float> heights, const ValueRange& range = {},
                        std::optional<double> sea_level = {});

    /// NaN if no height is finite.
    [[nodiscard]] NOISEC_API double mean() const;
    /// From `min` to `max`; if they are the same or missing, a range around 0 that holds them.
    [[nodiscard]] NOISEC_API ValueRange extremes() const;
};

struct ErosionOptions {
    static constexpr int max_passes = 100000;

    /// Each drops 500 droplets for each 256 × 256 samples.
    int passes = 50;
    std::uint64_t seed = 0;
    int threads = 0;  ///< The most to use, as in FillOptions.
    /// Called on the caller's thread with the share that is done. To cancel, throw: the heights
    /// then stay as they were.
    std::function<void(double)> progress{};
    /// For a map that repeats along x, y or both: what leaves by one edge comes back by the
    /// opposite one, so the map still tiles. Give exactly one period, with no edge repeated.
    std::array<bool, 2> wrap{};
};

/// Amounts are sums of heights.
struct ErosionReport {
    std::int64_t droplets = 0;
    double eroded = 0;  ///< All that droplets took up.
    double lost = 0;    ///< What they carried over the edge. They put all the rest down again.
};

/// Carves valleys into a whole map, by droplets that run downhill. It suits heights of any scale.
/// A sample that is not finite stays as it is, and is an edge to those around it.
NOISEC_API ErosionReport erode(std::span<float> heights, const Size2& size,
                               const ErosionOptions& options = {});

/// The width and height of the picture of a volume of this size.
[[nodiscard]] NOISEC_API Size2 voxel_picture_size(const Size3& size);

/// Draws the exposed faces of the voxels that are not 0, lit, on a transparent ground. The view is
/// from above the corner where x and z are greatest, with y up.
NOISEC_API void draw_voxels(std::span<const std::uint8_t> solid, const Size3& size,
                            std::span<std::uint8_t> rgba);

/// The red, green and blue of each block id.
using BlockPalette = std::array<std::array<std::uint8_t, 3>, 256>;

/// The same for block ids, each in its own colour.
NOISEC_API void draw_voxels(std::span<const std::uint8_t> blocks, const Size3& size,
                            std::span<std::uint8_t> rgba, const BlockPalette& palette);

}  // namespace noisec
