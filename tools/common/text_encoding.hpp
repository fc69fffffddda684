#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace noisec::inline tools {

/// A file's bytes as a tool edits them: UTF-8, with bare line feeds and no byte order mark. What
/// is neither UTF-8 nor UTF-16 is taken for Latin-1, which has a character for every byte, so a
/// comment in any encoding is saved as it was.
[[nodiscard]] std::string to_edited_text(std::string_view bytes);

/// Whether to_edited_text() keeps all of the bytes, which it cannot for damaged UTF-16.
[[nodiscard]] bool survives_editing(std::string_view bytes);

/// Both are UTF-8.
[[nodiscard]] std::string with_line_ends_of(std::string_view model, std::string_view text);

/// An edited text in the encoding of `model`, with its mark and line ends. Nothing if that
/// encoding lacks one of the characters.
[[nodiscard]] std::optional<std::string> encode_like(std::string_view model, std::string_view text);

}  // namespace noisec::inline tools
