#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// Numbers as people type them, read the same way under any locale. Each function throws a
// UsageError whose message starts with `where`.

namespace noisec::inline tools {

/// Whether it is written as a number, finite or not. This one does not throw.
[[nodiscard]] bool is_number(std::string_view text);

[[nodiscard]] double parse_finite(std::string_view where, std::string_view text);
[[nodiscard]] double parse_positive(std::string_view where, std::string_view text);
[[nodiscard]] std::int64_t parse_integer(std::string_view where, std::string_view text);

/// Any signed or unsigned 64-bit value, in decimal or after `0x`. A negative one wraps.
[[nodiscard]] std::uint64_t parse_seed(std::string_view where, std::string_view text);

/// Numbers between commas.
[[nodiscard]] std::vector<double> parse_finite_list(std::string_view where, std::string_view text);
[[nodiscard]] std::vector<std::int64_t> parse_integer_list(std::string_view where,
                                                           std::string_view text, char separator);

/// `text` without the blanks around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The trimmed pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace noisec::inline tools
