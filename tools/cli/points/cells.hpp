#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace noisec::cli {

using Cells = std::vector<std::string>;

/// Stands for any run of spaces and tabs.
inline constexpr char blank_separator = ' ';

/// Splits one row of a CSV file into its cells, without their quotes and the blanks around them.
/// No CSV library is packaged for all the systems that noisec is built on.
class RowSplitter {
public:
    enum class State { complete, within_quotes, bad_quotes };

    explicit RowSplitter(char separator) : separator_(separator) {}

    /// A row has several lines if a quoted cell holds a line end.
    State add_line(std::string_view line);

    [[nodiscard]] const Cells& cells() const { return cells_; }
    /// Of all the lines so far.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    enum class Place { bare, within_quotes, after_quote, after_quoted_cell };

    /// Returns false for a stray quote, which would otherwise swallow the rows that follow.
    bool take(char letter);

    char separator_;
    Cells cells_;
    std::size_t bytes_ = 0;
    std::string cell_;
    Place place_ = Place::bare;
};

/// The separator of a line of numbers. Only one kind counts, so that a decimal comma, as in "1,5;2"
/// or "1,5 2", stays within its cell.
[[nodiscard]] char separator_of_numbers(std::string_view line);

}  // namespace noisec::cli
