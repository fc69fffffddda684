#pragma once

#include <string>
#include <string_view>

namespace noisec::test {

/// The bytes of a file in UTF-16, with its mark.
inline std::string utf16_file(std::u16string_view text, bool is_big_endian = false) {
    std::string bytes = is_big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char16_t unit : text) {
        const auto high = static_cast<char>(unit >> 8);
        const auto low = static_cast<char>(unit);
        bytes.append({is_big_endian ? high : low, is_big_endian ? low : high});
    }
    return bytes;
}

}  // namespace noisec::test
