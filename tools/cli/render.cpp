#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <filesystem>

#include <fmt/core.h>

#include "tools/cli/bands.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/png_writer.hpp"
#include "tools/cli/script.hpp"

namespace noisec::cli {
namespace {

template <std::size_t Dims>
void render_floats(const Settings& settings, const RenderOptions& options) {
    static_assert(std::endian::native == std::endian::little);
    if (options.range || options.normalize) {
        throw UsageError(
            "--range and --normalize are for images; .f32 holds the values as they are");
    }
    const Grid<Dims> grid = settings.grid.grid<Dims>();
    const Generator generator = prepare_job(read_script(settings).compile(), settings, Dims);

    OutputFile file(options.output);
    file.require_room(grid.buffer_size() * sizeof(float));
    fill_in_bands(generator, grid, settings.fill,
                  [&](std::span<const float> values) { file.write(std::as_bytes(values)); });
    file.commit();
}

/// Counts the samples that a picture cannot show.
struct Losses {
    std::int64_t samples = 0;
    std::int64_t not_numbers = 0;
    std::int64_t clipped = 0;

    void count(std::span<const float> values, const GreyRange& range) {
        samples += std::ssize(values);
        not_numbers += std::ranges::count_if(values, [](float value) { return std::isnan(value); });
        clipped += std::ranges::count_if(
            values, [&](float value) { return value < range.low || value > range.high; });
    }

    void warn(const RenderOptions& options, const GreyRange& range) const {
        if (not_numbers > 0) {
            fmt::print(stderr, "noisec: warning: {} of {} samples are NaN, and are drawn black\n",
                       not_numbers, samples);
        }
        if (!options.range && !options.normalize && clipped > samples / 10) {
            fmt::print(stderr,
                       "noisec: warning: {} of {} samples lie outside the default range, {:g} to "
                       "{:g}; try --range LO,HI or --normalize\n",
                       clipped, samples, range.low, range.high);
        }
    }
};

/// Takes a pass of its own, so that the image need not fit in memory.
GreyRange range_of_image(const Generator& generator, const Grid2& grid, const FillOptions& fill) {
    Extremes extremes;
    fill_in_bands(generator, grid, fill,
                  [&](std::span<const float> values) { extremes.include(values); });
    return extremes.range();
}

Grid2 image_grid(const GridSettings& settings) {
    if (settings.stated_dims() == 3) {
        throw UsageError("a PNG holds a 2D grid, and this one is 3D; write it to a .f32 file");
    }
    const Grid2 grid = settings.grid<2>();
    if (std::ranges::max(grid.size) > PngWriter::max_side) {
        throw UsageError(fmt::format("a PNG has at most {} pixels a side; write tiles, or .f32",
                                     PngWriter::max_side));
    }
    return grid;
}

void render_png(const Settings& settings, const RenderOptions& options) {
    const Grid2 grid = image_grid(settings.grid);
    const Program program = read_script(settings).compile();
    const Generator generator = prepare_job(program, settings, 2);

    OutputFile file(options.output);
    const GreyRange range = [&] {
        if (options.range) {
            return *options.range;
        }
        return options.normalize ? range_of_image(generator, grid, settings.fill)
                                 : typical_range(program, settings.fill.parameters);
    }();

    PngWriter png(file);
    png.begin(grid.size[0], grid.size[1], fmt::format("--range {},{}", range.low, range.high));
    Losses losses;
    std::vector<std::uint8_t> row(static_cast<std::size_t>(grid.size[0]));
    static_assert(PngWriter::max_side <= band_samples, "each band must be whole rows");
    fill_in_bands(generator, grid, settings.fill, [&](std::span<const float> values) {
        losses.count(values, range);
        for (; !values.empty(); values = values.subspan(row.size())) {
            std::ranges::transform(values.first(row.size()), row.begin(),
                                   [&](float value) { return range.grey(value); });
            png.write_row(row);
        }
    });
    png.finish();
    file.commit();
    losses.warn(options, range);
}

}  // namespace

void run_render(const Settings& settings, const RenderOptions& options) {
    std::string extension = std::filesystem::path(options.output).extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    if (extension == ".png") {
        render_png(settings, options);
    } else if (extension == ".f32") {
        (settings.grid.dims() == 2 ? render_floats<2> : render_floats<3>)(settings, options);
    } else {
        throw UsageError(fmt::format("cannot tell a format from the name '{}'; use .png or .f32",
                                     options.output));
    }
}

}  // namespace noisec::cli
