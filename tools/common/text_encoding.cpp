#include "tools/common/text_encoding.hpp"

#include "noisec/compile.hpp"
#include "runtime/support/unicode.hpp"

namespace noisec::inline tools {
namespace {

std::optional<std::string> in_encoding_of(std::string_view model, std::string_view text) {
    const unicode::Encoding encoding = unicode::encoding_of(model);
    if (unicode::is_utf16(encoding) || unicode::is_valid(model)) {
        return unicode::encode(text, encoding);
    }
    std::optional<std::string> bytes = unicode::to_latin1(text);
    if (bytes) {
        bytes->insert(0, unicode::byte_order_mark(encoding));
    }
    return bytes;
}

std::string with_line_ends(std::string_view text, std::string_view end) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r' && text[i] != '\n') {
            result += text[i];
        } else if (!text.substr(i).starts_with("\r\n")) {
            result += end;
        }
    }
    return result;
}

}  // namespace

std::string to_edited_text(std::string_view bytes) {
    const std::string text = decode_text(bytes);
    return with_line_ends(unicode::is_valid(text) ? text : unicode::from_latin1(text), "\n");
}

bool survives_editing(std::string_view bytes) {
    return !unicode::is_utf16(unicode::encoding_of(bytes)) ||
           in_encoding_of(bytes, decode_text(bytes)) == bytes;
}

std::string with_line_ends_of(std::string_view model, std::string_view text) {
    const auto has = [&](std::string_view end) { return model.find(end) != std::string::npos; };
    return with_line_ends(text, has("\r\n") ? "\r\n" : has("\r") && !has("\n") ? "\r" : "\n");
}

std::optional<std::string> encode_like(std::string_view model, std::string_view text) {
    return in_encoding_of(model, with_line_ends_of(decode_text(model), text));
}

}  // namespace noisec::inline tools
