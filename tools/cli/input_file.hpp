#pragma once

#include <string>

namespace noisec::cli {

/// A file's bytes. Throws Error with the reason.
[[nodiscard]] std::string read_file(const std::string& path);

/// The text that an argument names, and the name to show for it.
struct Input {
    std::string name;
    std::string text;
};

/// Reads a file, or standard input for "-".
[[nodiscard]] Input read_input(const std::string& argument);

}  // namespace noisec::cli
