#pragma once

#include <cstddef>
#include <span>
#include <string_view>

/// What libFuzzer calls. Each returns whether its input was accepted, and throws only for a fault.
namespace noisec::test {

/// Outlines, inspects and compiles `text`, and runs what compiles.
bool try_script(std::string_view text);

/// Loads `file` as it is and with its length and checksum mended, and runs what loads.
bool try_program_file(std::span<const std::byte> file);

/// Formats `text`, and has the language server answer each request about it. Returns whether a name
/// was renamed. A text that starts with `{` is instead sent to the server, as a message on each
/// line.
bool try_editing(std::string_view text);

}  // namespace noisec::test
