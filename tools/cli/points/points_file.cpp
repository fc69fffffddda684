#include "tools/cli/points/points_file.hpp"

#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "tools/cli/points/table.hpp"
#include "tools/cli/points/text_lines.hpp"
#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

/// So that endless input is not searched for a heading for ever.
constexpr int max_title_lines = 100;

/// Finds the parts of a point file: Excel's "sep=;", a title, and a table under each heading. Files
/// that were joined have several headings. Failures throw UsageError.
class PointFileReader {
public:
    explicit PointFileReader(Points& points) : points_(points), earlier_points_(points.size()) {
        start_table(std::nullopt);
    }

    [[nodiscard]] bool has_points() const { return points_.size() > earlier_points_; }

    void add_line(std::string_view where, std::string_view line) {
        if (table_->is_within_row()) {
            table_->add_line(where, line);
            return;
        }
        // "#" is the usual name for a column of row numbers.
        const bool may_be_numbered = line.starts_with("#,") || line.starts_with("#;");
        if (take_separator(line) || (may_be_numbered && take_heading(where, line))) {
            return;
        }
        warn_of_heading_in_comment(where, line);
        try {
            table_->add_line(where, line);
        } catch (const UsageError& error) {
            if (!take_heading(where, line) && !take_title(error)) {
                throw;
            }
        }
        if (has_points() || title_lines_ > max_title_lines) {
            refuse_title();
        }
    }

    void finish() const {
        refuse_title();
        table_->finish();
    }

private:
    void start_table(std::optional<Heading> heading) {
        if (has_points()) {
            table_->finish();
        }
        table_ = std::make_unique<Table>(points_, std::move(heading), separator_);
    }

    bool take_separator(std::string_view line) {
        constexpr std::string_view key = "sep=";
        if (has_points() || !line.starts_with(key) || line.size() == key.size()) {
            return false;
        }
        separator_ = line[key.size()];
        start_table(table_->heading());
        return true;
    }

    bool take_heading(std::string_view where, std::string_view line) {
        // As in a row, '#' starts a comment only if there are no other columns.
        std::optional<Heading> heading =
            read_heading(where, line.substr(0, line.find('#')), separator_);
        if (!heading || heading->has_other_columns()) {
            heading = read_heading(where, line, separator_);
        }
        // A bad row must not pass for a heading because its text has the words "x" and "y".
        if (!heading ||
            (has_points() && heading->has_other_columns() && heading != table_->heading())) {
            return false;
        }
        start_table(std::move(heading));
        title_error_.reset();
        return true;
    }

    /// NumPy writes its heading after a '#'. It stays a comment, since any sentence may name x and
    /// y.
    void warn_of_heading_in_comment(std::string_view where, std::string_view line) const {
        if (has_points() || table_->heading() || !line.starts_with('#')) {
            return;
        }
        try {
            const auto heading = read_heading(where, trimmed(line.substr(1)), separator_);
            if (heading && heading->columns <= 3 && !heading->is_in_the_default_order()) {
                fmt::print(stderr,
                           "noisec: warning: {}: this looks like a heading, but is skipped as a "
                           "comment; remove its '#' to have the columns read by name\n",
                           where);
            }
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a comment may name an axis twice
        }
    }

    /// A bad line at the top is a title if a heading follows it, so its error waits.
    bool take_title(const UsageError& error) {
        if (has_points() || table_->heading()) {
            return false;
        }
        title_error_ = title_error_.value_or(error.what());
        ++title_lines_;
        return true;
    }

    void refuse_title() const {
        if (title_error_) {
            throw UsageError(
                *title_error_ +
                (has_points()
                     ? "; a title needs a '#' before it, or a heading such as 'x,y' below it"
                     : ""));
        }
    }

    Points& points_;
    std::size_t earlier_points_;
    std::optional<char> separator_;
    std::unique_ptr<Table> table_;
    std::optional<std::string> title_error_;
    int title_lines_ = 0;
};

}  // namespace

void read_point(std::string_view where, std::string_view text, Points& points) {
    Table table(points, std::nullopt, std::nullopt);
    table.add_coordinates(where, trimmed(text));
    table.finish();
}

void read_points_file(const std::string& path, Points& points) {
    InputFile file(path);
    PointFileReader reader(points);
    try {
        for_each_line(file, [&](std::string_view where, std::string_view line) {
            reader.add_line(where, line);
        });
        reader.finish();
    } catch (const UsageError& error) {
        // The fault is the file's, not the call's.
        throw Error(error.what());
    }
    if (!reader.has_points()) {
        fmt::print(stderr, "noisec: warning: '{}' has no points\n", file.name());
    }
}

}  // namespace noisec::cli
