#pragma once

#include <functional>

#include "tests/random/runner/case.hpp"

namespace noisec::test {

/// A case that still `fails`, and from which no one step takes anything more. Steps drop ways,
/// passes, probes and samples, drop items from the script's lists, and put a part of an expression
/// or a plain value in its place.
Case shrunk(Case test, const std::function<bool(const Case&)>& fails);

}  // namespace noisec::test
