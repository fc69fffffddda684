#include "tools/cli/points/heading.hpp"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "noisec/error.hpp"
#include "tools/cli/points/cells.hpp"
#include "tools/common/numbers.hpp"

namespace noisec::cli {
namespace {

bool is_column_of(char axis, std::string_view cell) {
    const std::string_view name = trimmed(cell.substr(0, cell.find_first_of("([")));
    return name.size() == 1 && (name[0] == axis || name[0] == axis - 'a' + 'A');
}

std::optional<Heading> read_with(char separator, std::string_view where, std::string_view line) {
    RowSplitter row(separator);
    if (row.add_line(line) != RowSplitter::State::complete) {
        return std::nullopt;
    }
    Cells cells = row.cells();
    // A spreadsheet may put separators after the last column.
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    Heading heading{.separator = separator, .columns = cells.size()};
    for (const char axis : {'x', 'y', 'z'}) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (is_column_of(axis, cells[column])) {
                heading.coordinates.push_back({axis, column});
            }
        }
    }
    const auto& found = heading.coordinates;
    if (found.empty() || found.front().name != 'x' || found.back().name == 'x') {
        return std::nullopt;
    }
    const auto repeated = std::ranges::adjacent_find(found, {}, &Heading::Coordinate::name);
    if (repeated != found.end()) {
        throw Error(fmt::format("{}: the heading has two columns {}", where, repeated->name));
    }
    return heading;
}

}  // namespace

std::optional<Heading> read_heading(std::string_view where, std::string_view line,
                                    std::optional<char> stated_separator) {
    if (stated_separator) {
        return read_with(*stated_separator, where, line);
    }
    for (const char separator : {';', '\t', ',', '|', blank_separator}) {
        if (std::optional<Heading> heading = read_with(separator, where, line)) {
            return heading;
        }
    }
    return std::nullopt;
}

}  // namespace noisec::cli
