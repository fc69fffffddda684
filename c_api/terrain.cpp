#include "noisec/terrain.hpp"

#include <limits>

#include "c_api/grid.hpp"
#include "c_api/handles.hpp"
#include "c_api/options.hpp"
#include "runtime/support/text.hpp"

using namespace noisec::c_api;

namespace {

/// 0 means unset. The bits are compared, since under flush-to-zero a denormal would equal 0.
std::optional<double> if_set(double value, int32_t has_value = 0) {
    const bool is_set = has_value != 0 || std::bit_cast<std::uint64_t>(value) != 0;
    return is_set ? std::optional(value) : std::nullopt;
}

noisec::ValueRange to_range(const noisec_value_range* range) {
    return {required(range, "range").low, range->high};
}

noisec::MapOptions map_options(const noisec_map_options* given) {
    const noisec_map_options known = read_struct(given, "map");
    check_choice(known.style, NOISEC_MAP_NORMAL, "style");
    noisec::MapOptions map{.style = static_cast<noisec::MapStyle>(known.style),
                           .sea_level = if_set(known.sea_level, known.has_sea_level),
                           .relief = if_set(known.relief, known.has_relief).value_or(1),
                           .rise = if_set(known.rise)};
    if (if_set(known.range.low) || if_set(known.range.high)) {
        map.range = to_range(&known.range);
    }
    return map;
}

/// An array that must have `each` elements for each of `count` things.
template <class T>
std::span<T> buffer(T* first, uint64_t length, std::string_view name, std::size_t count,
                    std::size_t each = 1) {
    const std::span<T> elements = array(first, length, name);
    if (elements.size() / each < count) {
        throw Failure(NOISEC_ERROR_SHORT_BUFFER, noisec::quoted(name) + " is too short: it holds " +
                                                     noisec::counted(elements.size(), "element") +
                                                     ", and needs " + std::to_string(count * each));
    }
    return elements;
}

template <std::size_t Dims>
std::size_t samples(const std::array<int64_t, Dims>& size) {
    return noisec::Grid<Dims>{.size = size}.buffer_size();
}

std::span<uint8_t> picture(uint8_t* rgba, uint64_t length, const noisec::Size2& size) {
    return buffer(rgba, length, "rgba", samples(size), 4);
}

noisec::Size3 to_size(const int64_t* size) {
    const std::span<const int64_t> sides = array(size, 3, "size");
    return {sides[0], sides[1], sides[2]};
}

template <class Integer>
noisec_status quantize(const float* values, uint64_t count, const noisec_value_range* range,
                       Integer* levels, uint64_t length) {
    return guarded([&] {
        const std::span<const float> given = array(values, count, "values");
        noisec::quantize(given, to_range(range), buffer(levels, length, "levels", given.size()));
    });
}

noisec::HeightStatistics to_statistics(const noisec_height_statistics& known) {
    noisec::HeightStatistics statistics{.sum = known.sum,
                                        .finite = known.finite,
                                        .water = known.water,
                                        .land = known.land,
                                        .mountain = known.mountain,
                                        .not_numbers = known.not_numbers,
                                        .out_of_range = known.out_of_range};
    if (known.finite > 0) {
        statistics.min = known.min;
        statistics.max = known.max;
    }
    return statistics;
}

noisec_height_statistics to_c(const noisec::HeightStatistics& statistics) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    return {.struct_size = 0,
            .reserved = 0,
            .min = statistics.finite > 0 ? statistics.min : none,
            .max = statistics.finite > 0 ? statistics.max : none,
            .mean = statistics.mean(),
            .sum = statistics.sum,
            .finite = statistics.finite,
            .water = statistics.water,
            .land = statistics.land,
            .mountain = statistics.mountain,
            .not_numbers = statistics.not_numbers,
            .out_of_range = statistics.out_of_range};
}

noisec::ErosionOptions erosion_options(const noisec_erosion_options* given, int32_t passes) {
    const noisec_erosion_options known = read_struct(given, "options");
    return {.passes = passes,
            .seed = known.seed,
            .threads = known.threads,
            .progress = to_progress(known.progress, known.user_data),
            .wrap = {known.wrap[0] != 0, known.wrap[1] != 0}};
}

}  // namespace

noisec_status noisec_generator_typical_range(const noisec_generator* generator, int32_t dims,
                                             const noisec_fill_options* options,
                                             noisec_value_range* range) {
    return guarded([&] {
        const noisec::Generator& source = required(generator, "generator").generator;
        const noisec::FillOptions& settings = fill_options(options);
        const auto [low, high] =
            noisec::typical_range(source, dims, settings.parameters, settings.data);
        required(range, "range") = {low, high};
    });
}

noisec_status noisec_generator_typical_rise(const noisec_generator* generator,
                                            const noisec_grid* grid,
                                            const noisec_fill_options* options, double* rise) {
    return guarded([&] {
        const noisec::Generator& source = required(generator, "generator").generator;
        required(rise, "rise") = with_grid(grid, [&](const auto& known) {
            return noisec::typical_rise(source, known.step, fill_options(options));
        });
    });
}

noisec_status noisec_default_sea_level(const noisec_value_range* range, double* sea_level) {
    return guarded(
        [&] { required(sea_level, "sea_level") = noisec::default_sea_level(to_range(range)); });
}

noisec_status noisec_quantize_8(const float* values, uint64_t count,
                                const noisec_value_range* range, uint8_t* levels, uint64_t length) {
    return quantize(values, count, range, levels, length);
}

noisec_status noisec_quantize_16(const float* values, uint64_t count,
                                 const noisec_value_range* range, uint16_t* levels,
                                 uint64_t length) {
    return quantize(values, count, range, levels, length);
}

const char* noisec_map_style_name(int32_t style) {
    if (style < NOISEC_MAP_BIOMES || style > NOISEC_MAP_NORMAL) {
        return "unknown";
    }
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a literal
    return to_string(static_cast<noisec::MapStyle>(style)).data();
}

noisec_status noisec_generator_draw_map(const noisec_generator* generator, const noisec_grid* grid,
                                        const noisec_fill_options* options,
                                        const noisec_map_options* map, uint8_t* rgba,
                                        uint64_t length) {
    return guarded([&] {
        const noisec::Generator& source = required(generator, "generator").generator;
        const noisec_grid known = read_struct(&required(grid, "grid"), "grid");
        if (known.dims != 2) {
            throw noisec::Error("a map's 'dims' must be 2, not " + std::to_string(known.dims));
        }
        const noisec::Grid2 plane = to_grid<2>(known);
        noisec::draw_map(source, plane, picture(rgba, length, plane.size), map_options(map),
                         fill_options(options));
    });
}

noisec_status noisec_draw_map(const noisec_height_map* height_map, const noisec_map_options* map,
                              int32_t threads, uint8_t* rgba, uint64_t length) {
    return guarded([&] {
        const auto known = read_struct(&required(height_map, "height_map"), "height_map");
        const noisec::Size2 size{known.size[0], known.size[1]};
        const std::span<uint8_t> pixels = picture(rgba, length, size);
        const int64_t border = known.has_border != 0 && samples(size) > 0 ? 2 : 0;
        const std::size_t stored = samples<2>({size[0] + border, size[1] + border});
        noisec::draw_map({buffer(known.heights, known.length, "heights", stored), size, border > 0},
                         pixels, map_options(map), threads);
    });
}

noisec_status noisec_height_statistics_add(noisec_height_statistics* statistics,
                                           const float* heights, uint64_t count,
                                           const noisec_value_range* range,
                                           const double* sea_level) {
    return guarded([&] {
        noisec::HeightStatistics total =
            to_statistics(read_struct(&required(statistics, "statistics"), "statistics"));
        total.add(array(heights, count, "heights"),
                  range != nullptr ? to_range(range) : noisec::ValueRange{},
                  sea_level != nullptr ? std::optional(*sea_level) : std::nullopt);
        write_struct(statistics, "statistics", to_c(total));
    });
}

noisec_status noisec_voxel_picture_size(const int64_t* size, int64_t* width, int64_t* height) {
    return guarded([&] {
        const noisec::Size2 sides = noisec::voxel_picture_size(to_size(size));
        int64_t& across = required(width, "width");
        required(height, "height") = sides[1];
        across = sides[0];
    });
}

noisec_status noisec_draw_voxels(const uint8_t* solid, uint64_t solid_length, const int64_t* size,
                                 uint8_t* rgba, uint64_t length) {
    return guarded([&] {
        const noisec::Size3 sides = to_size(size);
        noisec::draw_voxels(buffer(solid, solid_length, "solid", samples(sides)), sides,
                            picture(rgba, length, noisec::voxel_picture_size(sides)));
    });
}

noisec_status noisec_draw_voxels_with_palette(const uint8_t* blocks, uint64_t blocks_length,
                                              const int64_t* size, const uint8_t* palette,
                                              uint8_t* rgba, uint64_t length) {
    return guarded([&] {
        const noisec::Size3 sides = to_size(size);
        noisec::BlockPalette colours{};
        std::memcpy(colours.data(), &required(palette, "palette"), sizeof colours);
        noisec::draw_voxels(buffer(blocks, blocks_length, "blocks", samples(sides)), sides,
                            picture(rgba, length, noisec::voxel_picture_size(sides)), colours);
    });
}

noisec_status noisec_erode(float* heights, uint64_t length, int64_t width, int64_t height,
                           int32_t passes, const noisec_erosion_options* options,
                           noisec_erosion_report* report) {
    return guarded([&] {
        if (report != nullptr) {
            // A wrong size is refused while the heights are still as they were.
            stated_size(report, alignof(noisec_erosion_report), "report");
        }
        const noisec::Size2 size{width, height};
        const noisec::ErosionReport done =
            noisec::erode(buffer(heights, length, "heights", samples(size)), size,
                          erosion_options(options, passes));
        if (report != nullptr) {
            write_struct(report, "report", {0, 0, done.droplets, done.eroded, done.lost});
        }
    });
}
