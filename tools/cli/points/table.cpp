#include "tools/cli/points/table.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "tools/cli/points/text_lines.hpp"
#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

using State = RowSplitter::State;

constexpr std::string_view bad_quotes = "a double quote is not closed, or is within a cell";

[[noreturn]] void refuse(std::string_view where, std::string_view cause) {
    throw UsageError(fmt::format("{}: {}", where, cause));
}

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

/// Leaves out the empty cells that a spreadsheet may put after the last one.
std::size_t count_of(const Cells& cells) {
    std::size_t count = cells.size();
    while (count > 0 && cells[count - 1].empty()) {
        --count;
    }
    return count;
}

/// "#N/A" or "#DIV/0!" must not pass for a comment, or its point would be dropped unseen.
std::optional<std::string_view> spreadsheet_error_at(std::string_view text) {
    for (const std::string_view error :
         {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
        if (text.starts_with(error)) {
            return error;
        }
    }
    return std::nullopt;
}

void refuse_spreadsheet_error(std::string_view where, std::string_view text) {
    if (const std::optional<std::string_view> error = spreadsheet_error_at(text)) {
        refuse(where, fmt::format("'{}' is a spreadsheet's error, not a number", *error));
    }
}

/// A name such as "#1" in the first column looks like the start of a comment.
bool may_be_row(std::string_view comment, const Heading& heading) {
    RowSplitter row(heading.separator);
    row.add_line(comment);
    return std::ranges::all_of(heading.coordinates, [&](const Heading::Coordinate& coordinate) {
        return coordinate.column > 0 && coordinate.column < row.cells().size() &&
               has_digit(row.cells()[coordinate.column]);
    });
}

/// It is still read, since a point may have any name.
void warn_of_totals(std::string_view where, const Cells& cells) {
    for (const std::string_view label :
         {"Total", "total", "TOTAL", "Totals", "Sum", "sum", "SUM"}) {
        if (cells.front() == label) {
            fmt::print(stderr, "noisec: warning: {}: the row '{}' is read as a point\n", where,
                       label);
        }
    }
}

/// Between commas, a decimal comma makes one cell too many.
std::string_view hint_for_extra_cells(char separator) {
    return separator == ',' ? "; a decimal comma needs semicolons between the coordinates" : "";
}

std::vector<std::string_view> coordinate_cells(std::string_view where, const Cells& cells,
                                               char separator, const Heading& heading) {
    // Blanks cannot mark an empty cell, so a short row could lack any of its columns.
    const bool is_short = separator == blank_separator && heading.has_other_columns() &&
                          cells.size() < heading.columns;
    if (is_short || count_of(cells) > heading.columns) {
        refuse(where,
               fmt::format("this row has {} cells, but the heading has {}{}", count_of(cells),
                           heading.columns, hint_for_extra_cells(separator)));
    }
    std::vector<std::string_view> chosen;
    for (const auto [name, column] : heading.coordinates) {
        if (column >= cells.size() || cells[column].empty()) {
            refuse(where, fmt::format("a number is missing in the column {}", name));
        }
        chosen.emplace_back(cells[column]);
    }
    return chosen;
}

void add_point(std::string_view where, const std::vector<double>& values, char separator,
               Points& points) {
    if (values.size() == 2 && points.in_3d.empty()) {
        points.in_2d.push_back({values[0], values[1]});
    } else if (values.size() == 3 && points.in_2d.empty()) {
        points.in_3d.push_back({values[0], values[1], values[2]});
    } else if (values.size() == 2 || values.size() == 3) {
        refuse(where, fmt::format("this point has {} coordinates, but those before have {}{}",
                                  values.size(), points.in_2d.empty() ? 3 : 2,
                                  hint_for_extra_cells(separator)));
    } else {
        refuse(where, fmt::format("a point has 2 or 3 coordinates, not {}{}", values.size(),
                                  values.size() > 3 ? hint_for_extra_cells(separator) : ""));
    }
}

}  // namespace

void Table::add_line(std::string_view where, std::string_view line) {
    if (heading_ && heading_->has_other_columns()) {
        add_wide_line(where, line, *heading_);
        return;
    }
    const std::size_t comment = std::min(line.find('#'), line.size());
    refuse_spreadsheet_error(where, line.substr(comment));
    const std::string_view text = trimmed(line.substr(0, comment));
    if (text.find_first_not_of(",;|\" \t") == std::string_view::npos) {
        return;
    }
    if (!has_digit(text)) {
        refuse(where,
               "this line has no number; a heading must name the columns x and y, x and z, or all "
               "three, and a comment starts with '#'");
    }
    add_coordinates(where, text);
}

void Table::add_coordinates(std::string_view where, std::string_view text) {
    const char separator = separator_.value_or(separator_of_numbers(text));
    RowSplitter row(separator);
    if (row.add_line(text) != State::complete) {
        refuse(where, bad_quotes);
    }
    add_cells(where, row.cells(), separator);
}

/// The other columns may hold any text, so a row may span lines, and a comment is a whole line.
void Table::add_wide_line(std::string_view where, std::string_view line, const Heading& heading) {
    if (!open_row_) {
        if (trimmed(line).starts_with('#') && !spreadsheet_error_at(trimmed(line))) {
            if (may_be_row(line, heading)) {
                refuse(where,
                       "this may be a comment, or a row that starts with '#'; delete it, or put "
                       "its first cell in double quotes");
            }
            return;
        }
        row_start_ = where;
        open_row_.emplace(heading.separator);
    }
    const State state = open_row_->add_line(line);
    if (state == State::within_quotes && open_row_->bytes() <= max_line_bytes) {
        return;
    }
    const Cells cells = open_row_->cells();
    open_row_.reset();
    if (state != State::complete) {
        refuse(row_start_, bad_quotes);
    }
    if (count_of(cells) > 0) {
        add_cells(row_start_, cells, heading.separator);
        warn_of_totals(row_start_, cells);
    }
}

void Table::add_cells(std::string_view where, const Cells& cells, char separator) {
    const std::vector<std::string_view> chosen =
        heading_ ? coordinate_cells(where, cells, separator, *heading_)
                 : std::vector<std::string_view>(cells.data(), cells.data() + count_of(cells));
    std::vector<double> values;
    for (const std::string_view cell : chosen) {
        refuse_spreadsheet_error(where, cell);
        values.push_back(numbers_.read(where, cell, separator));
    }
    add_point(where, values, separator, points_);
}

void Table::finish() const {
    if (open_row_) {
        refuse(row_start_, bad_quotes);
    }
    numbers_.require_certainty();
}

}  // namespace noisec::cli
