#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <vector>

#include "tests/random/runner/sampler.hpp"

namespace noisec::test {

struct RunOptions {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    /// The kinds of way that cannot run here.
    std::vector<Way::Kind> left_out{};
    /// One case that takes longer has hung.
    int cpu_seconds = 60;
    /// See `compare`.
    PlanEdit plant{};
};

/// How the seeds of a run came out.
struct Tally {
    std::uint64_t passed = 0;
    std::uint64_t refused = 0;
    std::uint64_t faults = 0;
    /// Of those that passed, how many ran in each kind of way.
    std::array<std::uint64_t, 6> passed_by_kind{};

    [[nodiscard]] std::uint64_t seeds() const { return passed + refused + faults; }
};

/// Checks the case of each seed. Prints each fault, shrunk, and the tally at every 1,000 seeds.
Tally run_seeds(const RunOptions& options, std::ostream& out);

}  // namespace noisec::test
