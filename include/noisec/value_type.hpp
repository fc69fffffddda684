#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "noisec/visibility.h"

namespace noisec {

/// The type of the numbers in a host's memory.
enum class ValueType { f32, f64, u8, u16, i32, u32 };

/// The name that scripts use, such as "u8".
[[nodiscard]] NOISEC_API std::string_view to_string(ValueType type);

/// The bytes that one value takes.
[[nodiscard]] constexpr std::size_t size_of(ValueType type) {
    return type == ValueType::u8 ? 1 : type == ValueType::u16 ? 2 : type == ValueType::f64 ? 8 : 4;
}

template <class T>
concept HostValue = std::same_as<T, float> || std::same_as<T, double> ||
                    std::same_as<T, std::uint8_t> || std::same_as<T, std::uint16_t> ||
                    std::same_as<T, std::int32_t> || std::same_as<T, std::uint32_t>;

template <HostValue T>
inline constexpr ValueType value_type_of = std::same_as<T, float>           ? ValueType::f32
                                           : std::same_as<T, double>        ? ValueType::f64
                                           : std::same_as<T, std::uint8_t>  ? ValueType::u8
                                           : std::same_as<T, std::uint16_t> ? ValueType::u16
                                           : std::same_as<T, std::int32_t>  ? ValueType::i32
                                                                            : ValueType::u32;

}  // namespace noisec
