#include "tools/designer/server/frame.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "tools/designer/server/refusal.hpp"
#include "tools/designer/server/scatter_frame.hpp"

namespace noisec::designer {
namespace {

/// A bound on the samples that typical_range and typical_rise take together.
constexpr double surveyed_samples = 0x1p16;

template <class Work>
double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void check_cost(const Subject& subject, const FrameRequest& request, const Frame& frame) {
    const auto samples = static_cast<double>(request.grid.buffer_size());
    if (samples > limit::samples) {
        throw Refusal(Status::too_large, fmt::format("a view has at most {} samples, not {}",
                                                     limit::samples, samples));
    }
    if (samples * request.erosion_passes > limit::erosion) {
        throw Refusal(Status::too_large,
                      fmt::format("the designer erodes a view of this size by at most {} passes",
                                  static_cast<int>(limit::erosion / samples)));
    }
    // A survey has no level of detail, and seed 0.
    const double surveyed = work_of(subject.program.explain(subject.output.name, frame.dims,
                                                            {.parameters = subject.parameters}));
    if (samples * work_of(frame.explanation) + surveyed_samples * surveyed > limit::work) {
        throw Refusal(Status::too_large,
                      fmt::format("this view costs too much for the designer: each of its {} "
                                  "samples takes {} octaves of noise and {} other operations",
                                  samples, frame.explanation.source_evaluations,
                                  frame.explanation.operations));
    }
}

void fill(const Generator& generator, const Grid3& grid, const FillOptions& options, Frame& frame) {
    frame.values.resize(grid.buffer_size());
    frame.filled_samples = std::ssize(frame.values);
    if (frame.dims == 3) {
        generator.fill(grid, frame.values, options);
    } else {
        generator.fill(Grid2{.size = {grid.size[0], grid.size[2]},
                             .step = {grid.step[0], grid.step[2]},
                             .start = {grid.start[0], grid.start[2]}},
                       frame.values, options);
    }
}

std::vector<std::int64_t> histogram_of(const Frame& frame) {
    constexpr std::size_t bins = 64;
    const double least = frame.statistics.min;
    const double scale = bins / (frame.statistics.max - least);
    if (!(frame.statistics.max > least)) {
        return {};
    }
    std::vector<std::int64_t> counts(bins);
    for (const float value : frame.values) {
        if (std::isfinite(value)) {
            ++counts[std::min(static_cast<std::size_t>((value - least) * scale), bins - 1)];
        }
    }
    return counts;
}

Grid3 with_border(Grid3 grid) {
    for (const std::size_t axis : {0U, 2U}) {
        grid.start[axis] -= 1;
        grid.size[axis] += 2;
    }
    return grid;
}

std::vector<float> without_border(const std::vector<float>& bordered, const Size2& size) {
    std::vector<float> inner;
    inner.reserve(static_cast<std::size_t>(size[0] * size[1]));
    for (std::int64_t row = 1; row <= size[1]; ++row) {
        const auto first = bordered.begin() + row * (size[0] + 2) + 1;
        inner.insert(inner.end(), first, first + size[0]);
    }
    return inner;
}

}  // namespace

double work_of(const Explanation& explanation) {
    return 1 + limit::operations_per_octave * static_cast<double>(explanation.source_evaluations) +
           static_cast<double>(explanation.operations);
}

void FrameMaker::choose_scales(const Subject& subject, const FrameRequest& request, Frame& frame) {
    std::string key = fmt::format("{}\n{} {}", subject.identity, frame.dims, subject.data_stamp);
    for (const auto& [name, value] : subject.parameters) {
        key += fmt::format(" {}", value);
    }
    const auto remembered = [&](auto& recent, auto make) {
        return subject.identity.empty() ? make() : recent.get(key, make);
    };

    if (request.normalizes) {
        HeightStatistics statistics;
        statistics.add(frame.values);
        frame.map.range = statistics.extremes();
    } else if (!frame.map.range) {
        frame.map.range = remembered(ranges_, [&] {
            return typical_range(subject.generator, frame.dims, subject.parameters,
                                 request.fill.data);
        });
    }
    if (frame.map.style == MapStyle::gray && subject.identity.empty()) {
        return;
    }
    const double step = request.grid.step[0];
    const std::vector<double> steps =
        frame.dims == 2 ? std::vector{step, step} : std::vector{step, 0.0, step};
    const Lod lod = request.fill.lod.value_or(Lod{});
    key += fmt::format(" {} {} {} {} {}", step, lod.spacing.value_or(-1), lod.nyquist, lod.fade,
                       lod.cull_layers);
    frame.map.rise =
        remembered(rises_, [&] { return typical_rise(subject.generator, steps, request.fill); });
}

Frame FrameMaker::make(const Subject& subject, FrameRequest request, const Turn& turn) {
    Frame frame;
    frame.dims = subject.dims(request.is_volume);
    frame.map = request.map;
    request.fill.parameters = subject.parameters;
    for (const auto& [name, file] : subject.files) {
        request.fill.data[name] = file->pixels();
    }
    frame.explanation = subject.program.explain(subject.output.name, frame.dims, request.fill);
    check_cost(subject, request, frame);
    turn.check();
    request.fill.progress = [&](double /*done*/) { turn.check(); };

    const Generator& generator = subject.generator;
    const bool has_border = !request.is_volume && request.erosion_passes == 0;
    frame.backend = generator.backend(frame.dims);
    if (subject.output.is_scatter) {
        frame.fill_seconds = seconds_of([&] { fill_with_points(generator, request, frame); });
        if (request.omits_values) {
            frame.values.clear();
        }
        return frame;
    }
    frame.fill_seconds = seconds_of([&] {
        fill(generator, has_border ? with_border(request.grid) : request.grid, request.fill, frame);
    });
    if (request.is_volume) {
        frame.statistics.add(frame.values);
        frame.histogram = histogram_of(frame);
        return frame;
    }

    const Size2 size{request.grid.size[0], request.grid.size[2]};
    std::vector<float> bordered;
    if (has_border) {
        bordered = std::exchange(frame.values, without_border(frame.values, size));
    } else {
        frame.erosion_seconds = seconds_of([&] {
            erode(frame.values, size,
                  {.passes = request.erosion_passes,
                   .seed = request.fill.seed,
                   .threads = request.fill.threads,
                   .progress = request.fill.progress});
        });
    }
    turn.check();
    choose_scales(subject, request, frame);
    frame.statistics.add(frame.values, *frame.map.range, frame.map.sea_level);
    frame.histogram = histogram_of(frame);
    frame.rgba.resize(4 * frame.values.size());
    draw_map({has_border ? bordered : frame.values, size, has_border}, frame.rgba, frame.map,
             request.fill.threads);
    if (request.omits_values) {
        frame.values.clear();
    }
    return frame;
}

}  // namespace noisec::designer
