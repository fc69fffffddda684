#pragma once

#include <string>
#include <vector>

#include "tools/cli/render/canvas.hpp"
#include "tools/cli/render/options.hpp"

namespace noisec::cli {

/// `none` is for `--stats` without a file.
enum class Format { none, png, r16, tiff, npy, f32, vox };

/// What the samples become.
enum class Content { nothing, floats, integers, map, voxels };

/// What to render, known to make sense and to fit its format.
struct Request {
    /// Throws UsageError if it does not. No names means the script's first output.
    Request(const GridSettings& grid, RenderOptions render_options, std::size_t field_names);

    RenderOptions options;
    Canvas canvas;
    std::size_t fields;
    Format format;
    Content content;

    /// Of each integer.
    [[nodiscard]] int bits() const;
    [[nodiscard]] bool is_shaded() const { return options.style != MapStyle::gray; }
    /// Whether `--stats` tells of water, land and mountain.
    [[nodiscard]] bool counts_terrain() const;
    [[nodiscard]] bool needs_range() const;
};

}  // namespace noisec::cli
