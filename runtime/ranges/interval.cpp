#include "runtime/ranges/interval.hpp"

#include <array>
#include <bit>
#include <numbers>

#include "runtime/support/limits.hpp"

namespace noisec {
namespace {

constexpr f64 infinity = Interval::infinity;

Bits bits_of(Type type, f64 value) {
    return evaluate(Op::convert, type, Type::f64, std::array{to_bits(value)});
}

Interval truth(bool may_be_false, bool may_be_true) {
    return may_be_false && may_be_true ? Interval{0, 1}
                                       : Interval::exactly(Type::boolean, may_be_true ? 1 : 0);
}

Interval absolute(const Interval& a) {
    return {std::max({a.low, -a.high, 0.0}), a.magnitude(), a.may_be_nan};
}

/// Bounds one operation on some intervals. Each row of op_list.hpp names its rule.
class Rules {
public:
    Rules(Op op, Type result, Type first, std::span<const Interval> in)
        : op_(op),
          result_(result),
          first_(first),
          in_(in),
          a_(in[0]),
          b_(in[in.size() > 1 ? 1 : 0]) {}

    [[nodiscard]] Interval bound() const {
        switch (op_) {
#define NOISEC_ROW(name, text, number, takes, gives, cost, bounds, definition) \
    case Op::name: return bounds();
            NOISEC_POINTWISE_OPS(NOISEC_ROW)  // NOLINT(bugprone-branch-clone): rows share rules
#undef NOISEC_ROW
            default: return anything();
        }
    }

private:
    // Rules that suit many operations.

    /// Always right, but it proves nothing.
    [[nodiscard]] Interval anything() const { return Interval::any(result_); }

    /// For one or two operands, if the result as it is computed only rises or only falls with each.
    [[nodiscard]] Interval monotonic() const { return corners(a_, b_); }

    /// For a float function that is monotonic but for an error of a few units in the last place.
    [[nodiscard]] Interval nearly_monotonic() const { return loosened(monotonic()); }

    /// For a function that rises from 0 on, and is NaN below 0.
    [[nodiscard]] Interval rising_from_zero() const {
        return {at(std::max(a_.low, 0.0)), at(std::max(a_.high, 0.0)), a_.may_be_nan || a_.low < 0};
    }

    // What the rules are made of.

    [[nodiscard]] bool has_nan() const { return a_.may_be_nan || b_.may_be_nan; }

    [[nodiscard]] f64 at(f64 a, f64 b = 0) const {
        const Type second = row_of(op_).cost.is_per_round ? Type::i32 : first_;
        return to_f64(result_, evaluate(op_, result_, first_,
                                        std::array{bits_of(first_, a), bits_of(second, b)}));
    }

    /// For an operation that only rises or only falls with each operand. Rounding keeps that so.
    [[nodiscard]] Interval corners(const Interval& a, const Interval& b) const {
        Interval all{infinity, -infinity, has_nan()};
        for (const f64 value :
             {at(a.low, b.low), at(a.low, b.high), at(a.high, b.low), at(a.high, b.high)}) {
            if (std::isnan(value)) {
                return anything();
            }
            all = {std::min(all.low, value), std::max(all.high, value), all.may_be_nan};
        }
        return all;
    }

    /// Widened by `size` times several roundings, to bounds that the result's type can hold.
    [[nodiscard]] Interval widened(const Interval& tight, f64 low_size, f64 high_size) const {
        const bool is_single = result_ == Type::f32;
        const auto outward = [&](f64 bound, f64 size, f64 sign) {
            const f64 error =
                size * (is_single ? 0x1p-20 : 0x1p-49) + (is_single ? 0x1p-146 : 0x1p-1071);
            return std::isinf(size) ? sign * infinity
                                    : to_f64(result_, bits_of(result_, bound + sign * error));
        };
        return {outward(tight.low, low_size, -1), outward(tight.high, high_size, 1),
                tight.may_be_nan};
    }
    /// For our math functions, which are monotonic only to within their error.
    [[nodiscard]] Interval loosened(const Interval& tight, f64 floor = -infinity,
                                    f64 ceiling = infinity) const {
        const Interval wide = widened(tight, std::abs(tight.low), std::abs(tight.high));
        return {std::max(wide.low, floor), std::min(wide.high, ceiling), wide.may_be_nan};
    }

    /// Where the first is NaN, the result is the second.
    [[nodiscard]] Interval least_or_greatest(f64 low, f64 high) const {
        const Interval numbers{low, high, b_.may_be_nan};
        return a_.may_be_nan ? hull(numbers, b_) : numbers;
    }

    [[nodiscard]] Interval unless_wrapped(const Interval& exact) const {
        const Interval whole = anything();
        return exact.low >= whole.low && exact.high <= whole.high ? exact : whole;
    }

    /// For integers, whose exact result is monotonic in each operand but may wrap.
    template <class Combine>
    [[nodiscard]] Interval span_of(Combine combine) const {
        const auto [low, high] = std::minmax({combine(a_.low, b_.low), combine(a_.low, b_.high),
                                              combine(a_.high, b_.low), combine(a_.high, b_.high)});
        return unless_wrapped({low, high});
    }

    // The rules of particular operations.

    [[nodiscard]] Interval below() const {
        return truth(has_nan() || a_.high >= b_.low, a_.low < b_.high);
    }
    [[nodiscard]] Interval at_most() const {
        return truth(has_nan() || a_.high > b_.low, a_.low <= b_.high);
    }
    [[nodiscard]] Interval equality() const {
        return truth(has_nan() || a_.low < b_.high || b_.low < a_.high,
                     a_.low <= b_.high && b_.low <= a_.high);
    }
    [[nodiscard]] Interval chosen() const {
        return a_.low == 1 ? in_[1] : a_.high == 0 ? in_[2] : hull(in_[1], in_[2]);
    }
    [[nodiscard]] Interval least() const {
        return least_or_greatest(std::min(a_.low, b_.low), std::min(a_.high, b_.high));
    }
    [[nodiscard]] Interval greatest() const {
        return least_or_greatest(std::max(a_.low, b_.low), std::max(a_.high, b_.high));
    }
    [[nodiscard]] Interval cell() const {
        return a_.is_finite() ? unless_wrapped({std::floor(a_.low), std::floor(a_.high)})
                              : anything();
    }
    [[nodiscard]] Interval octave_count() const { return {1, std::max(in_[2].high, 1.0)}; }

    [[nodiscard]] Interval converted() const {
        if (result_ == Type::boolean) {
            return truth(a_.contains(0), a_.may_be_nan || a_.magnitude() > 0);
        }
        if (is_integer(result_) && is_integer(first_)) {
            return unless_wrapped({a_.low, a_.high});
        }
        const Interval ends{at(a_.low), at(a_.high), a_.may_be_nan && is_float(result_)};
        return a_.may_be_nan && is_integer(result_) ? hull(ends, {0, 0}) : ends;
    }

    [[nodiscard]] Interval sum() const {
        return is_float(result_) ? monotonic() : span_of(std::plus());
    }
    [[nodiscard]] Interval difference() const {
        return is_float(result_) ? monotonic() : span_of(std::minus());
    }
    [[nodiscard]] Interval negated() const {
        return is_float(result_) ? monotonic() : unless_wrapped({-a_.high, -a_.low});
    }
    [[nodiscard]] Interval size() const {
        return is_float(result_) ? absolute(a_) : unless_wrapped(absolute(a_));
    }

    [[nodiscard]] Interval product() const {
        if (!is_float(result_)) {
            return span_of(std::multiplies());
        }
        const bool zero_meets_infinity = (a_.contains(0) && b_.magnitude() == infinity) ||
                                         (b_.contains(0) && a_.magnitude() == infinity);
        return zero_meets_infinity ? anything() : monotonic();
    }

    [[nodiscard]] Interval quotient() const {
        if (b_.contains(0)) {
            return anything();
        }
        return is_float(result_) ? monotonic()
                                 : span_of([](f64 a, f64 b) { return std::floor(a / b); });
    }

    [[nodiscard]] bool shifts_plainly() const { return b_.low >= 0 && b_.high <= 31; }
    [[nodiscard]] Interval shifted_left() const {
        const auto shifted = [](f64 a, f64 b) { return std::ldexp(a, static_cast<int>(b)); };
        return shifts_plainly() ? span_of(shifted) : anything();
    }
    [[nodiscard]] Interval shifted_right() const {
        return shifts_plainly() ? monotonic() : hull(a_, {a_.low < 0 ? -1.0 : 0.0, 0});
    }

    [[nodiscard]] Interval bitwise() const {
        if (result_ == Type::boolean) {
            const Interval both = monotonic();
            return truth(both.low == 0, both.high == 1);
        }
        if (op_ == Op::bit_and && (a_.low >= 0 || b_.low >= 0)) {
            return {0,
                    std::min(a_.low >= 0 ? a_.high : infinity, b_.low >= 0 ? b_.high : infinity)};
        }
        if (a_.low < 0 || b_.low < 0) {
            return anything();
        }
        return {0,
                static_cast<f64>(
                    std::bit_ceil(static_cast<std::uint64_t>(std::max(a_.high, b_.high)) + 1) - 1)};
    }

    [[nodiscard]] Interval exponential() const {
        Interval bounds = nearly_monotonic();
        bounds.low = std::max(bounds.low, 0.0);
        return bounds;
    }
    [[nodiscard]] Interval logarithm() const { return loosened(rising_from_zero()); }
    [[nodiscard]] Interval squeezed() const { return loosened(monotonic(), -1, 1); }
    [[nodiscard]] Interval sine() const { return wave(std::numbers::pi / 2); }
    [[nodiscard]] Interval cosine() const { return wave(0); }
    [[nodiscard]] Interval angle() const { return {-at(0, -1), at(0, -1), has_nan()}; }

    /// It is exact at 0 and 1, so that a `lerp` by it can still lose a side.
    [[nodiscard]] Interval eased() const {
        if (a_.low < 0 || a_.high > 1) {
            return anything();
        }
        return a_.high == 0 || a_.low == 1 ? Interval{a_.low, a_.high, a_.may_be_nan}
                                           : loosened(monotonic(), 0);
    }

    [[nodiscard]] Interval remainder() const {
        if (!is_float(result_)) {
            return {std::min(b_.low + 1, 0.0), std::max(b_.high - 1, 0.0)};
        }
        if (a_.is_finite() && b_.exact && b_.low > 0 && a_.high - a_.low < b_.low / 2) {
            // Within one period it only rises. The ends show whether it wrapped or was corrected.
            const Rules periods(Op::floor_divide, result_, first_, in_);
            const f64 low = at(a_.low, b_.low);
            const f64 high = at(a_.high, b_.low);
            if (low > 0 && low <= high &&
                periods.at(a_.low, b_.low) == periods.at(a_.high, b_.low)) {
                return {low, high};
            }
        }
        return {std::min(b_.low, 0.0), std::max(b_.high, 0.0),
                !a_.is_finite() || !b_.is_finite() || b_.contains(0)};
    }

    [[nodiscard]] Interval blend() const {
        const Interval& t = in_[2];
        if (!t.may_be_nan && t.low == t.high && (t.low == 0 || t.low == 1)) {
            return t.low == 0 ? a_ : b_;
        }
        const f64 size = (a_.magnitude() + b_.magnitude()) * (1 + t.magnitude());
        if (!(size < (result_ == Type::f32 ? 0x1p126 : 0x1p1022))) {
            return anything();
        }
        // It is linear in each operand, so its extremes are at corners.
        Interval all{infinity, -infinity, has_nan() || t.may_be_nan};
        for (const f64 a : {a_.low, a_.high}) {
            for (const f64 b : {b_.low, b_.high}) {
                const auto [low, high] = std::minmax({a + (b - a) * t.low, a + (b - a) * t.high});
                all = hull(all, {low, high});
            }
        }
        return widened(all, size, size);
    }

    [[nodiscard]] Interval power() const {
        if (has_nan()) {
            return anything();
        }
        // A zero may be -0, whose negative odd powers are minus infinity.
        if (a_.low > 0 || (a_.low == 0 && b_.low >= 0)) {
            return loosened(monotonic(), 0);
        }
        if (b_.low != b_.high || b_.low < 0 || b_.low != std::floor(b_.low) || std::isinf(b_.low)) {
            return anything();
        }
        return std::fmod(b_.low, 2) == 0 ? loosened(corners(absolute(a_), b_), 0)
                                         : nearly_monotonic();
    }

    /// A sine or cosine whose first crest is at `crest`.
    [[nodiscard]] Interval wave(f64 crest) const {
        if (!(a_.magnitude() < 0x1p30)) {
            return {-1, 1, !a_.is_finite()};
        }
        const auto passes = [&](f64 angle) {
            constexpr f64 turn = 2 * std::numbers::pi;
            return std::floor((a_.high - angle) / turn + 1e-6) >= (a_.low - angle) / turn - 1e-6;
        };
        const Interval ends = loosened(monotonic(), -1, 1);
        return {passes(crest + std::numbers::pi) ? -1 : ends.low, passes(crest) ? 1 : ends.high,
                a_.may_be_nan};
    }

    [[nodiscard]] Interval series() const {
        // A body knows nothing of a count that it captures, and 2^31 rounds would take many
        // seconds.
        if (!a_.is_finite() || b_.high > max_octaves) {
            return anything();
        }
        const f64 most = at(a_.magnitude(), b_.high);
        return a_.low >= 0 ? monotonic() : Interval{-most, most};
    }

    Op op_;
    Type result_;
    Type first_;
    std::span<const Interval> in_;
    const Interval& a_;
    const Interval& b_;
};

}  // namespace

Interval bound_operation(Op op, Type result, Type first, std::span<const Interval> operands) {
    if (std::ranges::all_of(operands,
                            [](const Interval& operand) { return operand.exact.has_value(); })) {
        std::array<Bits, max_pointwise_operands> bits{};
        std::ranges::transform(operands, bits.begin(),
                               [](const Interval& operand) { return operand.exact.value_or(0); });
        return Interval::exactly(result, evaluate(op, result, first, bits));
    }
    return Rules(op, result, first, operands).bound();
}

}  // namespace noisec
