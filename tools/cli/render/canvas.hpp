#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "noisec/generator.hpp"
#include "noisec/terrain.hpp"
#include "tools/cli/render/options.hpp"
#include "tools/cli/settings.hpp"
#include "tools/cli/values.hpp"

namespace noisec::cli {

/// Some samples that follow one another in a file.
struct Band {
    Size3 size{};
    /// Whether `channels` have one more sample on each of the band's four sides.
    bool has_border = false;
    /// One for each component of each field.
    std::vector<std::vector<float>> channels{};
    /// The same in the fields' own types; empty if each of those is one f32.
    std::vector<Values> exact{};

    [[nodiscard]] std::int64_t samples() const { return size[0] * size[1] * size[2]; }
};

/// The samples of a render, in the order of its file: a 2D grid, a volume, or a slice of space.
class Canvas {
public:
    /// The most samples in a band: enough to keep many threads busy.
    static constexpr std::int64_t band_samples = std::int64_t{1} << 20;

    /// Throws UsageError if there can be no such grid.
    Canvas(const GridSettings& settings, const std::optional<Slice>& slice);

    /// The number of coordinates that the script gets.
    [[nodiscard]] int dims() const { return is_volume_ || slice_ ? 3 : 2; }
    [[nodiscard]] bool is_volume() const { return is_volume_; }
    /// Its axes are the file's: across, down, and for a volume deep.
    [[nodiscard]] const Grid3& grid() const { return grid_; }
    [[nodiscard]] Grid2 plane() const;
    [[nodiscard]] std::int64_t samples() const;
    /// The script's axes that run across and down the picture of a 2D grid or a slice.
    [[nodiscard]] std::array<std::size_t, 2> picture_axes() const;
    /// The distance between the neighbours in a picture, along each of the script's axes.
    [[nodiscard]] std::vector<double> steps() const;

    /// Fills it band by band. A band is whole rows, unless a single row is too long.
    void fill(const Generator& generator, std::span<const Field> fields, const FillOptions& options,
              bool with_border, const std::function<void(const Band&)>& use) const;

private:
    [[nodiscard]] Grid3 in_space(const Grid3& part) const;
    void fill_band(const Generator& generator, const FillOptions& options, const Size3& first,
                   Band& band) const;

    Grid3 grid_;
    bool is_volume_ = false;
    std::optional<Slice> slice_;
};

}  // namespace noisec::cli
