#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "noisec/error.hpp"
#include "noisec/terrain.hpp"
#include "runtime/fill/threads.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/support/threads.hpp"
#include "runtime/terrain/checks.hpp"
#include "runtime/terrain/droplets.hpp"
#include "runtime/terrain/ground.hpp"
#include "runtime/terrain/random.hpp"
#include "runtime/terrain/scale.hpp"

namespace noisec {
namespace {

using namespace terrain;

constexpr std::int64_t droplets_per_pass = 500;
constexpr std::int64_t samples_per_pass = std::int64_t{256} * 256;

/// Small droplets alone only scratch parallel gullies. So some fall first on a halved copy of the
/// map, where they are twice as wide and run twice as far, and cut the valleys that the rest join.
constexpr int halvings = 2;
constexpr std::int64_t droplets_per_wider_one = 6;
constexpr std::int64_t least_side_to_halve = 16;

constexpr int passes_per_slump = 4;

/// The slopes that erosion is measured by, in heights for each sample.
struct Slopes {
    /// A droplet carries no more for being faster. It is a gentle slope, so that a valley deepens
    /// with the water that it gathers, and not with its steepness. That is what makes it branch.
    double full_speed;
    /// Steeper banks slide, which opens a cut into a V.
    double repose;

    [[nodiscard]] static Slopes for_rise(double steep) { return {0.13 * steep, 1.2 * steep}; }

    /// A sample is then twice as wide, but the slopes grow by less than 2, since rough ground is
    /// less steep when it is measured over a longer distance.
    [[nodiscard]] Slopes on_halved_map() const { return {1.7 * full_speed, 1.4 * repose}; }
};

/// A droplet reads no further than one sample past its last step. So those that start in two plots
/// with a third between them never meet, and such plots can erode at the same time.
constexpr std::int64_t plot_side = 168;
static_assert(plot_side >= std::int64_t{2} * (max_steps + 2));

/// Cuts an open axis into plots, from `shift` samples before its start. Some may be empty.
std::vector<Extent> cut_open_axis(std::int64_t length, std::int64_t shift) {
    std::vector<Extent> extents;
    for (std::int64_t corner = -shift; corner < length; corner += plot_side) {
        const std::int64_t first = std::max<std::int64_t>(corner, 0);
        extents.push_back({first, std::clamp<std::int64_t>(corner + plot_side, 0, length) - first});
    }
    return extents;
}

/// Cuts an axis that wraps. Its last plot is the neighbour of its first, so there is one plot or
/// an even number, and they are stretched to fit.
std::vector<Extent> cut_wrapped_axis(std::int64_t length, std::int64_t shift) {
    const std::int64_t count = std::max<std::int64_t>(length / (2 * plot_side) * 2, 1);
    std::vector<Extent> extents;
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int64_t first = i * length / count;
        extents.push_back({(first + shift) % length, (i + 1) * length / count - first});
    }
    return extents;
}

/// Where some droplets of a pass start. On an axis that wraps, it may run past the end.
struct Plot {
    std::array<Extent, 2> extents{};
    std::uint64_t seed = 0;
    std::int64_t droplets = 0;
    ErosionReport report{};
};

/// Shares out some droplets among passes and plots.
class Rain {
public:
    Rain(const Ground& ground, std::int64_t droplets, int passes, std::uint64_t seed)
        : size_(ground.size()),
          wrap_(ground.wrap()),
          droplets_(droplets),
          all_samples_(size_[0] * size_[1] * passes),
          random_(seed) {}

    /// The plots of the next pass, in four rounds. No two of a round are neighbours.
    std::array<std::vector<Plot>, 4> next_pass() {
        const std::vector<Extent> columns = cut_axis(0);
        const std::vector<Extent> rows = cut_axis(1);
        std::array<std::vector<Plot>, 4> rounds;
        for (std::size_t j = 0; j < rows.size(); ++j) {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const Plot plot = plot_at(columns[i], rows[j]);
                if (plot.droplets > 0) {
                    rounds[j % 2 * 2 + i % 2].push_back(plot);
                }
            }
        }
        return rounds;
    }

private:
    std::vector<Extent> cut_axis(std::size_t axis) {
        // The plots move with each pass, so that their borders leave no trace.
        const auto shift = static_cast<std::int64_t>(random_.bits() % (2 * plot_side));
        return (wrap_[axis] ? cut_wrapped_axis : cut_open_axis)(size_[axis], shift);
    }

    Plot plot_at(const Extent& columns, const Extent& rows) {
        Plot plot{.extents = {columns, rows}, .seed = random_.bits()};
        owed_ += columns.length * rows.length * droplets_;
        plot.droplets = owed_ / all_samples_;
        owed_ %= all_samples_;
        return plot;
    }

    Size2 size_;
    Wrap wrap_;
    std::int64_t droplets_;
    std::int64_t all_samples_;
    Random random_;
    /// The fraction of a droplet that carries over to the next plot, times `all_samples_`.
    std::int64_t owed_ = 0;
};

[[gnu::flatten]] ErosionReport erode_plot(Ground& ground, const Plot& plot, double full_speed) {
    const IeeeFloatMode mode;
    Random random(plot.seed);
    const auto place = [&](std::size_t axis) {
        // In whole 256ths of a sample, so that no rounding puts it past the edge.
        const auto [first, length] = plot.extents[axis];
        const auto within = random.bits() % static_cast<std::uint64_t>(256 * length);
        return ground.wrapped_position(
            axis, static_cast<double>(first) + static_cast<double>(within) / 256);
    };
    // A step is one long chain of arithmetic. Droplets take turns at each stage, so that a CPU can
    // overlap their chains.
    std::array<Droplets, 8> pairs;
    const auto each = [&](const auto& stage) {
        for (Droplets& pair : pairs) {
            if (pair.is_running()) {
                stage(pair);
            }
        }
    };
    ErosionReport report;
    for (bool is_raining = true; is_raining;) {
        is_raining = report.droplets < plot.droplets;
        for (Droplets& pair : pairs) {
            for (const unsigned lane : both_lanes) {
                if (!pair.is_running(lane) && report.droplets < plot.droplets) {
                    const double x = place(0);
                    pair.start(lane, ground, x, place(1));
                    ++report.droplets;
                }
            }
            is_raining |= pair.is_running();
        }
        each([&](Droplets& pair) { pair.steer(ground, report); });
        each([&](Droplets& pair) { pair.weigh_samples(ground); });
        each([&](Droplets& pair) { pair.look_ahead(ground, report); });
        each([&](Droplets& pair) { pair.weigh_load(full_speed); });
        each([&](Droplets& pair) { pair.move_on(ground, report); });
    }
    return report;
}

class Storm {
public:
    Storm(const ErosionOptions& options, std::int64_t droplets)
        : options_(options), all_droplets_(droplets), random_(options.seed) {}

    /// First erodes a halved copy of the ground, and so on, `depth` times.
    ErosionReport erode(Ground& ground, std::int64_t droplets, const Slopes& slopes, int depth) {
        ErosionReport total;
        if (depth > 0 && std::ranges::min(ground.size()) >= least_side_to_halve) {
            Ground coarse = ground.halved();
            total =
                erode(coarse, droplets / droplets_per_wider_one, slopes.on_halved_map(), depth - 1);
            const double area = ground.follow(coarse);
            total.eroded *= area;
            total.lost *= area;
        }
        Ground earlier = ground;
        Rain rain(ground, droplets - total.droplets, options_.passes, random_.bits());
        for (int pass = 0; pass < options_.passes; ++pass) {
            for (std::vector<Plot>& plots : rain.next_pass()) {
                run_round(ground, plots, slopes.full_speed, total);
                if (options_.progress) {
                    options_.progress(static_cast<double>(total.droplets) /
                                      static_cast<double>(all_droplets_));
                }
            }
            if ((options_.passes - 1 - pass) % passes_per_slump == 0) {
                ground.slump(earlier, slopes.repose);
            }
        }
        ground.settle(std::move(earlier), slopes.full_speed);
        return total;
    }

private:
    void run_round(Ground& ground, std::span<Plot> plots, double full_speed,
                   ErosionReport& total) const {
        parallel_ranges(std::ssize(plots), options_.threads, [&](auto first, auto last) {
            std::for_each(plots.begin() + first, plots.begin() + last,
                          [&](Plot& plot) { plot.report = erode_plot(ground, plot, full_speed); });
        });
        for (const Plot& plot : plots) {
            total.droplets += plot.report.droplets;
            total.eroded += plot.report.eroded;
            total.lost += plot.report.lost;
        }
    }

    const ErosionOptions& options_;
    std::int64_t all_droplets_;
    Random random_;
};

}  // namespace

ErosionReport erode(std::span<float> heights, const Size2& size, const ErosionOptions& options) {
    const std::size_t samples = Grid2{.size = size}.buffer_size();
    check_length("the heights", heights.size(), samples);
    check_threads(options.threads);
    if (options.passes < 0 || options.passes > ErosionOptions::max_passes) {
        throw Error("passes must be from 0 to " + std::to_string(ErosionOptions::max_passes) +
                    ", not " + std::to_string(options.passes));
    }
    const std::int64_t droplets =
        size[0] * size[1] * options.passes * droplets_per_pass / samples_per_pass;
    if (droplets == 0) {
        return {};
    }

    const IeeeFloatMode mode;
    Ground ground(heights, size, options.wrap);
    const Slopes slopes = Slopes::for_rise(steep_rise(heights, size));
    const ErosionReport report = Storm(options, droplets).erode(ground, droplets, slopes, halvings);
    ground.copy_to(heights);
    return report;
}

}  // namespace noisec
