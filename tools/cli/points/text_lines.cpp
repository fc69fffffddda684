#include "tools/cli/points/text_lines.hpp"

#include <string>

#include <fmt/format.h>

#include "noisec/error.hpp"
#include "runtime/support/unicode.hpp"

namespace noisec::cli {

void for_each_line(InputFile& file,
                   const std::function<void(std::string_view where, std::string_view line)>& use) {
    std::size_t number = 1;
    std::string line;
    const auto where = [&] { return fmt::format("{}:{}", file.name(), number); };

    unicode::Decoder decoder;
    char previous = 0;
    for (bool is_last = false; !is_last;) {
        const std::string block = file.read(max_line_bytes);
        is_last = block.empty();
        for (const char byte : decoder.decode(block, is_last)) {
            if (byte != '\n' && byte != '\r') {
                line += byte;
            } else if (byte == '\r' || previous != '\r') {
                use(where(), line);
                line.clear();
                ++number;
            }
            previous = byte;
            if (line.size() > max_line_bytes) {
                throw Error(
                    fmt::format("{}: this line has more than {} bytes", where(), max_line_bytes));
            }
        }
    }
    use(where(), line);
}

}  // namespace noisec::cli
