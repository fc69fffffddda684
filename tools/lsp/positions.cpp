#include "tools/lsp/positions.hpp"

#include <algorithm>

#include "runtime/support/unicode.hpp"

namespace noisec::lsp {

Positions::Positions(std::string_view text) : text_(text), units_(unicode::utf16_offsets(text)) {
    for (std::size_t end = text.find('\n'); end != std::string_view::npos;
         end = text.find('\n', end + 1)) {
        line_starts_.push_back(end + 1);
    }
}

Outline::Span Positions::line(std::size_t index) const {
    const std::size_t begin = index < line_starts_.size() ? line_starts_[index] : text_.size();
    return {begin, std::min(text_.find('\n', begin), text_.size())};
}

std::size_t Positions::offset_of(const Json& position) const {
    const auto count = [&](const char* name) {
        if (!position.at(name).is_number_unsigned()) {
            throw Refusal(Refusal::Code::invalid_params,
                          std::string(name) + " must be a whole number from 0");
        }
        return position.at(name).get<std::size_t>();
    };
    const auto [begin, end] = line(count("line"));
    const std::size_t wanted = count("character");
    std::size_t offset = begin;
    while (offset < end &&
           (units_in({begin, offset}) < wanted || unicode::continues_character(text_[offset]))) {
        ++offset;
    }
    return offset;
}

Outline::Span Positions::span_of(const Diagnostic& diagnostic) const {
    const Outline::Span own = line(static_cast<std::size_t>(std::max(diagnostic.line - 1, 0)));
    const auto after = [&](std::size_t offset, int characters) {
        for (; offset < own.end && (characters > 0 || unicode::continues_character(text_[offset]));
             ++offset) {
            characters -= unicode::continues_character(text_[offset]) ? 0 : 1;
        }
        return offset;
    };
    const std::size_t begin = after(own.begin, diagnostic.column - 1);
    return {begin, after(begin, diagnostic.length)};
}

std::size_t Positions::line_of(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) -
                                    line_starts_.begin()) -
           1;
}

Json Positions::range_of(Outline::Span span) const {
    const auto position = [&](std::size_t offset) {
        return Json{{"line", line_of(offset)}, {"character", character_of(offset)}};
    };
    return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

}  // namespace noisec::lsp
