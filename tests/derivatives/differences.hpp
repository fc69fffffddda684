#pragma once

#include <vector>

#include "tests/derivatives/cases.hpp"

namespace noisec::test {

/// A definition's value, its gradient, and the rows of its Hessian, one after another.
struct Differences {
    std::vector<double> values;
    /// For each, how far it is from the same with twice the step. That is large near a crease or a
    /// jump, where differences say nothing.
    std::vector<double> doubts;
};

Differences differences(const Definition& definition, const Place& place);

}  // namespace noisec::test
