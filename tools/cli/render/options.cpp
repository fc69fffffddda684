#include "tools/cli/render/options.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

ValueRange parse_range(Text text) {
    const std::vector<double> ends = parse_finite_list("--range", text);
    if (ends.size() != 2 || ends[0] / 2 >= ends[1] / 2) {
        throw UsageError(fmt::format("--range needs LO,HI with LO below HI, not '{}'", text));
    }
    return {ends[0], ends[1]};
}

int parse_bits(Text text) {
    if (text != "8" && text != "16") {
        throw UsageError(fmt::format("--bits must be 8 or 16, not '{}'", text));
    }
    return text == "8" ? 8 : 16;
}

MapStyle parse_style(Text text) {
    using enum MapStyle;
    for (const MapStyle style : {gray, height, biomes, slope, normal}) {
        if (to_string(style) == (text == "grey" ? "gray" : text)) {
            return style;
        }
    }
    throw UsageError(
        fmt::format("--style must be gray, height, biomes, slope or normal, not '{}'", text));
}

double parse_sea_level(Text text) {
    const double level = parse_finite("--sea-level", text);
    if (level < 0 || level > 1) {
        throw UsageError("--sea-level is a share of the range, from 0 to 1, not " + text);
    }
    return level;
}

double parse_relief(Text text) {
    const double relief = parse_finite("--relief", text);
    if (relief < 0) {
        throw UsageError("--relief must be at least 0, not " + text);
    }
    return relief;
}

int parse_passes(Text text) {
    const std::int64_t passes = parse_integer("--erode", text);
    if (passes < 0 || passes > ErosionOptions::max_passes) {
        throw UsageError(fmt::format("--erode takes from 0 to {} passes, not {}",
                                     ErosionOptions::max_passes, text));
    }
    return static_cast<int>(passes);
}

/// As "x", "xy" or "x,y".
std::set<std::size_t> parse_wrap(Text text) {
    std::set<std::size_t> axes;
    for (std::size_t axis = 0; axis < axis_names.size(); ++axis) {
        if (text.find(axis_names.at(axis)) != std::string::npos) {
            axes.insert(axis);
        }
    }
    if (axes.empty() || text.find_first_not_of("xyz,") != std::string::npos) {
        throw UsageError(fmt::format("--wrap needs axes, as in xy or x, not '{}'", text));
    }
    return axes;
}

Slice parse_slice(Text text) {
    const std::vector<std::string_view> sides = split(text, '=');
    const auto* const axis = std::ranges::find(axis_names, sides[0]);
    if (sides.size() != 2 || axis == axis_names.end()) {
        throw UsageError(
            fmt::format("--slice needs x, y or z and a position, as in z=40, not '{}'", text));
    }
    return {static_cast<std::size_t>(axis - axis_names.begin()), parse_finite("--slice", sides[1])};
}

}  // namespace

void add_render_options(Command& command, RenderOptions& options) {
    command.section("Output");
    command.value("-o,--output", "FILE", fmt::format("A {} file", format_names),
                  [&](Text text) { options.output = text; });
    command.value("--bits", "8|16", "For each channel of a PNG (default: 8)",
                  [&](Text text) { options.bits = parse_bits(text); });
    const Option range =
        command.value("--range", "LO,HI", "The ends of the scale (default: found from the script)",
                      [&](Text text) { options.range = parse_range(text); });
    command
        .flag("--normalize", "Stretch this one image over the whole scale",
              [&] { options.normalize = true; })
        .excludes(range);
    command.flag("--stats", "Print the minimum, maximum, mean, and shares of water and land",
                 [&] { options.prints_statistics = true; });

    command.section("Terrain");
    command.value("--style", "NAME", "gray, height, biomes, slope or normal (default: gray)",
                  [&](Text text) { options.style = parse_style(text); });
    command.value("--sea-level", "S", "Flood the map up to this share of the range, from 0 to 1",
                  [&](Text text) { options.sea_level = parse_sea_level(text); });
    command.value("--relief", "R", "Multiply slopes by this before shading them (default: 1)",
                  [&](Text text) { options.relief = parse_relief(text); });
    command.value("--rise", "H", "The step in height between samples that is 45 degrees steep",
                  [&](Text text) { options.rise = parse_positive("--rise", text); });
    command.value("--erode", "PASSES", "Carve valleys into the whole map with rain; try 50",
                  [&](Text text) { options.erosion_passes = parse_passes(text); });
    command.value("--wrap", "AXES", "Erode across the edges of a map that repeats: xy, x or y",
                  [&](Text text) { options.wrap = parse_wrap(text); });

    command.section("Volumes");
    command.value("--slice", "AXIS=AT", "Take one plane of a volume, as in z=40; y is up",
                  [&](Text text) { options.slice = parse_slice(text); });
    command.value("--threshold", "T", "A voxel is solid above this value (default: 0)",
                  [&](Text text) { options.threshold = parse_finite("--threshold", text); });
    command.section("Options");
}

}  // namespace noisec::cli
