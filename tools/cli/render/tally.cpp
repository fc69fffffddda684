#include "tools/cli/render/tally.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

namespace noisec::cli {
namespace {

/// It has no early exit, so that it can be vectorised.
bool lie_within(std::span<const float> values, const ValueRange& range) {
    constexpr double most = std::numeric_limits<float>::max();
    const auto low = static_cast<float>(std::clamp(range.low, -most, most));
    const auto high = static_cast<float>(std::clamp(range.high, -most, most));
    int outside = 0;
    for (const float value : values) {
        outside |= (value >= low ? 0 : 1) | (value <= high ? 0 : 1);
    }
    return outside == 0;
}

}  // namespace

Tally::Tally(const Request& request, std::vector<ValueRange> ranges)
    : request_(request), ranges_(std::move(ranges)), counts_(request.channels()) {}

void Tally::add(const Band& band) {
    add(band, false);
}

void Tally::add_outliers(const Band& band) {
    add(band, true);
}

void Tally::add(const Band& band, bool only_outliers) {
    const double threshold = request_.options.threshold.value_or(0);
    for (std::size_t channel = 0; channel < counts_.size(); ++channel) {
        const std::span<const float> values = band.channels[channel];
        const auto count = [&](std::span<const float> some) {
            if (!only_outliers || !lie_within(some, ranges_[channel])) {
                counts_[channel].heights.add(some, ranges_[channel], request_.options.sea_level);
            }
        };
        if (band.has_border) {
            const auto width = static_cast<std::size_t>(band.size[0]);
            for (std::size_t row = 1; std::cmp_less_equal(row, band.size[1]); ++row) {
                count(values.subspan(row * (width + 2) + 1, width));
            }
        } else {
            constexpr std::size_t piece = 4096;
            for (std::size_t first = 0; first < values.size(); first += piece) {
                count(values.subspan(first, std::min(piece, values.size() - first)));
            }
        }
        if (request_.canvas.is_volume()) {
            counts_[channel].solid +=
                std::ranges::count_if(values, [=](double value) { return value > threshold; });
        }
    }
}

std::vector<HeightStatistics> Tally::heights() const {
    std::vector<HeightStatistics> all(counts_.size());
    std::ranges::transform(counts_, all.begin(), &Counts::heights);
    return all;
}

void Tally::print(std::span<const std::string> names) const {
    const auto print_share = [&](std::string_view name, std::int64_t count) {
        fmt::print(
            "{}: {:.1f}%\n", name,
            100 * static_cast<double>(count) / static_cast<double>(request_.canvas.samples()));
    };
    for (std::size_t channel = 0; channel < counts_.size(); ++channel) {
        const HeightStatistics& heights = counts_[channel].heights;
        fmt::print("{}field: {}\n", channel > 0 ? "\n" : "", names[channel]);
        if (heights.finite > 0) {
            fmt::print("minimum: {}\nmaximum: {}\nmean: {}\n", static_cast<float>(heights.min),
                       static_cast<float>(heights.max), static_cast<float>(heights.mean()));
        }
        if (request_.counts_terrain()) {
            const ValueRange& range = ranges_[channel];
            fmt::print("range: {},{}\nsea level: {:g}\n", range.low, range.high,
                       request_.options.sea_level.value_or(default_sea_level(range)));
            print_share("water", heights.water);
            print_share("land", heights.land);
            print_share("mountain", heights.mountain);
        }
        if (request_.canvas.is_volume()) {
            print_share("solid", counts_[channel].solid);
        }
        if (const std::int64_t others = request_.canvas.samples() - heights.finite; others > 0) {
            fmt::print("not finite: {} of {} samples\n", others, request_.canvas.samples());
        }
    }
}

/// A picture can spare a few samples. 16 bits are heights for an engine, where any flat peak shows.
bool Tally::is_badly_clamped(const HeightStatistics& heights, const ValueRange& range) const {
    const double level = (range.high - range.low) / 65535;
    const double excess = std::max(heights.max - range.high, range.low - heights.min);
    return excess > level &&
           (request_.bits() == 16 || heights.out_of_range > request_.canvas.samples() / 10);
}

void Tally::warn() const {
    const RenderOptions& options = request_.options;
    const std::int64_t samples = request_.canvas.samples();
    const bool has_voxels = request_.content == Content::voxels;
    for (std::size_t channel = 0; channel < counts_.size(); ++channel) {
        const auto& [heights, solid] = counts_[channel];
        if (heights.not_numbers > 0) {
            fmt::print(stderr, "noisec: warning: {} of {} samples are NaN, and are {}\n",
                       heights.not_numbers, samples, has_voxels ? "left empty" : "written as 0");
        }
        if (has_voxels && solid == 0) {
            fmt::print(
                stderr, "noisec: warning: no voxel is solid; {}\n",
                request_.has_block_ids() ? "every block id is 0" : "try a lower --threshold");
        }
        const ValueRange& range = ranges_[channel];
        if (request_.file_has_range() && !options.range && !options.normalize &&
            is_badly_clamped(heights, range)) {
            fmt::print(stderr,
                       "noisec: warning: {} of {} samples lie outside the default range, {} to {}, "
                       "and are clamped; try --range {},{} or --normalize\n",
                       heights.out_of_range, samples, range.low, range.high,
                       static_cast<float>(std::min(range.low, heights.min)),
                       static_cast<float>(std::max(range.high, heights.max)));
        }
    }
}

}  // namespace noisec::cli
