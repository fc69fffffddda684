#pragma once

#include <span>
#include <string>
#include <vector>

#include "noisec/grid.hpp"
#include "noisec/options.hpp"
#include "tests/random/cases/script.hpp"

/// Where and how to run a script. All is in 3D, and z is dropped for 2D. `extremes` is a
/// percentage.
namespace noisec::test {

/// Most are small beside the noise, so that their bounds are tight and one side wins all over.
Grid3 random_grid(Dice& dice, const Grid3::Indices& size, int extremes = 0);
Grid3::Indices random_size(Dice& dice, int dims);
Grid3::Indices random_strides(Dice& dice, const Grid3::Indices& size);
std::vector<Point3> random_points(Dice& dice, int extremes);

Lod random_lod(Dice& dice, int extremes);
FillOptions random_options(Dice& dice, std::span<const Knob> knobs = {}, int extremes = 0);

std::string describe(std::size_t dims, const Grid3& grid, const FillOptions& options);

}  // namespace noisec::test
