#pragma once

#include <tuple>
#include <type_traits>

#include "runtime/graph/op.hpp"
#include "runtime/kernels/hash.hpp"
#include "runtime/math/arithmetic.hpp"
#include "runtime/math/elementary.hpp"
#include "runtime/math/octaves.hpp"

/// The one definition of each pointwise operation, for the constant folder, the interpreters and
/// the tracer alike.
namespace noisec::lanes {

/// The element types of an operation's operands, from the lambda that defines it.
template <class Operation>
struct Signature : Signature<decltype(&Operation::operator())> {};

template <class Operation, class L, class ResultType, class... Types>
struct Signature<Value<L, ResultType> (Operation::*)(Value<L, Types>...) const> {
    using Result = ResultType;
    static constexpr std::size_t arity = sizeof...(Types);

    /// Calls the operation with `operand(T{}, index)` for each operand, in order.
    template <class Operand>
    static Value<L, Result> call(Operand operand) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return std::apply(Operation(), std::tuple{operand(Types{}, Index)...});
        }(std::index_sequence_for<Types...>());
    }
};

template <class L, Float T, class Visit>
bool with_float_operation(Op op, Visit& visit) {
    using V = Value<L, T>;
    switch (op) {
        case Op::divide: return visit([](V a, V b) { return a / b; });
        case Op::floor: return visit([](V a) { return floor(a); });
        case Op::round: return visit([](V a) { return round(a); });
        case Op::sqrt: return visit([](V a) { return sqrt(a); });
        case Op::lerp: return visit([](V a, V b, V t) { return lerp(a, b, t); });
        case Op::ease: return visit([](V t) { return t * t * (T{3} - t * T{2}); });
        case Op::exp: return visit([](V a) { return exp(a); });
        case Op::log: return visit([](V a) { return log(a); });
        case Op::pow: return visit([](V a, V b) { return pow(a, b); });
        case Op::sin: return visit([](V a) { return sin(a); });
        case Op::cos: return visit([](V a) { return cos(a); });
        case Op::atan2: return visit([](V y, V x) { return atan2(y, x); });
        default: return false;
    }
}

template <class L, class T, class Visit>
bool with_bit_operation(Op op, Visit& visit) {
    using V = Value<L, T>;
    switch (op) {
        case Op::bit_and: return visit([](V a, V b) { return a & b; });
        case Op::bit_or: return visit([](V a, V b) { return a | b; });
        case Op::bit_xor: return visit([](V a, V b) { return a ^ b; });
        default: break;
    }
    if constexpr (Integer<T>) {
        if (op == Op::shift_left) {
            return visit([](V a, V count) { return a << (count & T{31}); });
        }
        if (op == Op::shift_right) {
            return visit([](V a, V count) { return a >> (count & T{31}); });
        }
    }
    return false;
}

template <class L, class T, class Visit>
bool with_number_operation(Op op, Visit& visit) {
    using V = Value<L, T>;
    switch (op) {
        case Op::add: return visit([](V a, V b) { return a + b; });
        case Op::subtract: return visit([](V a, V b) { return a - b; });
        case Op::multiply: return visit([](V a, V b) { return a * b; });
        case Op::floor_divide: return visit([](V a, V b) { return floor_divide(a, b); });
        case Op::modulo: return visit([](V a, V b) { return modulo(a, b); });
        case Op::negate: return visit([](V a) { return -a; });
        case Op::abs: return visit([](V a) { return magnitude(a); });
        case Op::min: return visit([](V a, V b) { return min(a, b); });
        case Op::max: return visit([](V a, V b) { return max(a, b); });
        case Op::less: return visit([](V a, V b) { return a < b; });
        case Op::less_equal: return visit([](V a, V b) { return a <= b; });
        case Op::equal: return visit([](V a, V b) { return a == b; });
        default: break;
    }
    if constexpr (Float<T>) {
        return with_float_operation<L, T>(op, visit);
    } else {
        return with_bit_operation<L, T>(op, visit);
    }
}

/// The operations that have one signature, or that change the type.
template <class L, class Visit>
bool with_special_operation(Op op, Type result, Type first, Visit& visit) {
    switch (op) {
        case Op::select:
            return with_type(result, [&]<class T>(T) {
                return visit(
                    [](Mask<L> c, Value<L, T> a, Value<L, T> b) { return select(c, a, b); });
            });
        case Op::convert:
            return with_type(result, [&]<class To>(To) {
                return with_type(first, [&]<class From>(From) {
                    return visit([](Value<L, From> a) { return cast<To>(a); });
                });
            });
        case Op::bitcast:
            return first == Type::f32 ? visit([](F32<L> a) { return bitcast<u32>(canonical(a)); })
                                      : visit([](U32<L> a) { return bitcast<f32>(a); });
        case Op::canonical: return visit([](F32<L> a) { return canonical(a); });
        case Op::lattice: return visit([](F64<L> a) { return lattice_cell(a); });
        case Op::stir: return visit([](U32<L> a, U32<L> b, U32<L> c) { return stir(a, b, c); });
        case Op::geometric_sum:
            return visit([](F32<L> ratio, I32<L> count) { return geometric_sum(ratio, count); });
        case Op::kept_octaves:
            return visit([](F64<L> fineness, F64<L> lacunarity, I32<L> count) {
                return kept_octaves(fineness, lacunarity, count);
            });
        default: return false;
    }
}

/// Calls `visit(operation)` with the lambda that defines `op`, given the types of its result and
/// of its first operand. Returns false if there is no such operation.
template <class L, class Visit>
bool with_operation(Op op, Type result, Type first, Visit visit) {
    const auto found = [&](auto operation) {
        visit(operation);
        return true;
    };
    return with_special_operation<L>(op, result, first, found) || with_type(first, [&]<class T>(T) {
               if constexpr (std::is_same_v<T, bool>) {
                   return with_bit_operation<L, T>(op, found);
               } else {
                   return with_number_operation<L, T>(op, found);
               }
           });
}

}  // namespace noisec::lanes
