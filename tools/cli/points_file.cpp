#include "tools/cli/points_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "tools/cli/input_file.hpp"
#include "tools/cli/numbers.hpp"
#include "tools/cli/usage_error.hpp"

namespace noisec::cli {
namespace {

/// Commas and blanks do not mix, so that decimal commas, as in "1,5 2", are not misread.
std::vector<double> parse_coordinates(std::string_view where, std::string_view text) {
    if (text.find(',') != std::string_view::npos) {
        return parse_finite_list(where, text);
    }
    std::vector<double> values;
    while (!(text = trimmed(text)).empty()) {
        const std::size_t length = std::min(text.find_first_of(" \t"), text.size());
        values.push_back(parse_finite(where, text.substr(0, length)));
        text.remove_prefix(length);
    }
    return values;
}

}  // namespace

void Points::add(std::string_view where, std::string_view text) {
    const std::vector<double> values = parse_coordinates(where, text);
    if (values.size() == 2 && in_3d.empty()) {
        in_2d.push_back({values[0], values[1]});
    } else if (values.size() == 3 && in_2d.empty()) {
        in_3d.push_back({values[0], values[1], values[2]});
    } else if (values.size() == 2 || values.size() == 3) {
        throw UsageError(fmt::format("{}: this point has {} coordinates, but those before have {}",
                                     where, values.size(), in_2d.empty() ? 3 : 2));
    } else {
        throw UsageError(
            fmt::format("{}: a point has 2 or 3 coordinates, not {}", where, values.size()));
    }
}

void read_points_file(const std::string& path, Points& points) {
    const Input input = read_input(path);
    std::string_view text = input.text;
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw Error(input.name + ": the file is UTF-16; save it as UTF-8");
    }
    if (constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
        text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
    }

    std::size_t line_number = 0;
    try {
        for (const std::string_view line : split(text, '\n')) {
            ++line_number;
            const std::string_view point = trimmed(line.substr(0, line.find('#')));
            if (!point.empty()) {
                points.add(fmt::format("{}:{}", input.name, line_number), point);
            }
        }
    } catch (const UsageError& error) {
        // The fault is the file's, not the call's.
        throw Error(error.what());
    }
}

}  // namespace noisec::cli
