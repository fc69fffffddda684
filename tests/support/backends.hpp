#pragma once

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

/// On failure, names the first sample that differs.
::testing::AssertionResult same_bits(std::span<const float> expected,
                                     std::span<const float> actual);

}  // namespace noisec::test
