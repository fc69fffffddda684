#include "tools/cli/text_lines.hpp"

#include <cstddef>
#include <string>

#include <fmt/core.h>

#include "noisec/compile.hpp"

namespace noisec::cli {

void for_each_line(InputFile& file,
                   const std::function<void(std::string_view where, std::string_view line)>& use) {
    using namespace std::string_view_literals;
    constexpr std::size_t longest = 65536;

    // Lines are cut before they are decoded, so that no character is split between two blocks.
    std::string block = file.read(longest);
    const bool is_big_endian = block.starts_with("\xfe\xff");
    const bool is_utf16 = is_big_endian || block.starts_with("\xff\xfe");
    const std::string mark = block.substr(0, is_utf16 ? 2 : 0);
    const std::size_t width = is_utf16 ? 2 : 1;
    const std::string_view feed = (is_big_endian ? "\0\n"sv : "\n\0"sv).substr(0, width);
    const std::string_view carriage = (is_big_endian ? "\0\r"sv : "\r\0"sv).substr(0, width);

    std::size_t number = 1;
    std::string line;
    const auto where = [&] { return fmt::format("{}:{}", file.name(), number); };
    const auto end_line = [&] {
        use(where(), decode_text(mark + line));
        line.clear();
        ++number;
    };
    bool follows_carriage = false;
    for (block.erase(0, mark.size()); !block.empty(); block = file.read(longest)) {
        for (std::size_t at = 0; at < block.size(); at += width) {
            const std::string_view unit = std::string_view(block).substr(at, width);
            if (unit != feed && unit != carriage) {
                line += unit;
            } else if (unit == carriage || !follows_carriage) {
                end_line();
            }
            follows_carriage = unit == carriage;
            if (line.size() > longest) {
                throw Error(fmt::format("{}: this line has more than {} bytes", where(), longest));
            }
        }
    }
    end_line();
}

}  // namespace noisec::cli
