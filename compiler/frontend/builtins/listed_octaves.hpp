#pragma once

#include "compiler/frontend/builtins/octave_shape.hpp"

namespace noisec::sema {

/// A fractal with `amplitudes`. Its octaves are written out, so that one whose factor is 0 is not
/// in the graph at all.
Task<Value> sum_listed_octaves(Call& call, Fractal kind);

}  // namespace noisec::sema
