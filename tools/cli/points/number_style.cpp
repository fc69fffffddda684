#include "tools/cli/points/number_style.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/cli/points/cells.hpp"
#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

constexpr std::string_view digits = "0123456789";

/// As "-12,5" or "1,5e-3".
bool has_decimal_comma(std::string_view cell) {
    const std::size_t comma = cell.find(',');
    return std::ranges::count(cell, ',') == 1 && comma + 1 < cell.size() &&
           digits.find(cell[comma + 1]) != std::string_view::npos &&
           cell.find_first_not_of("0123456789,+-eE") == std::string_view::npos;
}

/// As "-12,500", but not "0,500" or "1234,500".
bool may_group_thousands(std::string_view cell) {
    cell.remove_prefix(cell.find_first_not_of("+-"));
    const std::size_t comma = cell.find(',');
    return comma >= 1 && comma <= 3 && cell[0] != '0' && cell.size() == comma + 4 &&
           cell.find_first_not_of(digits, comma + 1) == std::string_view::npos;
}

}  // namespace

void NumberStyle::Example::offer(std::string_view place, std::string_view text) {
    if (where.empty()) {
        where = place;
        cell = text;
    }
}

double NumberStyle::read(std::string_view where, std::string_view cell, char separator) {
    if (separator == ',') {
        between_commas_.offer(where, cell);
    }
    // Between spaces, "1,5 2,5" could as well be two points, so its commas are refused.
    if (separator == blank_separator || !has_decimal_comma(cell)) {
        if (cell.find('.') != std::string_view::npos) {
            with_point_.offer(where, cell);
        }
        return parse_finite(where, cell);
    }
    with_comma_.offer(where, cell);
    if (separator != ',') {
        with_bare_comma_.offer(where, cell);
    }
    // Spreadsheets separate by semicolons just where the comma is the decimal sign.
    has_sure_decimal_comma_ |= separator == ';' || !may_group_thousands(cell);
    std::string with_point(cell);
    std::ranges::replace(with_point, ',', '.');
    return parse_finite(where, with_point);
}

void NumberStyle::require_certainty() const {
    if (with_comma_ && with_point_) {
        throw UsageError(
            fmt::format("{}: '{}' has a comma, but '{}' at {} has a point; write all numbers with "
                        "a decimal point or all with a decimal comma, and thousands with no "
                        "separator",
                        with_comma_.where, with_comma_.cell, with_point_.cell, with_point_.where));
    }
    if (with_comma_ && !has_sure_decimal_comma_) {
        throw UsageError(
            fmt::format("{}: the comma in '{}' may be a decimal comma or may group thousands; "
                        "write a decimal point, and thousands with no separator",
                        with_comma_.where, with_comma_.cell));
    }
    if (between_commas_ && with_bare_comma_) {
        throw UsageError(
            fmt::format("{}: a comma separates coordinates here, but '{}' at {} has a decimal "
                        "comma; is a coordinate missing?",
                        between_commas_.where, with_bare_comma_.cell, with_bare_comma_.where));
    }
}

}  // namespace noisec::cli
