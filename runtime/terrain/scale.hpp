#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "noisec/terrain.hpp"
#include "runtime/terrain/pair.hpp"

namespace noisec::terrain {

/// The share of the way from the sea to the top of the range where mountains begin.
inline constexpr double mountain_line = 0.5;

/// `value` within [0, 1]; NaN is 0.
inline Pair saturated(Pair value) {
    return least(greatest(value, twice(0)), twice(1));
}

inline double saturated(double value) {
    const double positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

/// The nearest of 0 to `most`, for a share from 0 to 1.
inline int level(double share, double most) {
    return (static_cast<int>(share * (most * 2)) + 1) >> 1;
}

/// Takes a range to [0, 1]. Its terms are halved, so that no difference overflows.
class Scale {
public:
    explicit Scale(const ValueRange& range)
        : half_low_(range.low / 2), half_span_(range.high / 2 - range.low / 2) {}

    /// Values beyond the range are clamped, and NaN is 0.
    template <class Value>
    [[nodiscard]] auto share(Value value) const {
        return saturated((value * 0.5 - half_low_) / half_span_);
    }

private:
    double half_low_;
    double half_span_;
};

/// The rise of steep ground, among the squares of some rises; 1 if all is level.
[[nodiscard]] double steep_rise(std::vector<double> squares);

/// That of a map, from a few thousand of its samples.
[[nodiscard]] double steep_rise(std::span<const float> heights, const Size2& size);

}  // namespace noisec::terrain
