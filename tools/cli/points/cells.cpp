#include "tools/cli/points/cells.hpp"

#include "tools/common/numbers.hpp"

namespace noisec::cli {

RowSplitter::State RowSplitter::add_line(std::string_view line) {
    bytes_ += line.size() + 1;
    for (const char letter : std::string(line) + '\n') {
        if (!take(letter == '\t' && separator_ == blank_separator ? blank_separator : letter)) {
            return State::bad_quotes;
        }
    }
    return place_ == Place::within_quotes ? State::within_quotes : State::complete;
}

bool RowSplitter::take(char letter) {
    using enum Place;
    if (letter == '"') {
        if (place_ == after_quoted_cell || (place_ == bare && !trimmed(cell_).empty())) {
            return false;
        }
        // Two quotes in a row stand for one.
        cell_.append(place_ == after_quote ? "\"" : "");
        place_ = place_ == within_quotes ? after_quote : within_quotes;
    } else if (place_ != within_quotes && (letter == separator_ || letter == '\n')) {
        if (!cell_.empty() || separator_ != blank_separator) {
            cells_.emplace_back(trimmed(cell_));
        }
        cell_.clear();
        place_ = bare;
    } else if (place_ == bare || place_ == within_quotes) {
        cell_ += letter;
    } else {
        place_ = after_quoted_cell;
        return letter == ' ' || letter == '\t';
    }
    return true;
}

char separator_of_numbers(std::string_view line) {
    constexpr std::string_view blanks = " \t";
    const auto has = [&](std::string_view signs) {
        return line.find_first_of(signs) != std::string_view::npos;
    };
    if (has(";|")) {
        return has(";") ? ';' : '|';
    }
    const char blank = has("\t") && has(",") ? '\t' : blank_separator;
    if (has("\"")) {
        // A decimal comma is then within quotes, and any other comma is a separator.
        const std::vector<std::string_view> pieces = split(line, '"');
        for (std::size_t i = 0; i < pieces.size(); i += 2) {
            if (pieces[i].find(',') != std::string_view::npos) {
                return ',';
            }
        }
        return blank;
    }
    bool has_comma_within_word = false;
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        has_comma_within_word |=
            line[i] == ',' && line.substr(i - 1, 3).find_first_of(blanks) == std::string_view::npos;
    }
    if (has_comma_within_word && has(blanks)) {
        return blank;
    }
    return has(",") ? ',' : blank_separator;
}

}  // namespace noisec::cli
