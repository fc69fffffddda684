#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <xsimd/xsimd.hpp>

#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// One xsimd batch of 32-bit lanes, for the instruction set Arch. An f64 takes two batches.
///
/// xsimd's `min`, `!=`, `floor` and conversions differ by CPU, so each primitive here is built only
/// from parts that do not. Where xsimd has no such part, the compiler's own vectors fill in.
/// On NEON, its f32 `/` and `sqrt` are only estimates.
/// Include this only in a file that is compiled for Arch.
template <class Arch>
struct Simd : Eager<Simd<Arch>> {
    template <class T>
    using Batch = xsimd::batch<T, Arch>;
    using Bools = xsimd::batch_bool<i32, Arch>;
    struct Doubles {
        Batch<f64> low;
        Batch<f64> high;
    };
    template <class T>
    using Raw = std::conditional_t<std::is_same_v<T, bool>, Bools,
                                   std::conditional_t<std::is_same_v<T, f64>, Doubles, Batch<T>>>;

    static constexpr std::size_t width = Batch<f32>::size;

    template <class T>
    static Raw<T> constant(T value) {
        if constexpr (std::is_same_v<T, bool>) {
            return Batch<i32>(value ? 0 : 1) == Batch<i32>(0);
        } else if constexpr (std::is_same_v<T, f64>) {
            return {Batch<f64>(value), Batch<f64>(value)};
        } else {
            return Batch<T>(value);
        }
    }

    template <Primitive P, class Result, class T>
    static Raw<Result> apply(Raw<T> a) {
        using enum Primitive;
        if constexpr (P == convert) {
            return converted<Result, T>(a);
        } else if constexpr (P == bitcast) {
            return recast<Batch<Result>>(a);
        } else if constexpr (P == high_word || P == low_word) {
            return words < P == high_word ? 1 : 0 > (a.low, a.high);
        } else if constexpr (std::is_same_v<T, f64>) {
            return {unary<P>(a.low), unary<P>(a.high)};
        } else {
            return unary<P>(a);
        }
    }

    template <Primitive P, class Result, class T>
    static Raw<Result> apply(Raw<T> a, Raw<T> b) {
        if constexpr (P == Primitive::from_words) {
            return interleave(b, a, std::make_index_sequence<width>());
        } else if constexpr (std::is_same_v<T, bool>) {
            return logic<P>(a, b);
        } else if constexpr (std::is_same_v<T, f64> && std::is_same_v<Result, bool>) {
            return narrow(compare<P>(a.low, b.low), compare<P>(a.high, b.high));
        } else if constexpr (std::is_same_v<Result, bool>) {
            return recast<Bools>(compare<P>(a, b));
        } else if constexpr (std::is_same_v<T, f64>) {
            return {binary<P>(a.low, b.low), binary<P>(a.high, b.high)};
        } else {
            return binary<P>(a, b);
        }
    }

    template <Primitive P, class Result, class T>
    static Raw<Result> apply(Bools condition, Raw<T> chosen, Raw<T> other) {
        if constexpr (std::is_same_v<T, f64>) {
            return {xsimd::select(widen<0>(condition), chosen.low, other.low),
                    xsimd::select(widen<1>(condition), chosen.high, other.high)};
        } else {
            return xsimd::select(recast<xsimd::batch_bool<T, Arch>>(condition), chosen, other);
        }
    }

    template <Primitive P, class T>
    static Batch<T> shift(Batch<T> value, int count) {
        if constexpr (P == Primitive::shift_left) {
            return from_native<T>(native<u32>(value) << count);
        } else {
            return from_native<T>(native<T>(value) >> count);
        }
    }

    template <std::size_t Size>
    static Batch<f32> lookup(const std::array<f32, Size>& table, Batch<u32> index) {
#if defined(__AVX512F__)
        static_assert(Size <= width);
        return _mm512_maskz_permutexvar_ps(0xffff, index,
                                           _mm512_maskz_loadu_ps((1U << Size) - 1, table.data()));
#else
#if defined(__AVX2__)
        if constexpr (Size == width) {
            return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table.data()), index);
        }
#endif
        const auto indices = native<u32>(index);
        Native<f32> values{};
        for (std::size_t lane = 0; lane < width; ++lane) {
            values[lane] = table[indices[lane]];
        }
        return from_native<f32>(values);
#endif
    }

    static constexpr std::size_t lookup_width() { return width == 8 ? 8 : 16; }

    static bool any(Bools condition) { return xsimd::any(condition); }

    /// From memory that is aligned to a vector.
    template <class T>
    static Raw<T> load(const std::byte* memory) {
        if constexpr (std::is_same_v<T, bool>) {
            return load<i32>(memory) == Batch<i32>(1);
        } else if constexpr (std::is_same_v<T, f64>) {
            const auto* doubles = reinterpret_cast<const f64*>(memory);
            return {Batch<f64>::load_aligned(doubles),
                    Batch<f64>::load_aligned(doubles + width / 2)};
        } else {
            return Batch<T>::load_aligned(reinterpret_cast<const T*>(memory));
        }
    }

    template <class T>
    static void store(std::byte* memory, Raw<T> value) {
        if constexpr (std::is_same_v<T, bool>) {
            store<i32>(memory, xsimd::select(value, Batch<i32>(1), Batch<i32>(0)));
        } else if constexpr (std::is_same_v<T, f64>) {
            value.low.store_aligned(reinterpret_cast<f64*>(memory));
            value.high.store_aligned(reinterpret_cast<f64*>(memory) + width / 2);
        } else {
            value.store_aligned(reinterpret_cast<T*>(memory));
        }
    }

private:
    using WideBools = xsimd::batch_bool<f64, Arch>;
#if defined(__wasm_simd128__)
    static constexpr bool has_floor = true;
#else
    static constexpr bool has_floor = width >= 8;
#endif
    static constexpr bool has_mask_registers = sizeof(Bools) < sizeof(Batch<i32>);

    template <class T, std::size_t Count>
    struct NativeOf {
        // NOLINTNEXTLINE(modernize-use-using): gcc drops the attribute from an alias.
        typedef T type __attribute__((vector_size(Count * sizeof(T))));
    };
    template <class T, std::size_t Count = Batch<T>::size>
    using Native = typename NativeOf<T, Count>::type;

    template <class To, class From>
    static To recast(From from) {
        return To(std::bit_cast<typename To::register_type>(from.data));
    }
    template <class T, class From>
    static Native<T> native(From from) {
        return std::bit_cast<Native<T>>(from.data);
    }
    template <class T, class From>
    static Batch<T> from_native(From from) {
        return Batch<T>(std::bit_cast<typename Batch<T>::register_type>(from));
    }

    template <Primitive P, class T>
    static Batch<T> unary(Batch<T> a) {
        if constexpr (P == Primitive::negate && Integer<T>) {
            return binary<Primitive::subtract>(Batch<T>(0), a);
        } else if constexpr (P == Primitive::negate) {
            return a ^ Batch<T>(T{-0.0});
        } else if constexpr (P == Primitive::abs) {
            return xsimd::abs(a);
        } else if constexpr (P == Primitive::sqrt) {
#if defined(__aarch64__)
            if constexpr (std::is_same_v<T, f32>) {
                return vsqrtq_f32(a);
            }
#endif
            return xsimd::sqrt(a);
        } else if constexpr (has_floor) {
            return xsimd::floor(a);
        } else {
            // SSE2 cannot round, and xsimd's stand-in loses the sign of a zero.
            const Batch<T> all_whole(std::is_same_v<T, f64> ? T{0x1p52} : T{0x1p23});
            const Batch<T> size = xsimd::abs(a);
            const Batch<T> nearest = ((size + all_whole) - all_whole) | (a ^ size);
            return xsimd::select(size < all_whole,
                                 xsimd::select(a < nearest, nearest - T{1}, nearest), a);
        }
    }

    template <Primitive P, class T>
    static Batch<T> binary(Batch<T> a, Batch<T> b) {
        using enum Primitive;
        if constexpr (P == min) {
            return from_native<T>(native<T>(a) < native<T>(b) ? native<T>(a) : native<T>(b));
        } else if constexpr (P == max) {
            return from_native<T>(native<T>(a) > native<T>(b) ? native<T>(a) : native<T>(b));
        } else if constexpr (P == shift_right) {
            return from_native<T>(native<T>(a) >> native<T>(b));
        } else if constexpr (std::is_same_v<T, i32>) {
            return recast<Batch<T>>(binary<P>(recast<Batch<u32>>(a), recast<Batch<u32>>(b)));
        } else if constexpr (P == shift_left) {
            return from_native<T>(native<T>(a) << native<T>(b));
        } else if constexpr (P == multiply && Integer<T>) {
            return from_native<T>(native<T>(a) * native<T>(b));
        } else if constexpr (P == multiply) {
            return a * b;
        } else if constexpr (P == add) {
            return a + b;
        } else if constexpr (P == subtract) {
            return a - b;
        } else if constexpr (P == divide) {
            return from_native<T>(native<T>(a) / native<T>(b));
        } else {
            return logic<P>(a, b);
        }
    }

    template <Primitive P, class Operand>
    static Operand logic(Operand a, Operand b) {
        if constexpr (P == Primitive::bit_and) {
            return a & b;
        } else if constexpr (P == Primitive::bit_or) {
            return a | b;
        } else if constexpr (std::is_same_v<Operand, Bools>) {
            return Bools(static_cast<typename Bools::register_type>(a.data ^ b.data));
        } else {
            static_assert(P == Primitive::bit_xor);
            return a ^ b;
        }
    }

    template <Primitive P, class T>
    static auto compare(Batch<T> a, Batch<T> b) {
        if constexpr (std::is_same_v<T, u32>) {
            const Batch<u32> bias(P == Primitive::equal ? 0 : 1U << 31);
            return compare<P>(recast<Batch<i32>>(a ^ bias), recast<Batch<i32>>(b ^ bias));
        } else if constexpr (P == Primitive::less) {
            return a < b;
        } else if constexpr (P == Primitive::less_equal) {
            return a <= b;
        } else {
            return a == b;
        }
    }

    template <class To, class From>
    static Raw<To> converted(Raw<From> value) {
        if constexpr (std::is_same_v<From, f64>) {
            using Half = Native<To, width / 2>;
            return join<To>(__builtin_convertvector(native<f64>(value.low), Half),
                            __builtin_convertvector(native<f64>(value.high), Half),
                            std::make_index_sequence<width>());
        } else if constexpr (std::is_same_v<To, f64>) {
            return widened(native<From>(value), std::make_index_sequence<width / 2>());
        } else {
            return from_native<To>(__builtin_convertvector(native<From>(value), Native<To>));
        }
    }

    template <class T, class Half, std::size_t... Lane>
    static Batch<T> join(Half low, Half high, std::index_sequence<Lane...> /*lanes*/) {
        return from_native<T>(__builtin_shufflevector(low, high, Lane...));
    }

    template <class Vector, std::size_t... Lane>
    static Doubles widened(Vector value, std::index_sequence<Lane...> /*lanes*/) {
        const auto low = __builtin_shufflevector(value, value, Lane...);
        const auto high = __builtin_shufflevector(value, value, (width / 2 + Lane)...);
        return {from_native<f64>(__builtin_convertvector(low, Native<f64>)),
                from_native<f64>(__builtin_convertvector(high, Native<f64>))};
    }

    /// Word 0 or 1 of each 64-bit lane.
    template <std::size_t Word, class Wide>
    static Batch<u32> words(Wide low, Wide high) {
#if defined(__AVX2__) && !defined(__AVX512F__)
        // gcc would cross the halves twice, which is slow on Zen.
        const __m256 mixed =
            _mm256_shuffle_ps(native<f32>(low), native<f32>(high), Word == 0 ? 0x88 : 0xdd);
        return _mm256_permute4x64_epi64(_mm256_castps_si256(mixed), 0xd8);
#else
        return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
            return from_native<u32>(
                __builtin_shufflevector(native<u32>(low), native<u32>(high), (2 * Lane + Word)...));
        }(std::make_index_sequence<width>());
#endif
    }

    template <class Narrow, std::size_t... Lane>
    static Doubles interleave(Narrow even, Narrow odd, std::index_sequence<Lane...> /*lanes*/) {
        const auto a = native<u32>(even);
        const auto b = native<u32>(odd);
        return {from_native<f64>(__builtin_shufflevector(a, b, (Lane / 2 + Lane % 2 * width)...)),
                from_native<f64>(
                    __builtin_shufflevector(a, b, ((width + Lane) / 2 + Lane % 2 * width)...))};
    }

    static Bools narrow(WideBools low, WideBools high) {
        if constexpr (has_mask_registers) {
            return Bools(static_cast<std::uint16_t>(low.data | high.data << 8));
        } else {
            return recast<Bools>(words<0>(low, high));
        }
    }

    template <int Half>
    static WideBools widen(Bools condition) {
        if constexpr (has_mask_registers) {
            return WideBools(static_cast<std::uint8_t>(condition.data >> (8 * Half)));
        } else {
            const Doubles both =
                interleave(condition, condition, std::make_index_sequence<width>());
            return recast<WideBools>(Half == 0 ? both.low : both.high);
        }
    }
};

}  // namespace noisec::lanes
