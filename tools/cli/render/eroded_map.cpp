#include "tools/cli/render/eroded_map.hpp"

#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "noisec/error.hpp"
#include "noisec/terrain.hpp"
#include "runtime/platform/machine.hpp"
#include "tools/cli/render/progress.hpp"

namespace noisec::cli {
namespace {

struct Map {
    std::vector<float> heights;
    Size2 size;

    [[nodiscard]] float at(const Size2& place) const {
        return heights[static_cast<std::size_t>(place[1] * size[0] + place[0])];
    }

    /// The sum of the differences between two columns, for axis 0, or two rows. Holes add nothing.
    [[nodiscard]] double difference(std::size_t axis, std::int64_t first,
                                    std::int64_t second) const {
        double sum = 0;
        for (std::int64_t i = 0; i < size[1 - axis]; ++i) {
            const double a = at(axis == 0 ? Size2{first, i} : Size2{i, first});
            const double b = at(axis == 0 ? Size2{second, i} : Size2{i, second});
            sum += std::isfinite(a - b) ? std::abs(a - b) : 0;
        }
        return sum;
    }
};

/// An engine's tile ends with a copy of its first line, as in 513 samples for a period of 512.
std::int64_t period_of(const Map& map, std::size_t axis) {
    const std::int64_t last = map.size[axis] - 1;
    if (last < 2) {
        return map.size[axis];
    }
    const double across_edge = map.difference(axis, last, 0);
    const double beside_edge =
        (map.difference(axis, 0, 1) + map.difference(axis, last - 1, last)) / 2;
    // Coordinates are rounded, so the copy need not be exact.
    if (across_edge <= beside_edge / 1000) {
        return last;
    }
    if (across_edge > 4 * beside_edge) {
        fmt::print(stderr,
                   "noisec: warning: the map's {} edges do not match, so it will not tile; --wrap "
                   "needs a --size and --step that cover whole periods of a tile()\n",
                   axis == 0 ? "left and right" : "top and bottom");
    }
    return map.size[axis];
}

/// `map` cut or repeated to `size`, with a `border` all round. Beyond an open edge that is NaN.
Map resized(Map map, const Size2& size, std::int64_t border, const std::array<bool, 2>& wrap) {
    if (size == map.size && border == 0) {
        return map;
    }
    Map result{{}, {size[0] + 2 * border, size[1] + 2 * border}};
    result.heights.reserve(static_cast<std::size_t>(result.size[0] * result.size[1]));
    const auto is_within = [&](std::size_t axis, std::int64_t i) {
        return wrap[axis] || (i >= 0 && i < map.size[axis]);
    };
    for (std::int64_t y = -border; y < size[1] + border; ++y) {
        for (std::int64_t x = -border; x < size[0] + border; ++x) {
            result.heights.push_back(
                is_within(0, x) && is_within(1, y)
                    ? map.at({(x + map.size[0]) % map.size[0], (y + map.size[1]) % map.size[1]})
                    : std::numeric_limits<float>::quiet_NaN());
        }
    }
    return result;
}

}  // namespace

void require_memory_to_erode(const Request& request) {
    constexpr double bytes_per_sample = 24;
    const double needed = bytes_per_sample * static_cast<double>(request.canvas.samples()) / 0x1p30;
    const double present = physical_memory_bytes() / 0x1p30;
    if (present > 0 && needed > present) {
        throw Error(
            fmt::format("--erode holds the whole map in memory: it needs {:.1f} GiB, and "
                        "this machine has {:.1f}",
                        needed, present));
    }
}

Band eroded_map(const Request& request, std::vector<float> heights, const FillOptions& fill) {
    const Size2 size = request.canvas.plane().size;
    const std::array<bool, 2> wrap = request.wrap();
    Map map{std::move(heights), size};
    const Size2 period{wrap[0] ? period_of(map, 0) : size[0],
                       wrap[1] ? period_of(map, 1) : size[1]};
    map = resized(std::move(map), period, 0, wrap);

    Progress progress("eroding");
    erode(map.heights, period,
          {.passes = request.options.erosion_passes,
           .seed = fill.seed,
           .threads = fill.threads,
           .progress = [&](double done) { progress.show(done); },
           .wrap = wrap});

    Band whole{.size = request.canvas.grid().size,
               .has_border = request.is_shaded() && (wrap[0] || wrap[1])};
    whole.channels.push_back(resized(std::move(map), size, whole.has_border ? 1 : 0, wrap).heights);
    return whole;
}

}  // namespace noisec::cli
