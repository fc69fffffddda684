#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/worlds/everywhere.hpp"

namespace noisec::test {

struct CellPoint {
    Point3 position;  ///< In 2D, its z is 0.
    std::uint32_t id;
};

/// The points of `cellular` with this frequency and these further arguments, as `cell_center` and
/// `cell_id` show them: all those that are within `cells` of the origin along each axis, and some
/// more.
std::vector<CellPoint> cell_points(std::size_t dims, double frequency, const std::string& arguments,
                                   int cells, std::uint64_t seed);

double distance_between(std::size_t dims, const Point3& a, const Point3& b);

}  // namespace noisec::test
