#include "tools/designer/server/scatter_frame.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {
namespace {

template <std::size_t Dims>
void count_points(const Generator& scatter, const FrameRequest& request, Frame& frame) {
    const Grid3& grid = request.grid;
    // For a 2D scatter, the grid's z is its y.
    const auto grid_axis = [](std::size_t axis) { return Dims == 2 ? 2 * axis : axis; };
    ScatterBox<Dims> box;
    box.most_cells = std::min(limit::samples,
                              static_cast<std::int64_t>(limit::work / work_of(frame.explanation)));
    for (std::size_t axis = 0; axis < Dims; ++axis) {
        const std::size_t along = grid_axis(axis);
        box.min[axis] = static_cast<double>(grid.start[along]) * grid.step[along];
        box.max[axis] =
            static_cast<double>(grid.start[along] + grid.size[along]) * grid.step[along];
    }

    const ScatterPoints<Dims> points = scatter.scatter(box, request.fill);
    frame.points = std::ssize(points.positions);
    for (const Point<Dims>& position : points.positions) {
        std::int64_t index = 0;
        for (std::size_t axis = Dims; axis-- > 0;) {
            const std::size_t along = grid_axis(axis);
            const double steps = std::floor((position[axis] - box.min[axis]) / grid.step[along]);
            index = index * grid.size[along] +
                    std::clamp<std::int64_t>(std::llround(steps), 0, grid.size[along] - 1);
        }
        ++frame.values[static_cast<std::size_t>(index)];
    }
}

void draw_dots(const Size2& size, Frame& frame) {
    constexpr std::array<std::uint8_t, 4> ground{24, 32, 38, 255};
    constexpr std::array<std::uint8_t, 4> dot{150, 226, 120, 255};
    // Large dots would merge in a crowd.
    const std::int64_t reach = frame.points.value_or(0) * 32 < size[0] * size[1] ? 1 : 0;
    frame.rgba.resize(4 * frame.values.size());
    const auto paint = [&](std::int64_t index, const auto& colour) {
        std::ranges::copy(colour, frame.rgba.begin() + 4 * index);
    };
    for (std::int64_t i = 0; i < size[0] * size[1]; ++i) {
        paint(i, ground);
    }
    for (std::int64_t i = 0; i < size[0] * size[1]; ++i) {
        if (frame.values[static_cast<std::size_t>(i)] == 0) {
            continue;
        }
        for (std::int64_t down = -reach; down <= reach; ++down) {
            for (std::int64_t across = -reach; across <= reach; ++across) {
                paint(std::clamp<std::int64_t>(i / size[0] + down, 0, size[1] - 1) * size[0] +
                          std::clamp<std::int64_t>(i % size[0] + across, 0, size[0] - 1),
                      dot);
            }
        }
    }
}

}  // namespace

void fill_with_points(const Generator& scatter, const FrameRequest& request, Frame& frame) {
    if (request.grid.step[0] <= 0) {
        throw Refusal(Status::malformed, "the step of a scatter's view must be above 0");
    }
    frame.values.assign(request.grid.buffer_size(), 0);
    frame.filled_samples = std::ssize(frame.values);
    (frame.dims == 2 ? count_points<2> : count_points<3>)(scatter, request, frame);
    frame.statistics.add(frame.values);
    frame.map.range = {0, std::max(frame.statistics.max, 1.0)};
    if (!request.is_volume) {
        draw_dots({request.grid.size[0], request.grid.size[2]}, frame);
    }
}

}  // namespace noisec::designer
