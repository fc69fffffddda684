#pragma once

#include "runtime/graph/graph.hpp"

namespace noisec {

/// Makes a field that is needed beside its gradient come from the nodes that compute both.
///
/// A source or a region with derivatives has the plain one's results among its own, to the bit. The
/// program keeps the two apart, so that a host that asks only for the field pays for no gradient.
[[nodiscard]] Fields share_derivatives(Fields fields);

}  // namespace noisec
