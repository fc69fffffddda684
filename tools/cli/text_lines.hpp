#pragma once

#include <functional>
#include <string_view>

#include "tools/cli/input_file.hpp"

namespace noisec::cli {

/// Hands `use` the place of each line, as "file:7", and its text, as decode_text() gives it. A line
/// ends in LF, CRLF or CR. Throws Error at one of more than 64 KiB.
void for_each_line(InputFile& file,
                   const std::function<void(std::string_view where, std::string_view line)>& use);

}  // namespace noisec::cli
