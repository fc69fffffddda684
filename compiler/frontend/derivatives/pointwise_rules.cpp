#include <bit>
#include <limits>
#include <numbers>

#include "compiler/frontend/derivatives/rules.hpp"
#include "runtime/support/internal_error.hpp"
#include "runtime/support/limits.hpp"

namespace noisec::derivatives {
namespace {

Term finite_or_zero(Term value) {
    return select(abs(value) < std::numeric_limits<f64>::infinity(), value, value.like(0));
}

Term nonzero_or_one(Term value) {
    return select(value.apply(Op::equal, 0), value.like(1), value);
}

/// 1 + r + … + r^(count - 1) in few enough steps to write out, by the binary digits of the count.
Term series_by_doubling(Term ratio, Term count) {
    Term sum = ratio.like(0);
    Term power = ratio.like(1);
    for (unsigned digit = std::bit_floor(unsigned{max_octaves}); digit != 0; digit /= 2) {
        const Term is_clear = (count & count.like(digit)).apply(Op::equal, 0);
        const Term doubled = sum * (power + 1);
        const Term squared = power * power;
        sum = select(is_clear, doubled, doubled + squared);
        power = select(is_clear, squared, squared * ratio);
    }
    return sum;
}

/// The rules for one node. Each factor is built only if some slope needs it.
class Pointwise {
public:
    Pointwise(Differentiator& all, NodeId id)
        : all_(all), node_(all.node(id)), value_(all.term(id)) {}

    [[nodiscard]] Slopes slopes() const {
        const Term a = in(0);
        const Term b = in(node_.operands.size() - 1);
        switch (node_.op) {
            case Op::add: return each_slope(std::plus(), of(0), of(1));
            case Op::subtract: return each_slope(std::minus(), of(0), of(1));
            case Op::negate: return each_slope(std::negate(), of(0));
            case Op::canonical: return of(0);
            case Op::convert:
                return each_slope([&](const Slope& own) { return own.to(node_.type); }, of(0));
            case Op::multiply:
                return same(a, b) ? times(times(of(0), a), a.like(2))
                                  : by_both([&] { return b; }, [&] { return a; });
            case Op::divide: return of_quotient(b);
            case Op::exp: return kept_finite(times(of(0), value_));
            case Op::modulo:
                return by_both(
                    [&] { return a.like(1); },
                    [&] { return finite_or_zero(a.apply(Op::floor_divide, b)).apply(Op::negate); });
            case Op::abs: return times(of(0), select(a < 0, a.like(-1), a.like(1)));
            case Op::min: return chosen(a < b, 0, 1);
            case Op::max: return chosen(b < a, 0, 1);
            case Op::select: return chosen(a, 1, 2);
            case Op::lerp: return of_lerp();
            case Op::pow: return kept_finite(of_power(a, b));
            case Op::atan2: return of_angle(a, b);
            case Op::geometric_sum: return all_.of_new(series_by_doubling(a, b));
            default: return times(of(0), derivative(a));
        }
    }

private:
    [[nodiscard]] Term in(std::size_t operand) const { return all_.term(node_.operands[operand]); }
    [[nodiscard]] Slopes of(std::size_t operand) const { return all_.of(node_.operands[operand]); }

    static Slopes times(const Slopes& slopes, Term factor) {
        return each_slope([&](const Slope& own) { return own * factor; }, slopes);
    }

    /// From the partial derivatives by the first and the second operand.
    template <class First, class Second>
    [[nodiscard]] Slopes by_both(First first, Second second) const {
        const Slopes a = are_zero(of(0)) ? Slopes() : times(of(0), first());
        const Slopes b = are_zero(of(1)) ? Slopes() : times(of(1), second());
        return each_slope(std::plus(), a, b);
    }

    /// From `combine(a, b)` of two operands' slopes, which gives 0 for two zeros.
    template <class Combine>
    [[nodiscard]] Slopes combined(std::size_t first, std::size_t second, Combine combine) const {
        const auto rule = [&](const Slope& a, const Slope& b) {
            if (a.is_zero() && b.is_zero()) {
                return Slope();
            }
            const Term from = a.term(value_);
            return Slope(combine(from, b.term(value_)));
        };
        return each_slope(rule, of(first), of(second));
    }

    [[nodiscard]] Slopes chosen(Term condition, std::size_t first, std::size_t second) const {
        return combined(first, second, [&](Term a, Term b) { return select(condition, a, b); });
    }

    /// For the operations that make an infinity of ordinary numbers. A later one may tame it, as in
    /// 1 / (1 + exp(x)), and the chain rule would then multiply an infinite slope by 0.
    [[nodiscard]] Slopes kept_finite(const Slopes& slopes) const {
        return each_slope(
            [&](const Slope& own) {
                return own.is_zero() ? own : Slope(finite_or_zero(own.term(value_)));
            },
            slopes);
    }

    [[nodiscard]] Slopes of_quotient(Term divisor) const {
        const Slopes dividend =
            by_both([&] { return divisor.like(1); }, [&] { return value_.apply(Op::negate); });
        const Slopes slopes = times(dividend, 1 / divisor);
        return are_zero(of(1)) ? slopes : kept_finite(slopes);
    }

    [[nodiscard]] Slopes of_lerp() const {
        const Slopes ends = combined(0, 1, [&](Term a, Term b) { return lerp(a, b, in(2)); });
        // At either end, the other value need not be finite.
        return are_zero(of(2))
                   ? ends
                   : each_slope(std::plus(), ends, times(of(2), finite_or_zero(in(1) - in(0))));
    }

    [[nodiscard]] Slopes of_power(Term base, Term exponent) const {
        const auto by_base = [&] {
            const Term lower = exponent - 1;
            const Term is_steep = base.apply(Op::equal, 0) & (lower < 0);
            return select(is_steep, base.like(0), base.apply(Op::pow, lower)) * exponent;
        };
        return by_both(by_base, [&] { return value_ * nonzero_or_one(abs(base)).apply(Op::log); });
    }

    [[nodiscard]] Slopes of_angle(Term y, Term x) const {
        const Term x_squared = x * x;
        const Term inverse = 1 / nonzero_or_one(x_squared + y * y);
        return times(by_both([&] { return x; }, [&] { return y.apply(Op::negate); }), inverse);
    }

    /// Of a function of one number.
    [[nodiscard]] Term derivative(Term a) const {
        const auto over = [](f64 dividend, Term divisor) {
            return select(divisor.apply(Op::equal, 0), divisor.like(0), dividend / divisor);
        };
        switch (node_.op) {
            case Op::sqrt: return over(0.5, value_);
            case Op::ease: return a * (1 - a) * 6;

            case Op::log: return over(1, a);
            case Op::log2: return over(std::numbers::log2e, a);
            case Op::sin: return a.apply(Op::cos);
            case Op::cos: return a.apply(Op::sin).apply(Op::negate);
            case Op::tanh: return 1 - value_ * value_;
            default: throw InternalError(std::string(to_string(node_.op)) + " has no derivative");
        }
    }

    Differentiator& all_;
    Node node_;
    Term value_;
};

}  // namespace

std::span<const NodeId> followed_operands(const Node& node) {
    constexpr std::array stepped{Op::floor, Op::round, Op::floor_divide, Op::bitcast};
    if (!is_float(node.type) || std::ranges::count(stepped, node.op) != 0) {
        return {};
    }
    return node.operands;
}

Slopes pointwise_slopes(Differentiator& all, NodeId id) {
    const auto is_level = [&](NodeId operand) { return are_zero(all.of(operand)); };
    return std::ranges::all_of(followed_operands(all.builder().graph()[id]), is_level)
               ? Slopes()
               : Pointwise(all, id).slopes();
}

}  // namespace noisec::derivatives
