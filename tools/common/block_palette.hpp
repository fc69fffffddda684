#pragma once

#include "noisec/terrain.hpp"

namespace noisec::inline tools {

/// The colours of block ids. No two are alike, and 0, which is empty, is black.
[[nodiscard]] BlockPalette block_palette();

/// Whether the values of an output of this type are taken for block ids.
[[nodiscard]] constexpr bool is_integer(ValueType type) {
    return type != ValueType::f32 && type != ValueType::f64;
}

}  // namespace noisec::inline tools
