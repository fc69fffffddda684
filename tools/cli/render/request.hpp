#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "tools/cli/render/canvas.hpp"
#include "tools/cli/render/options.hpp"

namespace noisec::cli {

/// `none` is for `--stats` without a file.
enum class Format { none, png, r16, raw, tiff, exr, r32, npy, f32, vox };

/// What the samples become. `values` are stored as they are, and `integers` through a range.
enum class Content { nothing, values, integers, map, voxels };

/// What to render, known to make sense and to fit its format.
struct Request {
    /// Throws UsageError if it does not. `field_names` is how many `--field` gave, which may be 0.
    Request(const GridSettings& grid, RenderOptions render_options, std::size_t field_names);

    /// Until this is called, each field is taken to be one f32. Throws UsageError as above.
    void set_fields(const Program& program, std::span<const std::string> names);

    RenderOptions options;
    Canvas canvas;
    std::vector<Field> fields;
    Format format;
    Content content;

    /// The values in each sample: one for each component of each field.
    [[nodiscard]] std::size_t channels() const;
    [[nodiscard]] std::vector<std::string> channel_names() const;
    /// Of the values in a file that stores them as they are.
    [[nodiscard]] ValueType stored_type() const;
    /// Whether voxels are coloured by their values, and not by height.
    [[nodiscard]] bool has_block_ids() const;
    /// Of each integer; 0 if the file holds none.
    [[nodiscard]] int bits() const;
    [[nodiscard]] bool is_shaded() const { return options.style != MapStyle::gray; }
    /// Whether the file has a header, which records how it was made.
    [[nodiscard]] bool is_image() const;
    /// Whether erosion wraps across the picture, and down it.
    [[nodiscard]] std::array<bool, 2> wrap() const;
    /// Whether colours or integers depend on the range; a normal map's do only if it has a sea.
    [[nodiscard]] bool file_has_range() const;
    /// Whether `--stats` tells of water, land and mountain.
    [[nodiscard]] bool counts_terrain() const;
    [[nodiscard]] bool needs_range() const;
};

}  // namespace noisec::cli
