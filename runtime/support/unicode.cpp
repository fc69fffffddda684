#include "runtime/support/unicode.hpp"

#include <algorithm>
#include <iterator>

#include <utf8.h>

namespace noisec::unicode {
namespace {

constexpr char16_t replacement_character = 0xfffd;

bool is_lead_surrogate(char16_t unit) {
    return unit >= 0xd800 && unit < 0xdc00;
}

bool is_trail_surrogate(char16_t unit) {
    return unit >= 0xdc00 && unit < 0xe000;
}

/// utfcpp mends UTF-8, but can only refuse damaged UTF-16.
void replace_lone_surrogates(std::u16string& units) {
    for (std::size_t i = 0; i < units.size(); ++i) {
        if (is_lead_surrogate(units[i]) && is_trail_surrogate(units[i + 1])) {
            ++i;
        } else if (is_lead_surrogate(units[i]) || is_trail_surrogate(units[i])) {
            units[i] = replacement_character;
        }
    }
}

/// Which of a unit's two bytes is the high one.
std::size_t high_byte(Encoding encoding) {
    return encoding == Encoding::utf16_big_endian ? 0 : 1;
}

std::u16string units_of(std::string_view bytes, Encoding encoding) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    const std::size_t high = high_byte(encoding);
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = static_cast<char16_t>(byte(2 * i + high) << 8 | byte(2 * i + 1 - high));
    }
    return units;
}

/// Hands `use` the bytes and the code point of each character; a stray byte has no code point.
template <class Use>
void for_each_character(std::string_view text, const Use& use) {
    const char* next = text.data();
    const char* const end = next + text.size();
    while (next != end) {
        const auto* const stray = utf8::find_invalid(next, end);
        while (next != stray) {
            const auto* const first = next;
            const std::optional<char32_t> code = utf8::unchecked::next(next);
            use(std::string_view(first, next), code);
        }
        if (stray != end) {
            use(std::string_view(stray, ++next), std::optional<char32_t>());
        }
    }
}

}  // namespace

bool is_valid(std::string_view text) {
    return utf8::is_valid(text);
}

std::string filtered(std::string_view text, bool (*is_kept)(char32_t), char substitute) {
    std::string result;
    for_each_character(text, [&](std::string_view bytes, std::optional<char32_t> code) {
        result += code && is_kept(*code) ? bytes : std::string_view(&substitute, 1);
    });
    return result;
}

std::vector<std::size_t> utf16_offsets(std::string_view text) {
    std::vector<std::size_t> offsets{0};
    for_each_character(text, [&](std::string_view bytes, std::optional<char32_t> code) {
        offsets.insert(offsets.end(), bytes.size(), offsets.back() + (code > 0xffffU ? 2 : 1));
    });
    return offsets;
}

std::string from_latin1(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        utf8::append(char32_t{static_cast<unsigned char>(byte)}, text);
    }
    return text;
}

std::optional<std::string> to_latin1(std::string_view text) {
    if (!is_valid(text)) {
        return std::nullopt;
    }
    const std::u32string codes = utf8::utf8to32(text);
    if (std::ranges::any_of(codes, [](char32_t code) { return code > 0xff; })) {
        return std::nullopt;
    }
    return std::string(codes.begin(), codes.end());
}

std::string_view byte_order_mark(Encoding encoding) {
    switch (encoding) {
        case Encoding::utf8: return "\xef\xbb\xbf";
        case Encoding::utf16_little_endian: return "\xff\xfe";
        case Encoding::utf16_big_endian: return "\xfe\xff";
        case Encoding::unmarked: break;
    }
    return "";
}

Encoding encoding_of(std::string_view file) {
    for (const Encoding encoding :
         {Encoding::utf8, Encoding::utf16_little_endian, Encoding::utf16_big_endian}) {
        if (file.starts_with(byte_order_mark(encoding))) {
            return encoding;
        }
    }
    return Encoding::unmarked;
}

std::optional<std::string> encode(std::string_view text, Encoding encoding) {
    if (!is_valid(text)) {
        return std::nullopt;
    }
    std::string file(byte_order_mark(encoding));
    if (!is_utf16(encoding)) {
        return file.append(text);
    }
    const int first_shift = high_byte(encoding) == 0 ? 8 : 0;
    for (const char16_t unit : utf8::utf8to16(text)) {
        file += static_cast<char>(unit >> first_shift);
        file += static_cast<char>(unit >> (8 - first_shift));
    }
    return file;
}

std::string Decoder::decode(std::string_view piece, bool is_last) {
    if (!encoding_) {
        encoding_ = encoding_of(piece);
        piece.remove_prefix(byte_order_mark(*encoding_).size());
    }
    const Encoding encoding = *encoding_;
    if (!is_utf16(encoding)) {
        return std::string(piece);
    }
    unfinished_ += piece;
    std::u16string units = units_of(unfinished_, encoding);
    if (!is_last && !units.empty() && is_lead_surrogate(units.back())) {
        units.pop_back();
    }
    unfinished_.erase(0, 2 * units.size());
    if (is_last && !unfinished_.empty()) {
        units += replacement_character;
    }
    replace_lone_surrogates(units);
    return utf8::utf16to8(units);
}

}  // namespace noisec::unicode
