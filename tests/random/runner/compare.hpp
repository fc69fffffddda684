#pragma once

#include <filesystem>
#include <optional>

#include "tests/random/runner/case.hpp"
#include "tests/random/runner/fault.hpp"
#include "tests/random/runner/sampler.hpp"

namespace noisec::test {

struct Verdict {
    /// Why noisec turned down the script or its options, if it did. Nothing was compared then.
    std::optional<std::string> refusal{};
    std::optional<Fault> fault{};
};

/// Holds each of a case's ways, and its ranges, to `scalar` with no passes. C is compiled in
/// `folder`. `plant` is for tests of this program: it acts on all plans but the reference's.
Verdict compare(const Case& test, const std::filesystem::path& folder, const PlanEdit& plant = {});

}  // namespace noisec::test
