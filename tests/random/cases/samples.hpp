#pragma once

#include <span>
#include <string>
#include <vector>

#include "noisec/grid.hpp"
#include "noisec/options.hpp"
#include "noisec/scatter.hpp"
#include "tests/random/cases/script.hpp"

/// Where and how to run a script. All is in 3D, and z is dropped for 2D. `extremes` is a
/// percentage.
namespace noisec::test {

/// Most are small beside the noise, so that their bounds are tight and one side wins all over.
Grid3 random_grid(Dice& dice, const Grid3::Indices& size, int extremes = 0);
/// Near the origin, and finer than a lattice of one of the `pitches`, or on it, or coarser.
Grid3 fitted_grid(Dice& dice, const Grid3::Indices& size, const std::vector<double>& pitches);
Grid3::Indices random_size(Dice& dice, int dims);
/// With several tiles along two axes or more, which must agree on the lattice points between them.
Grid3::Indices size_of_several_tiles(Dice& dice, int dims);
Grid3::Indices random_strides(Dice& dice, const Grid3::Indices& size);
/// Most lie within some steps of the origin of `around`.
std::vector<Point3> random_points(Dice& dice, const Grid3& around, int extremes);
/// A few cells of this width across.
ScatterBox3 random_box(Dice& dice, int dims, double cell);

Lod random_lod(Dice& dice, int extremes);
/// The result refers to the pictures of the knobs.
FillOptions random_options(Dice& dice, std::span<const Knob> knobs = {}, int extremes = 0);

std::string describe(std::size_t dims, const Grid3& grid, const FillOptions& options);

}  // namespace noisec::test
