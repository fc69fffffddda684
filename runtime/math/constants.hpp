#pragma once

#include "runtime/lanes/type.hpp"

/// Constants that need more bits than one float has, as sums of parts.
namespace noisec::lanes::elementary {

template <Float T>
struct Constants;

// Each `ln2_high` is short enough that its product with any exponent is exact.
template <>
struct Constants<f32> {
    static constexpr f32 ln2_high = 0x1.62e4p-1F;
    static constexpr f32 ln2_low = 0x1.7f7d1cp-20F;
    static constexpr f32 half_pi_high = 0x1.921fb6p0F;
    static constexpr f32 half_pi_low = -0x1.777a5cp-25F;
};

template <>
struct Constants<f64> {
    static constexpr f64 ln2_high = 0x1.62e42fefa38p-1;
    static constexpr f64 ln2_low = 0x1.ef35793c7673p-45;
    static constexpr f64 half_pi_high = 0x1.921fb54442d18p0;
    static constexpr f64 half_pi_low = 0x1.1a62633145c07p-54;
    static constexpr f64 half_pi_lowest = -0x1.f1976b7ed8fbcp-110;
};

}  // namespace noisec::lanes::elementary
