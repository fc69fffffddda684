#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noisec/generator.hpp"
#include "tests/random/cases/script.hpp"

namespace noisec::test {

/// The steps between a script and its samples that may be left out. None may change a bit.
struct Passes {
    /// Tests, from ranges, of whether a tile needs a side of a choice.
    bool skipping = false;
    /// Branches around what no sample needs.
    bool guards = false;
    /// The folding of `Case::fixed`.
    bool folding = false;
    /// A round trip through a program file.
    bool reloading = false;
};

/// A way to run a script, which must give the bits of `scalar` with no passes.
struct Way {
    enum class Kind : std::uint8_t { scalar, simd, jit, tcc, gcc, clang };

    Kind kind = Kind::scalar;
    Passes passes{};
    /// Only grids have their work hoisted and shared among samples.
    std::vector<Layout> layouts{Layout::grid, Layout::points, Layout::single};
    /// Picks among the SIMD levels of the CPU.
    std::size_t level = 0;
    /// For a C compiler.
    std::vector<std::string> flags{};
    /// Whether outputs of other types are filled into floats too.
    bool into_floats = false;
};

std::string_view to_string(Way::Kind kind);

/// Some samples, and the options to take them with.
struct Probe {
    Grid3 grid;
    std::vector<Point3> points;
    /// Its data belongs to the knobs of the script.
    FillOptions options;
    /// Where a scatter is listed.
    ScatterBox3 box{};
    /// The shares of the box's sides at which it is cut into chunks.
    Point3 cut{};
};

/// The limit counts every point that `over_cells` might meet, and 32 for octaves that are not
/// known. Scripts that are quick to run can so be far past the default.
inline constexpr Limits case_limits{.sample_cost = 100'000'000};

/// All that follows from one seed.
struct Case {
    Script script;
    int dims = 2;
    /// The options of every probe agree with these, and with each other in all of their level of
    /// detail but its spacing.
    Specialization fixed{};
    std::vector<Probe> probes{};
    std::vector<Way> ways{};

    [[nodiscard]] std::string text() const;
};

/// The same on every machine.
Case random_case(std::uint64_t seed);

}  // namespace noisec::test
