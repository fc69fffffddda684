#include "noisec/compile.hpp"

namespace noisec {

std::string decode_text(std::string_view bytes) {
    constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
    return std::string(bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0));
}

}  // namespace noisec
