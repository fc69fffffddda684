#include "compiler/frontend/syntax/source_file.hpp"

#include <algorithm>
#include <locale>
#include <utility>

#include "noisec/compile.hpp"
#include "runtime/support/printable.hpp"
#include "runtime/support/text.hpp"
#include "runtime/support/unicode.hpp"

namespace noisec::syntax {
namespace {

constexpr std::size_t counted_block = 64;
constexpr std::size_t longest_shown_line = 4096;

int count_characters(std::string_view text) {
    return static_cast<int>(
        std::ranges::count_if(text, [](char byte) { return !unicode::continues_character(byte); }));
}

std::vector<std::size_t> line_starts(const std::string& text) {
    std::vector<std::size_t> starts{0};
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            starts.push_back(i + 1);
        }
    }
    return starts;
}

std::vector<int> characters_before_blocks(std::string_view text) {
    std::vector<int> counts{0};
    for (std::size_t block = 0; block < text.size(); block += counted_block) {
        counts.push_back(counts.back() + count_characters(text.substr(block, counted_block)));
    }
    return counts;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::string hint_of(const Problem& problem) {
    const std::optional<Span> number = decimal_comma_at(problem.span);
    if (!number || *number == problem.span) {
        return problem.hint;
    }
    std::string mended(number->text());
    std::ranges::replace(mended, ',', '.');
    return problem.hint + (problem.hint.empty() ? "if " : "; if ") + quoted(number->text()) +
           " has a decimal comma, write " + mended;
}

std::string_view without_utf8_mark(std::string_view bytes) {
    const std::string_view mark = unicode::byte_order_mark(unicode::Encoding::utf8);
    return bytes.substr(bytes.starts_with(mark) ? mark.size() : 0);
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string_view bytes, bool standard)
    : name_(std::move(name)),
      text_(decode_text(bytes)),
      standard_(standard),
      line_starts_(line_starts(text_)),
      characters_before_(characters_before_blocks(text_)) {}

SourceFile::SourceFile(std::string_view bytes)
    : text_(without_utf8_mark(bytes)),
      line_starts_(line_starts(text_)),
      characters_before_(characters_before_blocks(text_)) {}

int SourceFile::characters_before(std::size_t offset) const {
    const std::size_t rest = offset % counted_block;
    return characters_before_[offset / counted_block] +
           count_characters(text().substr(offset - rest, rest));
}

int SourceFile::line_of(std::size_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

int SourceFile::column_of(std::size_t offset) const {
    const std::size_t start = line_starts_[static_cast<std::size_t>(line_of(offset) - 1)];
    return 1 + characters_before(offset) - characters_before(start);
}

std::string SourceFile::line_text(int line) const {
    const auto next = static_cast<std::size_t>(line);
    const std::size_t start = line_starts_[next - 1];
    const std::size_t length =
        (next < line_starts_.size() ? line_starts_[next] : text_.size()) - start;
    if (length > longest_shown_line) {
        return {};
    }
    const std::string_view whole = text().substr(start, length);
    return printable(whole.substr(0, whole.find_last_not_of("\r\n") + 1));
}

std::string Span::location() const {
    return file->name() + ":" + std::to_string(line()) + ":" +
           std::to_string(file->column_of(begin));
}

std::optional<Span> decimal_comma_at(Span span) {
    // A problem that covers more text than this is unlikely to come from one number.
    constexpr std::size_t reach = 80;
    const std::string_view text = span.file->text();
    if (span.end - span.begin > reach) {
        return std::nullopt;
    }
    for (std::size_t comma = std::max<std::size_t>(span.begin, 2) - 1;
         comma <= span.end && comma + 1 < text.size(); ++comma) {
        if (text[comma] != ',') {
            continue;
        }
        Span number{span.file, comma, comma + 1};
        while (number.begin > 0 && is_digit(text[number.begin - 1])) {
            --number.begin;
        }
        while (number.end < text.size() && is_digit(text[number.end])) {
            ++number.end;
        }
        const char before = number.begin > 0 ? text[number.begin - 1] : ' ';
        const bool ends_word =
            before == '.' || before == '_' || std::isalpha(before, std::locale::classic());
        if (number.begin < comma && number.end > comma + 1 && !ends_word &&
            !text.substr(number.end).starts_with('.')) {
            return number;
        }
    }
    return std::nullopt;
}

std::size_t diagnostic_bytes(Span span) {
    return sizeof(Diagnostic) + span.file->name().size() + span.file->line_text(span.line()).size();
}

Diagnostic to_diagnostic(const Problem& problem, Diagnostic::Severity severity) {
    const Span& span = problem.span;
    const std::string_view text = span.text().substr(0, longest_shown_line);
    return {
        severity,
        span.file->name(),
        span.line(),
        span.file->column_of(span.begin),
        std::max(1, count_characters(text.substr(0, std::min(text.find('\r'), text.find('\n'))))),
        printable(problem.message),
        printable(hint_of(problem)),
        span.file->line_text(span.line())};
}

}  // namespace noisec::syntax
