#pragma once

/// The whole C++ API.
///
///     noisec::Engine engine(noisec::jit());
///     noisec::Generator hills = engine.load(noisec::compile("fbm(simplex(), octaves: 5)"));
///
///     std::vector<float> heights(512 * 512);
///     hills.fill(noisec::Grid2{.size = {512, 512}}, heights, {.seed = 42});

#include "noisec/accelerator.hpp"
#include "noisec/buffers.hpp"
#include "noisec/builtins.hpp"
#include "noisec/compile.hpp"
#include "noisec/engine.hpp"
#include "noisec/error.hpp"
#include "noisec/export.hpp"
#include "noisec/format.hpp"
#include "noisec/generator.hpp"
#include "noisec/grid.hpp"
#include "noisec/imports.hpp"
#include "noisec/inspect.hpp"
#include "noisec/jit.hpp"
#include "noisec/limits.hpp"
#include "noisec/opencl.hpp"
#include "noisec/options.hpp"
#include "noisec/outline.hpp"
#include "noisec/pixels.hpp"
#include "noisec/program.hpp"
#include "noisec/scatter.hpp"
#include "noisec/terrain.hpp"
#include "noisec/value_type.hpp"
#include "noisec/version.h"
