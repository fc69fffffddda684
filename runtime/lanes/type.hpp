#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

// Before the aliases below, or gcc takes its enumerators to shadow them.
#include "noisec/value_type.hpp"

namespace noisec {

/// The type of a value in either IR.
enum class Type : std::uint8_t { boolean, i32, u32, f32, f64 };

using i32 = std::int32_t;
using u32 = std::uint32_t;
using f32 = float;
using f64 = double;

template <class T>
constexpr Type type_of = std::is_same_v<T, bool>  ? Type::boolean
                         : std::is_same_v<T, i32> ? Type::i32
                         : std::is_same_v<T, u32> ? Type::u32
                         : std::is_same_v<T, f32> ? Type::f32
                                                  : Type::f64;

template <class T>
concept Float = std::is_floating_point_v<T>;
template <class T>
concept Integer = std::is_same_v<T, i32> || std::is_same_v<T, u32>;

constexpr bool is_float(Type type) {
    return type == Type::f32 || type == Type::f64;
}

constexpr bool is_integer(Type type) {
    return type == Type::i32 || type == Type::u32;
}

/// Bytes in memory, where a bool is a u32 that is zero or not.
constexpr std::size_t size_of(Type type) {
    return type == Type::f64 ? 8 : 4;
}

constexpr std::string_view to_string(Type type) {
    switch (type) {
        case Type::boolean: return "bool";
        case Type::i32: return "i32";
        case Type::u32: return "u32";
        case Type::f32: return "f32";
        case Type::f64: break;
    }
    return "f64";
}

/// Calls `visit(T{})` with the C++ type that `type` names.
template <class Visit>
constexpr decltype(auto) with_type(Type type, Visit visit) {
    switch (type) {
        case Type::boolean: return visit(bool{});
        case Type::i32: return visit(i32{});
        case Type::u32: return visit(u32{});
        case Type::f32: return visit(f32{});
        case Type::f64: break;
    }
    return visit(f64{});
}

/// A value of any Type, in the low bits.
using Bits = std::uint64_t;

template <class T>
constexpr Bits to_bits(T value) {
    if constexpr (std::is_same_v<T, f64>) {
        return std::bit_cast<Bits>(value);
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? 1 : 0;
    } else {
        return std::bit_cast<u32>(value);
    }
}

template <class T>
constexpr T from_bits(Bits bits) {
    if constexpr (std::is_same_v<T, f64>) {
        return std::bit_cast<f64>(bits);
    } else if constexpr (std::is_same_v<T, bool>) {
        return bits != 0;
    } else {
        return std::bit_cast<T>(static_cast<u32>(bits));
    }
}

/// Exact, since an f64 holds every value of every Type.
constexpr f64 to_f64(Type type, Bits bits) {
    return with_type(type, [bits]<class T>(T) { return static_cast<f64>(from_bits<T>(bits)); });
}

}  // namespace noisec
