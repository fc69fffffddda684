#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noisec/grid.hpp"

namespace noisec::cli {

/// Points with the same number of coordinates, so that one of the two lists is empty.
struct Points {
    std::vector<Point2> in_2d;
    std::vector<Point3> in_3d;

    /// Reads coordinates between commas, semicolons or blanks. Throws a UsageError that starts with
    /// `where`.
    void add(std::string_view where, std::string_view text);
};

/// Adds the point on each line of a file, or of standard input for "-". Throws Error.
void read_points_file(const std::string& path, Points& points);

}  // namespace noisec::cli
