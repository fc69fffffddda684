#pragma once

#include <cstddef>
#include <span>
#include <string_view>

/// What libFuzzer calls. Each returns whether its input was accepted, and throws only for a fault.
namespace noisec::test {

/// Outlines, formats, inspects and compiles `text`, and runs what compiles.
bool try_script(std::string_view text);

/// Loads `file` as it is and with its length and checksum mended, and runs what loads.
bool try_program_file(std::span<const std::byte> file);

}  // namespace noisec::test
