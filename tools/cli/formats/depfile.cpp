#include "tools/cli/formats/depfile.hpp"

#include <locale>

#include <fmt/format.h>

#include "noisec/error.hpp"
#include "runtime/platform/paths.hpp"

namespace noisec::cli {
namespace {

/// Scripts choose the names of their imports, and make would run what follows a ';' or a line end.
std::string escaped_for_make(const std::string& file) {
    const std::string path = path_text(absolute_path(file));
    std::string text;
    for (const char letter : path) {
        if (std::iscntrl(letter, std::locale::classic()) || letter == ';' || letter == '\\') {
            throw Error(fmt::format(
                "--depfile cannot list {:?}, since make would misread its name; rename it", path));
        }
        // Tools know the colon of a drive, as in C:/, and would keep a backslash before it.
        const bool is_drive = text.size() == 1 && path[0] != '/';
        const bool is_special = letter == ' ' || letter == '#' || (letter == ':' && !is_drive);
        text.append(is_special ? "\\" : letter == '$' ? "$" : "") += letter;
    }
    return text;
}

}  // namespace

std::string depfile_text(const std::string& output, const std::vector<std::string>& inputs) {
    std::string rule = escaped_for_make(output) + ":";
    for (const std::string& input : inputs) {
        rule.append(" ").append(escaped_for_make(input));
    }
    return rule + "\n";
}

}  // namespace noisec::cli
