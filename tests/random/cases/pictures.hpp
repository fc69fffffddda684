#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "noisec/pixels.hpp"
#include "tests/random/cases/dice.hpp"

namespace noisec::test {

/// Data for an `image` or a `volume`. Its copies share the memory that `pixels` refers to.
struct Picture {
    Pixels pixels;
    std::shared_ptr<const std::vector<std::byte>> memory;
};

/// Most are small and near the origin, so that a grid there meets both their inside and their
/// edges. The memory ends with the last pixel, where a sanitizer sees a read that goes too far.
Picture random_picture(Dice& dice, int dims, int extremes);

std::string describe(const Pixels& pixels);

}  // namespace noisec::test
