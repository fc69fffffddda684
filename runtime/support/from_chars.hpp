#pragma once

#include <charconv>

#if defined(__EMSCRIPTEN__)
#include <fast_float/fast_float.h>
#endif

namespace noisec {

#if defined(__EMSCRIPTEN__)
// Its C++ library has this function only for integers.
using fast_float::from_chars;
#else
using std::from_chars;
#endif

}  // namespace noisec
