#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "noisec/error.hpp"
#include "noisec/terrain.hpp"
#include "runtime/fill/threads.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/support/threads.hpp"
#include "runtime/terrain/checks.hpp"
#include "runtime/terrain/colours.hpp"
#include "runtime/terrain/scale.hpp"

namespace noisec {
namespace {

using namespace terrain;

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// How the ground runs along one axis at a sample, in heights for each sample.
struct Profile {
    double rise = 0;
    double hollow = 0;  ///< Above 0 in a valley, and below on a ridge.
};

/// At the middle one of three samples, from those that are finite.
Profile profile_at(double before, double here, double after) {
    if (const double hollow = (after - here) + (before - here); std::isfinite(hollow)) [[likely]] {
        return {(after - before) / 2, hollow};
    }
    const double one = std::isfinite(after) ? after - here : here - before;
    return {std::isfinite(one) ? one : 0};
}

/// Colours one sample at a time.
class Painter {
public:
    /// The range and the rise must be set.
    explicit Painter(const MapOptions& map)
        : style_(map.style),
          scale_(*map.range),
          sea_(map.sea_level.value_or(style_ == MapStyle::biomes ? default_sea_level(*map.range)
                                                                 : 0)),
          per_land_(sea_ < 1 ? 1 / (1 - sea_) : 0),
          // Beyond this all is a cliff, and a square could overflow.
          slope_per_rise_(std::min(map.relief / *map.rise, 1e100)) {}

    [[nodiscard]] Colour colour(double height, const Profile& row, const Profile& column) const {
        const double share = scale_.share(height);
        if (share < sea_) {
            return style_ == MapStyle::normal ? normal_colour(0, 0, 1)
                                              : water_colours(1 - share / sea_);
        }
        if (style_ == MapStyle::gray) {
            return grey(static_cast<float>(level(share, 255)));
        }
        const double across = row.rise * slope_per_rise_;
        const double down = column.rise * slope_per_rise_;
        const double cosine = 1 / std::sqrt(1 + across * across + down * down);
        if (style_ == MapStyle::normal) {
            // Rows run down the picture and green points up it, so `down` keeps its sign.
            return normal_colour(-across * cosine, down * cosine, cosine);
        }
        // Lambert's law, scaled so that level ground gets 1. The sun is 45 degrees up.
        const auto sun =
            static_cast<float>(std::max(0.0, (1 + 0.8 * across + 0.6 * down) * cosine));
        const auto steepness = static_cast<float>(1 - cosine);
        if (style_ == MapStyle::slope) {
            return grey(slope_grey(steepness, sun));
        }
        const double elevation = saturated((share - sea_) * per_land_);
        const double hollow = std::clamp((row.hollow + column.hollow) * slope_per_rise_, -1.0, 1.5);
        const Colour ground = style_ == MapStyle::height ? elevation_colours(elevation)
                                                         : biome(elevation, steepness, hollow);
        // A valley sees less of the sky, which shows it even where it runs towards the sun.
        return ground * daylight(sun) * grey(static_cast<float>(1 - 0.11 * hollow));
    }

private:
    /// Each component of a unit vector goes from [-1, 1] to a byte.
    static Colour normal_colour(double x, double y, double z) {
        const auto byte = [](double component) {
            return static_cast<float>(level(saturated(0.5 + 0.5 * component), 255));
        };
        return {byte(x), byte(y), byte(z)};
    }

    /// The light is faint, so that it does not pass for steepness.
    static float slope_grey(float steepness, float sun) {
        return 240 / (1 + 4 * steepness) * (0.8F + 0.2F * sun);
    }

    static Colour biome(double elevation, float steepness, double hollow) {
        // Forest comes further down on hillsides, and snow in gullies.
        const double wooded = saturated(1 - elevation * 3) * saturated(elevation * 16);
        const double alpine = saturated(elevation * 4 - 2);
        const double zone =
            elevation + 0.3 * wooded * std::min(steepness, 0.3F) + 0.05 * alpine * hollow;
        // Neither plants nor snow hold on to a cliff.
        constexpr Colour cliff{134, 124, 114};
        const double bare = saturated((steepness - 0.25) * 2.5) * saturated(elevation * 2.5);
        return mix(biome_colours(saturated(zone)), cliff, static_cast<float>(0.65 * bare));
    }

    MapStyle style_;
    Scale scale_;
    double sea_;
    double per_land_;
    double slope_per_rise_;
};

Size2 stored_size(const HeightMap& map) {
    const std::int64_t more = map.has_border ? 2 : 0;
    return {map.size[0] + more, map.size[1] + more};
}

void draw_row(const HeightMap& map, const Painter painter, std::int64_t row, std::uint8_t* rgba) {
    const std::int64_t border = map.has_border ? 1 : 0;
    const auto [width, height] = stored_size(map);
    const std::int64_t y = row + border;
    const float* const heights = map.heights.data() + y * width;
    for (std::int64_t x = border; x < width - border; ++x, rgba += 4) {
        const double here = heights[x];
        if (std::isnan(here)) {
            std::fill_n(rgba, 4, 0);
            continue;
        }
        const Profile across = profile_at(x > 0 ? heights[x - 1] : missing, here,
                                          x + 1 < width ? heights[x + 1] : missing);
        const Profile down = profile_at(y > 0 ? heights[x - width] : missing, here,
                                        y + 1 < height ? heights[x + width] : missing);
        put(painter.colour(here, across, down), rgba);
    }
}

/// `grid` with one more sample on each side.
Grid2 with_border(Grid2 grid) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (__builtin_sub_overflow(grid.start[axis], 1, &grid.start[axis])) {
            throw Error("the grid's start leaves no room for the samples that shade its edge");
        }
        grid.size[axis] += 2;
    }
    return grid;
}

}  // namespace

std::string_view to_string(MapStyle style) {
    switch (style) {
        case MapStyle::biomes: return "biomes";
        case MapStyle::height: return "height";
        case MapStyle::slope: return "slope";
        case MapStyle::normal: return "normal";
        case MapStyle::gray: break;
    }
    return "gray";
}

void draw_map(const HeightMap& heights, std::span<std::uint8_t> rgba, const MapOptions& map,
              int threads) {
    const IeeeFloatMode mode;
    check_options(map);
    check_threads(threads);
    const std::size_t pixels = Grid2{.size = heights.size}.buffer_size();
    check_length("the picture", rgba.size(), pixels, 4);
    if (pixels == 0) {
        return;
    }
    const std::size_t stored = Grid2{.size = stored_size(heights)}.buffer_size();
    check_length("the heights", heights.heights.size(), stored);

    MapOptions whole = map;
    if (!whole.range) {
        HeightStatistics statistics;
        statistics.add(heights.heights.first(stored));
        whole.range = statistics.extremes();
    }
    if (!whole.rise) {
        whole.rise = steep_rise(heights.heights, stored_size(heights));
    }
    const Painter painter(whole);
    const auto draw_rows = [&](std::int64_t first, std::int64_t last) {
        const IeeeFloatMode task_mode;
        for (std::int64_t row = first; row < last; ++row) {
            draw_row(heights, painter, row, rgba.data() + 4 * row * heights.size[0]);
        }
    };
    parallel_ranges(heights.size[1], pixels < 16384 ? 1 : threads, draw_rows);
}

void draw_map(const Generator& generator, const Grid2& grid, std::span<std::uint8_t> rgba,
              const MapOptions& map, const FillOptions& fill) {
    const IeeeFloatMode mode;
    check_options(map);
    if (grid.strides) {
        throw Error("a picture is dense, so its grid may not have strides");
    }
    const std::size_t pixels = grid.buffer_size();
    check_length("the picture", rgba.size(), pixels, 4);
    const Grid2 bordered = pixels > 0 ? with_border(grid) : grid;
    std::vector<float> heights(bordered.buffer_size());
    generator.fill(bordered, heights, fill);

    MapOptions whole = map;
    if (!whole.range) {
        whole.range = typical_range(generator, 2, fill.parameters, fill.data);
    }
    if (!whole.rise && map.style != MapStyle::gray) {
        whole.rise = typical_rise(generator, grid.step, fill);
    }
    draw_map({heights, grid.size, true}, rgba, whole, fill.threads);
}

}  // namespace noisec
