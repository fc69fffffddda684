#pragma once

#include "noisec/noisec.h"
#include "noisec/pixels.hpp"

namespace noisec::c_api {

/// Checks only what C++ cannot get wrong. The fill checks the rest.
Pixels to_pixels(const noisec_pixels& given);
noisec_pixels from_pixels(const char* name, const Pixels& known);

}  // namespace noisec::c_api
