#include "tools/cli/settings.hpp"

#include <cmath>
#include <string_view>

#include <fmt/format.h>

namespace noisec::cli {

std::optional<int> GridSettings::stated_dims() const {
    std::optional<int> stated;
    std::string_view stated_by;
    const auto consider = [&](std::string_view option, std::size_t count) {
        const auto axes = static_cast<int>(count);
        if (axes < 2) {
            return;
        }
        if (stated && *stated != axes) {
            throw UsageError(
                fmt::format("{} has {} axes, but {} has {}", option, axes, stated_by, *stated));
        }
        stated = axes;
        stated_by = option;
    };
    consider("--size", size.size());
    consider("--origin", origin.size());
    consider("--step", step.size());
    consider("--start", start.size());
    return stated;
}

int GridSettings::dims() const {
    const int axes = stated_dims().value_or(2);
    if (axes == 3 && size.empty()) {
        throw UsageError("a grid with 3 axes needs its size, as in --size 16x16x16");
    }
    return axes;
}

double GridSettings::largest_step() const {
    double largest = step.empty() ? 1 : 0;
    for (const double along_axis : step) {
        largest = std::max(largest, std::abs(along_axis));
    }
    return largest;
}

void Settings::take_lod_spacing_from_step() {
    if (fill.lod && !fill.lod->spacing) {
        fill.lod->spacing = grid.largest_step();
    }
}

}  // namespace noisec::cli
