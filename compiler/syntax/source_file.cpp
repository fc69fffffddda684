#include "compiler/syntax/source_file.hpp"

#include <algorithm>
#include <utility>

#include "noisec/compile.hpp"
#include "runtime/printable.hpp"

namespace noisec::syntax {
namespace {

int count_characters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(
        text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }));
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

}  // namespace

std::string_view without_utf8_mark(std::string_view bytes) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return bytes.substr(bytes.starts_with(mark) ? mark.size() : 0);
}

SourceFile::SourceFile(std::string name, std::string_view bytes, bool standard)
    : name_(std::move(name)),
      text_(decode_text(bytes)),
      standard_(standard),
      line_starts_(line_starts(text_)) {}

SourceFile::SourceFile(std::string_view bytes)
    : text_(without_utf8_mark(bytes)), line_starts_(line_starts(text_)) {}

int SourceFile::line_of(std::size_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

int SourceFile::column_of(std::size_t offset) const {
    const std::size_t start = line_starts_[static_cast<std::size_t>(line_of(offset) - 1)];
    return 1 + count_characters(text().substr(start, offset - start));
}

std::string SourceFile::line_text(int line) const {
    const std::string_view rest = text().substr(line_starts_[static_cast<std::size_t>(line - 1)]);
    return printable(rest.substr(0, rest.find_first_of("\r\n")));
}

std::string Span::location() const {
    return file->name() + ":" + std::to_string(line()) + ":" +
           std::to_string(file->column_of(begin));
}

Diagnostic to_diagnostic(const Problem& problem, Diagnostic::Severity severity) {
    const Span& span = problem.span;
    const std::string_view text = span.text();
    return {severity,
            span.file->name(),
            span.line(),
            span.file->column_of(span.begin),
            std::max(1, count_characters(text.substr(0, text.find_first_of("\r\n")))),
            printable(problem.message),
            printable(problem.hint),
            span.file->line_text(span.line())};
}

}  // namespace noisec::syntax
