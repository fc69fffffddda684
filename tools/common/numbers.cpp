#include "tools/common/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "runtime/support/from_chars.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::inline tools {
namespace {

/// What word processors and other locales put into numbers, in UTF-8.
std::string_view likely_cause(std::string_view text) {
    constexpr std::string_view dash =
        "; it has a typographic dash, so write the plain minus sign '-'";
    constexpr std::string_view quote = "; it has curly quotes, so leave them out";
    constexpr auto causes = std::to_array<std::array<std::string_view, 2>>({
        {"−", dash},
        {"–", dash},
        {"—", dash},
        {"“", quote},
        {"”", quote},
        {"‘", quote},
        {"’", quote},
        {"\u00a0", "; it has a no-break space, so write a plain one"},
        {",", "; write a decimal point for a decimal comma, and thousands with no separator"},
    });
    for (const auto& [sign, cause] : causes) {
        if (text.find(sign) != std::string_view::npos) {
            return cause;
        }
    }
    return "";
}

[[noreturn]] void refuse(std::string_view where, std::string_view text, std::string_view why) {
    if (text.empty()) {
        throw UsageError(fmt::format("{}: a number is missing", where));
    }
    // It may be from a stranger's file, so its control characters are escaped.
    const std::string shown = fmt::format("{:?}", text.substr(0, 60));
    throw UsageError(fmt::format("{}: '{}' {}{}", where, shown.substr(1, shown.size() - 2), why,
                                 likely_cause(text)));
}

std::string_view without_plus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

/// As in "0.5f", but not "inf".
std::string_view without_suffix(std::string_view text) {
    const bool has_suffix = (text.ends_with('f') || text.ends_with('F')) &&
                            text.find_last_of("0123456789.") + 2 == text.size();
    return text.substr(0, text.size() - (has_suffix ? 1 : 0));
}

/// Like std::from_chars, but text that is left over is an error.
template <class Number, class... Base>
std::errc read_all(std::string_view text, Number& value, Base... base) {
    const char* const last = std::to_address(text.end());
    const auto [end, error] = from_chars(std::to_address(text.begin()), last, value, base...);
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

bool is_number(std::string_view text) {
    double value = 0;
    return read_all(without_suffix(without_plus(text)), value) != std::errc::invalid_argument;
}

double parse_finite(std::string_view where, std::string_view text) {
    double value = 0;
    const std::errc error = read_all(without_suffix(without_plus(text)), value);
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

}  // namespace noisec::inline tools
