#include "runtime/ranges/windows.hpp"

namespace noisec {
namespace {

constexpr f64 nowhere = std::numeric_limits<f64>::quiet_NaN();
/// Beyond any value of a real world, and yet with room for arithmetic in an f32.
constexpr f64 far = 0x1p100;

/// Several roundings of a value of that size, and never 0.
Term margin(Term size) {
    return size * (size.type() == Type::f32 ? 0x1p-20 : 0x1p-40) + 0x1p-100;
}

/// Finds the low or the high end of an operand's window.
class End {
public:
    End(GraphBuilder& builder, bool is_low, Type type, const Window& own, const Envelope& other)
        : is_low_(is_low),
          none_(builder, builder.number(type, nowhere)),
          same_(is_low ? own.low : own.high),
          opposite_(is_low ? own.high : own.low),
          other_near_(builder, is_low ? other.low : other.high),
          other_far_(builder, is_low ? other.high : other.low),
          other_holds_(builder, other.holds) {}

    [[nodiscard]] Term of(Op op, std::size_t operand) const {
        switch (op) {
            case Op::less:
            case Op::less_equal: return select(other_holds_, past(other_near_), none_);
            case Op::min:
            case Op::max: return (op == Op::max) == is_low_ ? where_beaten() : where_winning();
            case Op::negate: return -opposite_;
            case Op::abs: return is_low_ ? -opposite_ : same_;
            case Op::convert: return converted();
            case Op::add: return added(same_, other_far_);
            // A difference has the bits of a sum with the negation.
            case Op::subtract:
                return operand == 0 ? added(same_, -other_near_) : added(-opposite_, -other_near_);
            case Op::multiply:
            case Op::divide: return scaled(op);
            default: return same_;
        }
    }

private:
    [[nodiscard]] Term past(Term value, Term size) const {
        return is_low_ ? value - margin(size) : value + margin(size);
    }

    [[nodiscard]] Term past(Term value) const { return past(value, abs(value)); }

    [[nodiscard]] Term is_beyond(Term value, Term end) const {
        return is_low_ ? value.apply(Op::less_equal, end) : end.apply(Op::less_equal, value);
    }

    /// The side on which a `min` or a `max` takes its other operand.
    [[nodiscard]] Term where_beaten() const {
        const Term beaten = past(other_near_);
        return select(other_holds_, is_low_ ? max(same_, beaten) : min(same_, beaten), same_);
    }

    /// If the other operand alone keeps the result past this end, hardly any value matters.
    [[nodiscard]] Term where_winning() const {
        return is_none(same_) ? none_
                              : select(other_holds_ & is_beyond(other_far_, same_),
                                       none_.like(is_low_ ? far : -far), same_);
    }

    // The next three guess an end by undoing the operation, and then try the guess in the operation
    // itself. Rounding keeps order, so if the guess lands past the result's end, all beyond it do.

    [[nodiscard]] Term converted() const {
        if (is_none(same_)) {
            return none_;
        }
        const Term guess = past(same_.to(none_.type()));
        return select(is_beyond(guess.to(same_.type()), same_), guess, none_);
    }

    [[nodiscard]] Term added(Term end, Term worst) const {
        if (is_none(end)) {
            return none_;
        }
        const Term guess = past(end - worst, abs(end) + abs(worst));
        return select(other_holds_ & is_beyond(guess + worst, end), guess, none_);
    }

    /// A negative factor is a positive one and a negation, with the same bits.
    [[nodiscard]] Term scaled(Op op) const {
        const Term is_negative = other_near_ < 0;
        const Term end = select(is_negative, -opposite_, same_);
        if (is_none(end)) {
            return none_;
        }
        const std::array factors{select(is_negative, -other_near_, other_near_),
                                 select(is_negative, -other_far_, other_far_)};
        const Op inverse = op == Op::multiply ? Op::divide : Op::multiply;
        Term guess = end.apply(inverse, factors[0]);
        if (!same(factors[0], factors[1])) {
            guess = guess.apply(is_low_ ? Op::min : Op::max, end.apply(inverse, factors[1]));
        }
        guess = past(guess);
        Term is_sure = other_holds_;
        for (const Term factor : factors) {
            const Term is_positive = factor > 0;
            is_sure = is_sure & (is_positive & is_beyond(guess.apply(op, factor), end));
        }
        return select(is_sure, guess, none_);
    }

    bool is_low_;
    Term none_;
    /// The ends of the node's window, and of the other operand's bounds.
    Term same_;
    Term opposite_;
    Term other_near_;
    Term other_far_;
    Term other_holds_;
};

}  // namespace

Window Window::open(GraphBuilder& builder, Type type) {
    const Term none(builder, builder.number(type, nowhere));
    return {none, none};
}

bool passes_window(const Graph& graph, const Node& node, std::size_t operand) {
    if (!is_float(graph[node.operands[operand]].type)) {
        return false;
    }
    return follows_envelopes(graph, node) || is_comparison(node.op) || node.op == Op::abs ||
           node.op == Op::select || (node.op == Op::divide && operand == 0);
}

Window operand_window(GraphBuilder& builder, Op op, std::size_t operand, Type type,
                      const Window& own, const Envelope& other) {
    return {End(builder, true, type, own, other).of(op, operand),
            End(builder, false, type, own, other).of(op, operand)};
}

}  // namespace noisec
