#include "compiler/frontend/derivatives/rules.hpp"

namespace noisec::derivatives {

std::vector<Slopes> interpolate_slopes(Differentiator& /*all*/, NodeId /*id*/) {
    throw Refused("gradient cannot go through interpolate or pixels");
}

std::vector<Slopes> over_cells_slopes(Differentiator& /*all*/, NodeId /*id*/) {
    throw Refused("gradient cannot go through over_cells");
}

}  // namespace noisec::derivatives
