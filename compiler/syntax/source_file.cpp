#include "compiler/syntax/source_file.hpp"

#include <algorithm>
#include <utility>

namespace noisec::syntax {
namespace {

int count_characters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(
        text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }));
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string_view text, bool standard)
    : name_(std::move(name)), standard_(standard), line_starts_{0} {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    text_ = text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    for (std::size_t i = 0; i < text_.size(); ++i) {
        if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) {
            line_starts_.push_back(i + 1);
        }
    }
}

int SourceFile::line_of(std::size_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

int SourceFile::column_of(std::size_t offset) const {
    const std::size_t start = line_starts_[static_cast<std::size_t>(line_of(offset) - 1)];
    return 1 + count_characters(text().substr(start, offset - start));
}

std::string SourceFile::line_text(int line) const {
    const std::string_view rest = text().substr(line_starts_[static_cast<std::size_t>(line - 1)]);
    std::string shown(rest.substr(0, rest.find_first_of("\r\n")));
    std::ranges::replace_if(
        shown,
        [](char c) { return (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7f'; },
        '?');
    return shown;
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
            problem.message,
            problem.hint,
            span.file->line_text(span.line())};
}

}  // namespace noisec::syntax
