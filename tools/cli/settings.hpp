#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "noisec/generator.hpp"
#include "noisec/limits.hpp"
#include "tools/common/pixel_file.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::cli {

/// `--size`, `--origin`, `--step` and `--start`. Each is empty if it was not given.
struct GridSettings {
    std::vector<std::int64_t> size;
    std::vector<double> origin;
    std::vector<double> step;  ///< One for all axes, or one for each.
    std::vector<std::int64_t> start;

    /// The number of axes, if any option tells. Throws UsageError if two disagree.
    [[nodiscard]] std::optional<int> stated_dims() const;

    /// The number of axes of a grid to fill. Only a 2D grid has a default size.
    [[nodiscard]] int dims() const;

    [[nodiscard]] double largest_step() const;

    /// Throws UsageError if there can be no such grid.
    template <std::size_t Dims>
    [[nodiscard]] Grid<Dims> grid() const {
        const Grid<Dims> result = unchecked_grid<Dims>();
        blaming_options([&] { return result.buffer_size(); });
        return result;
    }

    /// From the grid's first sample to the one that would follow its last, so that the boxes of
    /// neighbouring grids share a face.
    template <std::size_t Dims>
    [[nodiscard]] ScatterBox<Dims> box() const {
        const Grid<Dims> all = unchecked_grid<Dims>();
        ScatterBox<Dims> result;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            if (all.step[axis] <= 0) {
                throw UsageError("--step must be above 0 for a scatter");
            }
            const auto first = static_cast<double>(all.start[axis]);
            const double end = first + static_cast<double>(all.size[axis]);
            result.min[axis] = all.origin[axis] + first * all.step[axis];
            result.max[axis] = all.origin[axis] + end * all.step[axis];
        }
        return result;
    }

    template <std::size_t Dims>
    [[nodiscard]] Grid<Dims> unchecked_grid() const {
        Grid<Dims> result;
        result.size.fill(default_side);
        result.step.fill(step.empty() ? 1 : step.front());
        std::ranges::copy(size, result.size.begin());
        std::ranges::copy(origin, result.origin.begin());
        std::ranges::copy(step, result.step.begin());
        std::ranges::copy(start, result.start.begin());
        return result;
    }

    static constexpr std::int64_t default_side = 512;
};

/// The options that all commands share.
struct Settings {
    std::optional<std::string> script_path;  ///< "-" is standard input.
    std::optional<std::string> expression;
    std::vector<std::string> import_folders;  ///< Beside the script's own.
    Limits limits;
    std::optional<std::string> field;
    GridSettings grid;
    FillOptions fill;
    /// Each value of a `--set` that is no number. `load_files` reads them into `files`, to which
    /// the fill's data then refers.
    PixelPaths paths;
    PixelFiles files;
    BackendKind backend = BackendKind::automatic;

    /// For a call that has no grid to supply it.
    void take_lod_spacing_from_step();
};

}  // namespace noisec::cli
