#pragma once

#include <optional>
#include <vector>

#include "runtime/graph/builder.hpp"

namespace noisec::terms {

/// A node of the graph being built, with operators, so that code reads as its formulas.
/// Operands must have one type; a plain number takes that of the other operand.
class Term {
public:
    Term() = default;
    Term(GraphBuilder& builder, NodeId id) : builder_(&builder), id_(id) {}

    [[nodiscard]] NodeId id() const { return id_; }
    [[nodiscard]] Type type() const { return builder_->graph()[id_].type; }
    [[nodiscard]] std::optional<f64> constant() const { return builder_->graph().constant(id_); }
    [[nodiscard]] Dependence dependence() const { return builder_->graph().dependence[id_]; }
    [[nodiscard]] bool varies() const { return dependence().position; }

    [[nodiscard]] Term to(Type type) const { return {*builder_, builder_->convert(type, id_)}; }
    /// A constant of this term's type.
    [[nodiscard]] Term like(f64 value) const {
        return {*builder_, builder_->number(type(), value)};
    }

    template <class... Rest>
    [[nodiscard]] Term apply(Op op, Rest... rest) const {
        return {*builder_, builder_->apply(op, {id_, operand(rest).id_...})};
    }

    /// `value`, whose derivatives are taken to be those of `twin`.
    friend Term with_slopes_of(Term value, Term twin) {
        return {*value.builder_,
                value.builder_->add({Op::twin, value.type(), 0, {value.id_, twin.id_}})};
    }

    friend bool same(Term a, Term b) { return a.id_ == b.id_; }

private:
    static Term operand(Term term) { return term; }
    [[nodiscard]] Term operand(f64 value) const { return like(value); }

    GraphBuilder* builder_ = nullptr;
    NodeId id_ = 0;
};

template <class T>
concept TermOperand = std::same_as<T, Term> || std::is_arithmetic_v<T>;

Term operator+(Term a, TermOperand auto b) {
    return a.apply(Op::add, b);
}
Term operator-(Term a, TermOperand auto b) {
    return a.apply(Op::subtract, b);
}
Term operator*(Term a, TermOperand auto b) {
    return a.apply(Op::multiply, b);
}
Term operator/(Term a, TermOperand auto b) {
    return a.apply(Op::divide, b);
}
Term operator<(Term a, TermOperand auto b) {
    return a.apply(Op::less, b);
}
Term min(Term a, TermOperand auto b) {
    return a.apply(Op::min, b);
}
Term max(Term a, TermOperand auto b) {
    return a.apply(Op::max, b);
}
inline Term operator-(Term a) {
    return a.apply(Op::negate);
}
inline Term operator-(f64 a, Term b) {
    return b.like(a) - b;
}
inline Term operator+(f64 a, Term b) {
    return b.like(a) + b;
}

inline Term operator/(f64 a, Term b) {
    return b.like(a) / b;
}
inline Term operator>(Term a, f64 b) {
    return a.like(b) < a;
}
inline Term operator&(Term a, Term b) {
    return a.apply(Op::bit_and, b);
}
inline Term operator|(Term a, Term b) {
    return a.apply(Op::bit_or, b);
}
inline Term operator!(Term a) {
    return a.apply(Op::bit_xor, 1);
}
inline Term abs(Term a) {
    return a.apply(Op::abs);
}
inline Term floor(Term a) {
    return a.apply(Op::floor);
}
inline Term sqrt(Term a) {
    return a.apply(Op::sqrt);
}

inline Term to_f32(Term a) {
    return a.to(Type::f32);
}

inline Term select(Term condition, Term chosen, Term other) {
    return condition.apply(Op::select, chosen, other);
}
inline Term lerp(Term a, Term b, Term t) {
    return a.apply(Op::lerp, b, t);
}
/// NaN gives `low`.
Term clamp(Term value, TermOperand auto low, TermOperand auto high) {
    return min(max(value, low), high);
}

}  // namespace noisec::terms

namespace noisec {
using terms::Term;
}  // namespace noisec
