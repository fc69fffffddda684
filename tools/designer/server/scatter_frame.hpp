#pragma once

#include "tools/designer/server/frame.hpp"

namespace noisec::designer {

/// Makes each value of `frame` the number of points from that sample up to the next. A map shows
/// the points as dots.
void fill_with_points(const Generator& scatter, const FrameRequest& request, Frame& frame);

}  // namespace noisec::designer
