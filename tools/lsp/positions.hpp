#pragma once

#include <string_view>
#include <vector>

#include "noisec/outline.hpp"
#include "tools/lsp/connection.hpp"

namespace noisec::lsp {

/// Between the bytes of a text whose lines end in line feeds, and the protocol's lines and UTF-16
/// units. It refers to the text.
class Positions {
public:
    explicit Positions(std::string_view text);

    /// One that lies beyond its line, or beyond the text, is at the end of that.
    [[nodiscard]] std::size_t offset_of(const Json& position) const;
    /// The part of a line that a diagnostic underlines.
    [[nodiscard]] Outline::Span span_of(const Diagnostic& diagnostic) const;

    [[nodiscard]] std::size_t line_of(std::size_t offset) const;
    [[nodiscard]] std::size_t units_in(Outline::Span span) const {
        return units_[span.end] - units_[span.begin];
    }
    [[nodiscard]] std::size_t character_of(std::size_t offset) const {
        return units_in({line_starts_[line_of(offset)], offset});
    }
    [[nodiscard]] Json range_of(Outline::Span span) const;

private:
    [[nodiscard]] Outline::Span line(std::size_t index) const;

    std::string_view text_;
    std::vector<std::size_t> line_starts_{0};
    /// By offset, the units before it.
    std::vector<std::size_t> units_;
};

}  // namespace noisec::lsp
