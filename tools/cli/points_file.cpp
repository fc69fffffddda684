#include "tools/cli/points_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "tools/cli/numbers.hpp"
#include "tools/cli/text_lines.hpp"
#include "tools/cli/usage_error.hpp"

namespace noisec::cli {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view comma_hint = "; a decimal comma must be written as a point";

bool has(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

std::vector<std::string_view> split_at_blanks(std::string_view text) {
    std::vector<std::string_view> words;
    while (!(text = trimmed(text)).empty()) {
        words.push_back(text.substr(0, text.find_first_of(blanks)));
        text.remove_prefix(words.back().size());
    }
    return words;
}

/// Separators do not mix, so that decimal commas, as in "1,5 2" and "1,5, 2", are not misread. A
/// number with a comma in it comes back alone, to be refused.
std::vector<std::string_view> split_cells(std::string_view text) {
    const std::vector<std::string_view> between_quotes = split(text, '"');
    for (std::size_t i = 1; i + 1 < between_quotes.size(); i += 2) {
        if (has(between_quotes[i], ",")) {
            return {between_quotes[i]};
        }
    }
    if (has(text, ";")) {
        return split(text, ';');
    }
    std::vector<std::string_view> words = split_at_blanks(text);
    if (!has(text, ",")) {
        return words;
    }
    const auto has_inner_comma = [](std::string_view word) {
        return word.size() > 2 && has(word.substr(1, word.size() - 2), ",");
    };
    const auto suspect = std::ranges::find_if(words, has_inner_comma);
    if (words.size() > 1 && suspect != words.end()) {
        return {suspect->substr(0, suspect->find_last_not_of(',') + 1)};
    }
    return split(text, ',');
}

/// Spreadsheets may put each cell in quotes, and a separator after the last.
std::vector<std::string_view> cells_of(std::string_view text) {
    std::vector<std::string_view> cells = split_cells(text);
    if (cells.size() > 2 && cells.back().empty()) {
        cells.pop_back();
    }
    for (std::string_view& cell : cells) {
        if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"')) {
            cell = trimmed(cell.substr(1, cell.size() - 2));
        }
    }
    return cells;
}

/// Only "x,y" or "x,y,z", since columns in another order would be misread.
bool is_heading(std::string_view line) {
    const std::vector<std::string_view> cells = cells_of(line);
    const auto is_axis = [](std::string_view cell, std::string_view spellings) {
        return cell.size() == 1 && has(cell, spellings);
    };
    return (cells.size() == 2 || (cells.size() == 3 && is_axis(cells[2], "zZ"))) &&
           is_axis(cells[0], "xX") && is_axis(cells[1], "yY");
}

/// A spreadsheet's "#N/A" or "#DIV/0!" is not one, or its point would be dropped unseen.
std::string_view without_comment(std::string_view where, std::string_view line) {
    const std::string_view comment = line.substr(std::min(line.find('#'), line.size()));
    for (const std::string_view error :
         {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
        if (comment.starts_with(error)) {
            throw Error(
                fmt::format("{}: '{}' is a spreadsheet's error, not a number", where, error));
        }
    }
    return trimmed(line.substr(0, line.size() - comment.size()));
}

void add_line(std::string_view where, std::string_view line, Points& points) {
    const std::string_view point = without_comment(where, line);
    if (point.find_first_not_of(",; \t") == std::string_view::npos || is_heading(point)) {
        return;
    }
    if (!has(point, "0123456789")) {
        throw Error(
            fmt::format("{}: this line has no number; a heading must be x,y or x,y,z, and a "
                        "comment starts with '#'",
                        where));
    }
    points.add(where, point);
}

}  // namespace

void Points::add(std::string_view where, std::string_view text) {
    const std::vector<std::string_view> cells = cells_of(text);
    std::vector<double> values(cells.size());
    std::ranges::transform(cells, values.begin(),
                           [&](std::string_view cell) { return parse_finite(where, cell); });
    if (values.size() == 2 && in_3d.empty()) {
        in_2d.push_back({values[0], values[1]});
    } else if (values.size() == 3 && in_2d.empty()) {
        in_3d.push_back({values[0], values[1], values[2]});
    } else if (values.size() == 2 || values.size() == 3) {
        throw UsageError(
            fmt::format("{}: this point has {} coordinates, but those before have {}{}", where,
                        values.size(), in_2d.empty() ? 3 : 2, has(text, ",") ? comma_hint : ""));
    } else {
        const bool may_be_decimals = values.size() > 3 && has(text, ",");
        throw UsageError(fmt::format("{}: a point has 2 or 3 coordinates, not {}{}", where,
                                     values.size(), may_be_decimals ? comma_hint : ""));
    }
}

void read_points_file(const std::string& path, Points& points) {
    InputFile file(path);
    try {
        for_each_line(file, [&](std::string_view where, std::string_view line) {
            add_line(where, line, points);
        });
    } catch (const UsageError& error) {
        // The fault is the file's, not the call's.
        throw Error(error.what());
    }
}

}  // namespace noisec::cli
