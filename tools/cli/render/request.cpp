#include "tools/cli/render/request.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "tools/cli/formats/png_writer.hpp"
#include "tools/cli/formats/vox.hpp"
#include "tools/common/block_palette.hpp"
#include "tools/common/output_file.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

/// Of a volume in a PNG, whose voxels and pixels are all held in memory.
constexpr std::int64_t max_pictured_side = 512;

static_assert(PngWriter::max_side <= Canvas::band_samples, "each band must be whole rows");

void refuse_if(bool condition, const std::string& message) {
    if (condition) {
        throw UsageError(message);
    }
}

Format format_of(const RenderOptions& options) {
    if (!options.output) {
        refuse_if(!options.prints_statistics, "--output is required, unless there is --stats");
        return Format::none;
    }
    const std::string extension = extension_of(*options.output);
    using enum Format;
    for (const auto& [name, format] : {std::pair{".png", png},
                                       {".r16", r16},
                                       {".raw", raw},
                                       {".r32", r32},
                                       {".exr", exr},
                                       {".tif", tiff},
                                       {".tiff", tiff},
                                       {".npy", npy},
                                       {".f32", f32},
                                       {".vox", vox}}) {
        if (extension == name) {
            return format;
        }
    }
    throw UsageError(fmt::format("cannot tell a format from the name '{}'; use {}", *options.output,
                                 format_names));
}

Content content_of(const Request& request) {
    switch (request.format) {
        case Format::none: return Content::nothing;
        case Format::r16:
        case Format::raw: return Content::integers;
        case Format::vox: return Content::voxels;
        case Format::png: break;
        default: return Content::values;
    }
    if (request.canvas.is_volume()) {
        return Content::voxels;
    }
    const bool may_be_map = request.channels() == 1 && request.bits() == 8;
    return may_be_map && (request.is_shaded() || request.options.sea_level) ? Content::map
                                                                            : Content::integers;
}

bool is_height_map(Format format) {
    return format == Format::r16 || format == Format::raw || format == Format::r32;
}

/// The smallest type that holds every value of both.
ValueType common_type(ValueType a, ValueType b) {
    if (size_of(a) > size_of(b)) {
        std::swap(a, b);
    }
    return a == b || size_of(a) <= 2 ? b : ValueType::f64;
}

void check_shape(const Request& request) {
    const Format format = request.format;
    const bool is_volume = request.canvas.is_volume();
    const std::int64_t longest = std::ranges::max(request.canvas.grid().size);
    refuse_if(
        is_volume && (is_height_map(format) || format == Format::tiff || format == Format::exr),
        "this format can only hold a 2D grid, and this one is 3D; take a --slice, or write .npy");
    refuse_if(!is_volume && format == Format::vox,
              ".vox holds a volume, as in --size 64x64x64, and not a 2D grid or a slice");
    refuse_if(format == Format::vox && longest > max_vox_side,
              fmt::format(".vox holds at most {} voxels a side; write chunks with --start, or .npy",
                          max_vox_side));
    refuse_if(is_volume && format == Format::png && longest > max_pictured_side,
              fmt::format("a PNG of a 3D grid shows at most {} voxels a side; take a --slice",
                          max_pictured_side));
    refuse_if(request.is_image() && longest > PngWriter::max_side,
              fmt::format("an image has at most {} pixels a side; write tiles, or .npy",
                          PngWriter::max_side));
}

void check_channels(const Request& request) {
    const std::size_t channels = request.channels();
    const auto vector = std::ranges::find_if(
        request.fields, [](const Field& field) { return field.components > 1; });
    const std::string given =
        vector == request.fields.end()
            ? std::to_string(channels)
            : fmt::format("{} ('{}' is a {})", channels, vector->name, vector->type_name());
    refuse_if(channels > 1 && (is_height_map(request.format) || request.content == Content::voxels),
              fmt::format(".r16, .raw, .r32 and voxels take one field, not {}", given));
    const bool is_one_field_in_tiff = request.format == Format::tiff && request.fields.size() == 1;
    refuse_if(channels != 1 && channels != 3 && request.is_image() && !is_one_field_in_tiff,
              fmt::format("an image holds one field, or three as R,G,B, not {}; .npy holds "
                          "any number",
                          given));
    refuse_if(vector != request.fields.end() && (request.is_shaded() || request.options.sea_level ||
                                                 request.options.erosion_passes > 0),
              fmt::format("--style, --sea-level and --erode take one field, not {}", given));
}

/// An option that would do nothing is more likely a mistake than not.
void check_options(const Request& request) {
    const RenderOptions& options = request.options;
    const bool is_map = request.content == Content::map;
    const bool is_volume = request.canvas.is_volume();
    refuse_if(options.bits && options.bits != request.bits(),
              "--bits is for a PNG of a 2D grid or a slice; other formats fix their own");
    refuse_if(request.is_shaded() && !is_map,
              "--style is for an 8-bit PNG of one field, on a 2D grid or a slice");
    refuse_if((options.relief || options.rise) && !request.is_shaded(),
              fmt::format(
                  "{} is for the styles that show slopes: --style height, biomes, slope or normal",
                  options.relief ? "--relief" : "--rise"));
    refuse_if(options.sea_level && !is_map && !request.counts_terrain(),
              "--sea-level is for an 8-bit PNG or --stats of one field, on a 2D grid or a slice");
    refuse_if((options.range || options.normalize) && !request.needs_range(),
              "--range and --normalize are for images of integers, .r16, .raw and --stats of a "
              "map; other files keep "
              "their values, a normal map takes --relief, and voxels take --threshold");
    refuse_if(options.threshold && request.content != Content::voxels &&
                  !(is_volume && options.prints_statistics),
              "--threshold is for a .vox, a PNG or --stats of a 3D grid");
    refuse_if(options.erosion_passes > 0 && (is_volume || request.channels() > 1),
              "--erode acts on one field, on a 2D grid or a slice");
    refuse_if(!options.wrap.empty() && options.erosion_passes == 0,
              "--wrap is for --erode; it is tile() in the script that makes a map repeat");
    refuse_if(std::ranges::count(request.wrap(), true) != std::ssize(options.wrap),
              "--wrap names an axis that this map does not have");
}

}  // namespace

Request::Request(const GridSettings& grid, RenderOptions render_options, std::size_t field_names)
    : options(std::move(render_options)),
      canvas(grid, options.slice),
      fields(std::max<std::size_t>(field_names, 1)),
      format(format_of(options)),
      content(content_of(*this)) {
    check_shape(*this);
    check_channels(*this);
    check_options(*this);
}

void Request::set_fields(const Program& program, std::span<const std::string> names) {
    fields.clear();
    for (const std::string& name : names) {
        fields.emplace_back(output_named(program, name), canvas.dims());
    }
    content = content_of(*this);
    check_channels(*this);
    check_options(*this);
}

std::size_t Request::channels() const {
    std::size_t count = 0;
    for (const Field& field : fields) {
        count += field.components;
    }
    return count;
}

std::vector<std::string> Request::channel_names() const {
    std::vector<std::string> names;
    for (const Field& field : fields) {
        std::ranges::move(field.component_names(), std::back_inserter(names));
    }
    return names;
}

ValueType Request::stored_type() const {
    if ((format != Format::npy && format != Format::tiff) || options.erosion_passes > 0) {
        return ValueType::f32;
    }
    ValueType type = fields.front().type;
    for (const Field& field : fields) {
        type = common_type(type, field.type);
    }
    return type;
}

bool Request::has_block_ids() const {
    return content == Content::voxels && is_integer(fields.front().type) && !options.threshold;
}

int Request::bits() const {
    if (format == Format::png) {
        const bool keeps_u16 = !is_shaded() && !options.sea_level &&
                               std::ranges::count(fields, ValueType::u16, &Field::type) > 0;
        return canvas.is_volume() ? 8 : options.bits.value_or(keeps_u16 ? 16 : 8);
    }
    return content == Content::integers ? 16 : 0;
}

bool Request::is_image() const {
    return format == Format::png || format == Format::tiff || format == Format::exr;
}

std::array<bool, 2> Request::wrap() const {
    const auto [across, down] = canvas.picture_axes();
    return {options.wrap.contains(across), options.wrap.contains(down)};
}

bool Request::file_has_range() const {
    return content == Content::integers ||
           (content == Content::map && (options.style != MapStyle::normal || options.sea_level));
}

bool Request::counts_terrain() const {
    return options.prints_statistics && channels() == 1 && !canvas.is_volume();
}

bool Request::needs_range() const {
    return file_has_range() || counts_terrain();
}

}  // namespace noisec::cli
