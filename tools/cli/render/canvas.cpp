#include "tools/cli/render/canvas.hpp"

#include <algorithm>
#include <limits>

#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

void copy_axis(Grid3& to, std::size_t to_axis, const auto& from, std::size_t from_axis) {
    to.size[to_axis] = from.size[from_axis];
    to.origin[to_axis] = from.origin[from_axis];
    to.step[to_axis] = from.step[from_axis];
    to.start[to_axis] = from.start[from_axis];
}

Grid2 first_two_axes(const Grid3& grid) {
    return {.size = {grid.size[0], grid.size[1]},
            .origin = {grid.origin[0], grid.origin[1]},
            .step = {grid.step[0], grid.step[1]},
            .start = {grid.start[0], grid.start[1]}};
}

/// Checks that an axis can be reversed, and can gain a sample at each end.
void require_margin(const Grid3& grid, std::size_t axis) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    if (grid.start[axis] <= -most || grid.start[axis] > most - grid.size[axis]) {
        throw UsageError("--start is too near the limit of 64 bits for shading or a slice");
    }
}

}  // namespace

Canvas::Canvas(const GridSettings& settings, const std::optional<Slice>& slice)
    : grid_{.size = {1, 1, 1}, .step = {0, 0, 0}}, slice_(slice) {
    if (settings.dims() == 2) {
        const Grid2 plane = settings.grid<2>();
        copy_axis(grid_, 0, plane, 0);
        copy_axis(grid_, 1, plane, 1);
    } else if (slice) {
        const Grid3 volume = settings.grid<3>();
        copy_axis(grid_, 0, volume, picture_axes()[0]);
        copy_axis(grid_, 1, volume, picture_axes()[1]);
        // This step places no sample, but gives the slice the volume's level of detail.
        grid_.step[2] = volume.step[slice->axis];
    } else {
        grid_ = settings.grid<3>();
        is_volume_ = true;
    }
    if (slice && slice->axis != 1) {
        // y is up, so row 0 is the last. Negating both index and step keeps each position's bits.
        require_margin(grid_, 1);
        grid_.start[1] = -(grid_.start[1] + grid_.size[1] - 1);
        grid_.step[1] = -grid_.step[1];
    }
}

std::array<std::size_t, 2> Canvas::picture_axes() const {
    if (!slice_) {
        return {0, 1};
    }
    return {slice_->axis == 0 ? 2U : 0U, slice_->axis == 1 ? 2U : 1U};
}

Grid2 Canvas::plane() const {
    return first_two_axes(grid_);
}

std::int64_t Canvas::samples() const {
    return grid_.size[0] * grid_.size[1] * grid_.size[2];
}

std::vector<double> Canvas::steps() const {
    if (!slice_) {
        return {grid_.step[0], grid_.step[1]};
    }
    Point3 steps = in_space(grid_).step;
    steps.at(slice_->axis) = 0;
    return {steps.begin(), steps.end()};
}

Grid3 Canvas::in_space(const Grid3& part) const {
    if (!slice_) {
        return part;
    }
    const auto [across, down] = picture_axes();
    Grid3 grid{.strides = Size3{1, 1, 1}};
    copy_axis(grid, across, part, 0);
    copy_axis(grid, down, part, 1);
    copy_axis(grid, slice_->axis, part, 2);
    grid.origin.at(slice_->axis) = slice_->position;
    grid.strides->at(down) = part.size[0];
    return grid;
}

void Canvas::fill_band(const Generator& generator, const FillOptions& options, const Size3& first,
                       Band& band) const {
    Grid3 part = grid_;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::int64_t border = band.has_border && axis < 2 ? 1 : 0;
        part.start[axis] += first[axis] - border;
        part.size[axis] = band.size[axis] + 2 * border;
    }
    std::vector<TypedBuffer> buffers = buffers_for(band.exact, part.buffer_size());
    if (band.exact.empty()) {
        for (std::vector<float>& channel : band.channels) {
            channel.resize(part.buffer_size());
            buffers.emplace_back(channel);
        }
    }
    if (dims() == 2) {
        generator.fill(first_two_axes(part), buffers, options);
    } else {
        generator.fill(in_space(part), buffers, options);
    }
    auto channel = band.channels.begin();
    for (const Values& values : band.exact) {
        for (std::size_t component = 0; component < values.components(); ++component) {
            values.copy_component(component, *channel++);
        }
    }
}

void Canvas::fill(const Generator& generator, std::span<const Field> fields,
                  const FillOptions& options, bool with_border,
                  const std::function<void(const Band&)>& use) const {
    if (with_border) {
        require_margin(grid_, 0);
        require_margin(grid_, 1);
    }
    // A band must be contiguous in the file: if it takes only part of one axis, it takes a single
    // sample along the later ones.
    Size3 most{};
    std::int64_t room = band_samples;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        most[axis] = std::min(grid_.size[axis], room);
        room /= most[axis];
    }

    Band band{.has_border = with_border};
    for (const Field& field : fields) {
        band.channels.resize(band.channels.size() + field.components);
    }
    if (!std::ranges::all_of(fields, &Field::is_plain)) {
        band.exact = std::vector<Values>(fields.begin(), fields.end());
    }
    Size3 done{};
    while (done.back() < grid_.size.back()) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            band.size[axis] = std::min(most[axis], grid_.size[axis] - done[axis]);
        }
        fill_band(generator, options, done, band);
        use(band);

        done[0] += most[0];
        for (std::size_t axis = 0; axis < 2 && done[axis] >= grid_.size[axis]; ++axis) {
            done[axis] = 0;
            done[axis + 1] += most[axis + 1];
        }
    }
}

}  // namespace noisec::cli
