#include "tools/cli/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include <fmt/core.h>

#include "tools/cli/usage_error.hpp"

namespace noisec::cli {
namespace {

[[noreturn]] void refuse(std::string_view where, std::string_view text, std::string_view why) {
    if (text.empty()) {
        throw UsageError(fmt::format("{}: a number is missing", where));
    }
    throw UsageError(fmt::format("{}: '{:.60}' {}", where, text, why));
}

std::string_view without_plus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

/// Like std::from_chars, but text that is left over is an error.
template <class Number, class... Base>
std::errc read_all(std::string_view text, Number& value, Base... base) {
    const char* const last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value, base...);
    return end == last ? error : std::errc::invalid_argument;
}

void check_integer(std::string_view where, std::string_view text, std::errc error) {
    if (error == std::errc::result_out_of_range) {
        refuse(where, text, "does not fit in 64 bits");
    }
    if (error != std::errc{}) {
        refuse(where, text, "is not a whole number");
    }
}

}  // namespace

double parse_finite(std::string_view where, std::string_view text) {
    double value = 0;
    const std::errc error = read_all(without_plus(text), value);
    if (error == std::errc::result_out_of_range) {
        refuse(where, text, "is beyond the range of a 64-bit float");
    }
    if (error != std::errc{}) {
        refuse(where, text, "is not a number");
    }
    if (!std::isfinite(value)) {
        refuse(where, text, "is not finite");
    }
    return value;
}

double parse_positive(std::string_view where, std::string_view text) {
    const double value = parse_finite(where, text);
    if (value <= 0) {
        throw UsageError(fmt::format("{} must be above 0, not {}", where, text));
    }
    return value;
}

std::int64_t parse_integer(std::string_view where, std::string_view text) {
    std::int64_t value = 0;
    check_integer(where, text, read_all(without_plus(text), value));
    return value;
}

std::uint64_t parse_seed(std::string_view where, std::string_view text) {
    if (text.starts_with('-')) {
        return static_cast<std::uint64_t>(parse_integer(where, text));
    }
    std::uint64_t value = 0;
    check_integer(where, text,
                  text.starts_with("0x") ? read_all(text.substr(2), value, 16)
                                         : read_all(without_plus(text), value));
    return value;
}

std::vector<double> parse_finite_list(std::string_view where, std::string_view text) {
    std::vector<double> values;
    for (const std::string_view piece : split(text, ',')) {
        values.push_back(parse_finite(where, piece));
    }
    return values;
}

std::vector<std::int64_t> parse_integer_list(std::string_view where, std::string_view text,
                                             char separator) {
    std::vector<std::int64_t> values;
    for (const std::string_view piece : split(text, separator)) {
        values.push_back(parse_integer(where, piece));
    }
    return values;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find(separator);
        pieces.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) {
            return pieces;
        }
        text.remove_prefix(end + 1);
    }
}

}  // namespace noisec::cli
