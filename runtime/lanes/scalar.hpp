#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// One lane of plain C++ arithmetic: the definition of every primitive.
struct Scalar : Eager<Scalar> {
    template <class T>
    using Raw = T;

    static constexpr std::size_t width = 1;

    template <class T>
    static T constant(T value) {
        return value;
    }

    template <Primitive P, class Result, class T>
    static Result apply(T a) {
        using enum Primitive;
        if constexpr (P == negate && Integer<T>) {
            return static_cast<T>(0U - static_cast<u32>(a));
        } else if constexpr (P == negate) {
            return -a;
        } else if constexpr (P == abs) {
            return std::fabs(a);
        } else if constexpr (P == floor) {
            return std::floor(a);
        } else if constexpr (P == sqrt) {
            return std::sqrt(a);
        } else if constexpr (P == convert) {
            return static_cast<Result>(a);
        } else if constexpr (P == bitcast) {
            return std::bit_cast<Result>(a);
        } else {
            static_assert(P == high_word || P == low_word);
            return static_cast<u32>(std::bit_cast<std::uint64_t>(a) >> (P == high_word ? 32 : 0));
        }
    }

    template <Primitive P, class Result, class T>
    static Result apply(T a, T b) {
        using enum Primitive;
        // Signed overflow is undefined in C++, so integers wrap as u32.
        using Wrapping = std::conditional_t<Integer<T>, u32, T>;
        if constexpr (P == add) {
            return static_cast<T>(static_cast<Wrapping>(a) + static_cast<Wrapping>(b));
        } else if constexpr (P == subtract) {
            return static_cast<T>(static_cast<Wrapping>(a) - static_cast<Wrapping>(b));
        } else if constexpr (P == multiply) {
            return static_cast<T>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b));
        } else if constexpr (P == divide) {
            return a / b;
        } else if constexpr (P == min) {
            return a < b ? a : b;
        } else if constexpr (P == max) {
            return a > b ? a : b;
        } else if constexpr (P == bit_and) {
            return a & b;
        } else if constexpr (P == bit_or) {
            return a | b;
        } else if constexpr (P == bit_xor) {
            return a ^ b;
        } else if constexpr (P == shift_left || P == shift_right) {
            return shift<P, T>(a, static_cast<int>(b));
        } else if constexpr (P == less) {
            return a < b;
        } else if constexpr (P == less_equal) {
            return a <= b;
        } else if constexpr (P == equal) {
            return a == b;
        } else {
            static_assert(P == from_words);
            return std::bit_cast<f64>(std::uint64_t{a} << 32 | b);
        }
    }

    template <Primitive P, class Result, class T>
    static Result apply(bool condition, T chosen, T other) {
        static_assert(P == Primitive::select);
        return condition ? chosen : other;
    }

    template <Primitive P, class T>
    static T shift(T value, int count) {
        return P == Primitive::shift_left ? value << count : value >> count;
    }

    template <std::size_t Size>
    static f32 lookup(const std::array<f32, Size>& table, u32 index) {
        return table[index];
    }

    /// The longest table that `lookup` reads in one step.
    static constexpr std::size_t lookup_width() { return SIZE_MAX; }

    static bool any(bool condition) { return condition; }

    template <class T>
    static T load(const std::byte* memory) {
        std::conditional_t<std::is_same_v<T, bool>, u32, T> value{};
        std::memcpy(&value, memory, sizeof value);
        return static_cast<T>(value);
    }

    template <class T>
    static void store(std::byte* memory, T value) {
        const std::conditional_t<std::is_same_v<T, bool>, u32, T> stored = value;
        std::memcpy(memory, &stored, sizeof stored);
    }
};

}  // namespace noisec::lanes
