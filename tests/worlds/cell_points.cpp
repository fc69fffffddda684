#include "tests/worlds/cell_points.hpp"

#include <cmath>
#include <unordered_set>

namespace noisec::test {

std::vector<CellPoint> cell_points(std::size_t dims, double frequency, const std::string& arguments,
                                   int cells, std::uint64_t seed) {
    // So fine that each point is among the nearest three to some sample.
    constexpr std::int64_t per_cell = 3;
    const double step = 1 / frequency / per_cell;
    const std::int64_t half = per_cell * cells;
    const std::vector<Point3> samples =
        positions_in(dims, {.size = {2 * half + 1, 2 * half + 1, 2 * half + 1},
                            .step = {step, step, step},
                            .start = {-half, -half, -half}});
    const FillOptions options{.seed = seed, .parameters = {{"f", frequency}}};

    std::vector<CellPoint> points;
    std::unordered_set<std::uint32_t> seen;
    for (const char* const rank : {"1", "2", "3"}) {
        const std::string call = "(frequency: f, " + arguments + ", rank: " + rank + ")";
        const Values ids =
            Reference("param f = 1 output o: u32 = cell_id" + call, dims).at(samples, options);
        const Values centers =
            Reference("param f = 1 output o: f64 = cell_center" + call, dims).at(samples, options);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (const auto id = static_cast<std::uint32_t>(ids[i]); seen.insert(id).second) {
                const double* const center = &centers[i * dims];
                points.push_back({{center[0], center[1], dims == 3 ? center[2] : 0}, id});
            }
        }
    }
    return points;
}

double distance_between(std::size_t dims, const Point3& a, const Point3& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], dims == 3 ? a[2] - b[2] : 0);
}

}  // namespace noisec::test
