#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tests/support/any_dims.hpp"

/// Lets one test serve 2D, 3D and 4D: it describes its samples in 4D, and the axes that the field
/// lacks are dropped.
namespace noisec::test {

using Point4 = std::array<double, 4>;

inline constexpr std::array<std::size_t, 3> all_dims{2, 3, 4};

inline std::string axis_letter(std::size_t axis) {
    return {"xyzw"[axis]};
}

struct Grid4 {
    using Indices = std::array<std::int64_t, 4>;

    Indices size{1, 1, 1, 1};
    Point4 origin{};
    Point4 step{1, 1, 1, 1};
    Indices start{};

    [[nodiscard]] Grid3 slice() const {
        return {.size = {size[0], size[1], size[2]},
                .origin = {origin[0], origin[1], origin[2]},
                .step = {step[0], step[1], step[2]},
                .start = {start[0], start[1], start[2]}};
    }

    /// The w of each slice.
    [[nodiscard]] std::vector<double> levels(std::size_t dims) const {
        std::vector<double> all(dims == 4 ? static_cast<std::size_t>(size[3]) : 1);
        for (std::int64_t i = start[3]; double& level : all) {
            level = origin[3] + static_cast<double>(i++) * step[3];
        }
        return all;
    }

    /// In the order of a dense buffer.
    [[nodiscard]] std::vector<Point4> positions(std::size_t dims) const {
        std::vector<Point4> all;
        for (const double w : levels(dims)) {
            for (const auto& [x, y, z] : positions_in(dims, slice())) {
                all.push_back({x, y, z, w});
            }
        }
        return all;
    }
};

inline std::vector<Point4> random_points(Random& random, std::size_t count, double reach) {
    std::vector<Point4> all(count);
    for (Point4& point : all) {
        std::ranges::generate(point, [&] { return random.between(-reach, reach); });
    }
    return all;
}

/// One number at each position. No fill is 4D, so there a parameter gives w.
class CompiledField {
public:
    CompiledField(std::size_t dims, const std::string& field, const std::string& declarations = "")
        : dims_(dims),
          generator_(
              interpreted(compile("param fourth: f64 = 0\n" + declarations + "\noutput o = " +
                                  (dims == 4 ? "at(" + field + ", x, y, z, fourth)" : field)))) {}

    [[nodiscard]] std::vector<float> on(const Grid4& grid, FillOptions options = {}) const {
        options.threads = 1;
        std::vector<float> values;
        for (const double w : grid.levels(dims_)) {
            options.parameters["fourth"] = w;
            const std::vector<float> slice = filled_in(dims_, generator_, grid.slice(), options);
            values.insert(values.end(), slice.begin(), slice.end());
        }
        return values;
    }

    [[nodiscard]] std::vector<float> at(std::span<const Point4> points,
                                        FillOptions options = {}) const {
        std::vector<Point3> list;
        std::vector<float> values;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto [x, y, z, w] = points[i];
            list.push_back({x, y, z});
            if (dims_ == 4 || i + 1 == points.size()) {
                options.parameters["fourth"] = w;
                const std::vector<float> some =
                    sampled_in(std::min<std::size_t>(dims_, 3), generator_, list, options);
                values.insert(values.end(), some.begin(), some.end());
                list.clear();
            }
        }
        return values;
    }

private:
    std::size_t dims_;
    Generator generator_;
};

}  // namespace noisec::test
