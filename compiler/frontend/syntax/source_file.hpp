#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/error.hpp"

namespace noisec::syntax {

class SourceFile {
public:
    /// Decodes the bytes. A `standard` file is a module that comes with noisec, whose text the user
    /// does not have.
    SourceFile(std::string name, std::string_view bytes, bool standard = false);
    /// Leaves UTF-16 as it is, so that offsets differ from those in `bytes` only by a UTF-8 mark.
    explicit SourceFile(std::string_view bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] bool is_standard() const { return standard_; }

    /// Both count from 1.
    [[nodiscard]] int line_of(std::size_t offset) const;
    [[nodiscard]] int column_of(std::size_t offset) const;
    /// Without its line end, and safe to print. It is empty for a line of thousands of characters.
    [[nodiscard]] std::string line_text(int line) const;

private:
    [[nodiscard]] int characters_before(std::size_t offset) const;

    std::string name_;
    std::string text_;
    bool standard_ = false;
    std::vector<std::size_t> line_starts_;
    /// The count of characters up to each 64th byte, so that a column in a long line is found
    /// quickly.
    std::vector<int> characters_before_;
};

/// Some bytes of a file.
struct Span {
    const SourceFile* file = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view text() const { return file->text().substr(begin, end - begin); }
    [[nodiscard]] int line() const { return file->line_of(begin); }
    /// As "file:line:column".
    [[nodiscard]] std::string location() const;

    friend auto operator<=>(const Span&, const Span&) = default;
};

/// Digits on both sides of a comma, as in "0,5", which `span` starts or ends in or lies around.
[[nodiscard]] std::optional<Span> decimal_comma_at(Span span);

/// What is wrong, where, and what to try.
struct Problem {
    Span span;
    std::string message;
    std::string hint{};
};

/// About what a diagnostic at this place takes, besides its message and hint.
[[nodiscard]] std::size_t diagnostic_bytes(Span span);

/// A decimal comma can cause almost any problem, so where there is one the hint tells of it.
[[nodiscard]] Diagnostic to_diagnostic(const Problem& problem,
                                       Diagnostic::Severity severity = Diagnostic::Severity::error);

}  // namespace noisec::syntax
