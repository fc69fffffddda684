#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/terrain.hpp"
#include "tools/cli/command_line.hpp"

namespace noisec::cli {

/// A plane across one axis of space.
struct Slice {
    std::size_t axis = 0;
    double position = 0;
};

inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

inline constexpr std::string_view format_names =
    ".png, .r16, .raw, .r32, .exr, .tif, .npy, .f32 or .vox";

/// The options that are `render`'s own. Each is empty if it was not given.
struct RenderOptions {
    std::optional<std::string> output;
    std::optional<int> bits;
    std::optional<ValueRange> range;
    bool normalize = false;
    MapStyle style = MapStyle::gray;
    std::optional<double> sea_level;
    std::optional<double> relief;
    std::optional<double> rise;
    int erosion_passes = 0;
    std::set<std::size_t> wrap;  ///< The script's axes along which erosion wraps.
    bool prints_statistics = false;
    std::optional<Slice> slice;
    std::optional<double> threshold;
};

void add_render_options(Command& command, RenderOptions& options);

}  // namespace noisec::cli
