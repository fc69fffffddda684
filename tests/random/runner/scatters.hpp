#pragma once

#include <optional>
#include <string>

#include "tests/random/runner/sampler.hpp"

namespace noisec::test {

/// Holds the list of the probe's box to `expected`, and that of each chunk of the box to the points
/// of `expected` that lie in it.
std::optional<std::string> check_scatter(Sampler& sampler, int dims, const Probe& probe,
                                         const ScatterPoints<3>& expected);

}  // namespace noisec::test
