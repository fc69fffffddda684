#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "runtime/graph/graph.hpp"

namespace noisec {

/// All that a value may be: a number from `low` to `high`, or perhaps NaN. A bool is 0 or 1.
struct Interval {
    static constexpr f64 infinity = std::numeric_limits<f64>::infinity();

    f64 low = -infinity;
    f64 high = infinity;
    bool may_be_nan = false;
    /// Set if it is one known value, the sign of a zero included.
    std::optional<Bits> exact{};

    /// A NaN is given no bounds, which keeps every rule from needing an empty interval.
    static Interval exactly(Type type, Bits bits) {
        const f64 value = to_f64(type, bits);
        return std::isnan(value) ? Interval{-infinity, infinity, true, bits}
                                 : Interval{value, value, false, bits};
    }

    static Interval any(Type type) {
        switch (type) {
            case Type::boolean: return {0, 1};
            case Type::i32: return {-0x1p31, 0x1p31 - 1};
            case Type::u32: return {0, 0x1p32 - 1};
            default: return {-infinity, infinity, true};
        }
    }

    [[nodiscard]] bool contains(f64 value) const { return low <= value && value <= high; }
    [[nodiscard]] f64 magnitude() const { return std::max(-low, high); }
    [[nodiscard]] bool is_finite() const { return !may_be_nan && magnitude() < infinity; }

    friend Interval hull(const Interval& a, const Interval& b) {
        return {std::min(a.low, b.low), std::max(a.high, b.high), a.may_be_nan || b.may_be_nan,
                a.exact == b.exact ? a.exact : std::nullopt};
    }
};

/// Bounds of a pointwise operation as it is computed, rounding and all. `first` is the type of its
/// first operand. It needs an IeeeFloatMode.
[[nodiscard]] Interval bound_operation(Op op, Type result, Type first,
                                       std::span<const Interval> operands);

}  // namespace noisec
