#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "noisec/noisec.hpp"

namespace noisec::test {

/// One engine for the whole test program, with the JIT if it was built.
const Engine& engine();

struct NamedGenerator {
    std::string name;
    Generator generator;
};

/// `program` on scalar, which comes first, on each SIMD level of this CPU, and on the JIT.
std::vector<NamedGenerator> on_every_backend(const Program& program,
                                             const std::vector<std::string>& outputs = {});

/// The quickest to start: for tests that are about values, not back ends.
Generator interpreted(const Program& program, const std::vector<std::string>& outputs = {});

template <std::size_t Dims>
std::vector<float> filled(const Generator& generator, const Grid<Dims>& grid,
                          const FillOptions& options = {}) {
    std::vector<float> values(grid.buffer_size());
    generator.fill(grid, values, options);
    return values;
}

/// The values of an output of any kind, where "" is the first. A scatter gives the ids and
/// positions of the points that lie within 40 units of the grid's origin.
template <std::size_t Dims>
std::vector<float> results_of(const Program& program, const std::string& name, BackendKind backend,
                              const Grid<Dims>& grid, const FillOptions& options = {}) {
    const Output& output = name.empty()
                               ? program.outputs().front()
                               : *std::ranges::find(program.outputs(), name, &Output::name);
    const Generator generator = engine().load(program, {{output.name}, backend});
    std::vector<float> values;
    if (!output.is_scatter) {
        values.resize(grid.buffer_size() * static_cast<std::size_t>(output.components(Dims)));
        generator.fill(grid, values, options);
        return values;
    }
    ScatterBox<Dims> box{.min = grid.origin};
    std::ranges::transform(box.min, box.max.begin(), [](double min) { return min + 40; });
    const ScatterPoints<Dims> points = generator.scatter(box, options);
    for (std::size_t i = 0; i < points.ids.size(); ++i) {
        values.push_back(static_cast<float>(points.ids[i]));
        for (const double coordinate : points.positions[i]) {
            values.push_back(static_cast<float>(coordinate));
        }
    }
    return values;
}

/// On failure, names the first sample that differs.
::testing::AssertionResult same_bits(std::span<const float> expected,
                                     std::span<const float> actual);

}  // namespace noisec::test
