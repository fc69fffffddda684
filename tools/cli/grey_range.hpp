#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "noisec/options.hpp"
#include "noisec/program.hpp"

namespace noisec::cli {

/// The values that become black and white. `low` is below `high`.
struct GreyRange {
    double low = -1;
    double high = 1;

    /// Values beyond the range are clamped, and NaN is black.
    [[nodiscard]] std::uint8_t grey(float value) const;
};

/// The least and greatest of the finite values seen.
class Extremes {
public:
    void include(std::span<const float> values);

    /// From one to the other; a range around 0 that holds them if they are the same or missing.
    [[nodiscard]] GreyRange range() const;

private:
    float least_ = std::numeric_limits<float>::infinity();
    float greatest_ = -std::numeric_limits<float>::infinity();
};

/// A range that suits the first output of `program` in 2D. Nothing but the script and its
/// parameters goes into it, so that all tiles, seeds and levels of detail share it.
[[nodiscard]] GreyRange typical_range(const Program& program, const ParameterValues& parameters);

}  // namespace noisec::cli
