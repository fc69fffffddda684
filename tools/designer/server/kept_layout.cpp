#include "tools/designer/server/kept_layout.hpp"

#include <map>
#include <ranges>

#include "noisec/format.hpp"
#include "noisec/outline.hpp"

namespace noisec::designer {
namespace {

std::optional<std::string> formatted(std::string_view text, const Limits& limits) {
    try {
        return format_script(text, {.limits = limits});
    } catch (const ScriptError&) {
        return std::nullopt;
    }
}

std::string part_of(const std::string& text, const Outline::Node& node) {
    return text.substr(node.span.begin, node.span.end - node.span.begin);
}

}  // namespace

std::string with_layout_kept(const std::string& before, std::string after, const Limits& limits) {
    if (formatted(before, limits) == before) {
        return formatted(after, limits).value_or(after);
    }
    std::map<std::string, std::string> earlier;
    for (const Outline::Node& node : outline(before, limits).nodes) {
        if (!node.parent) {
            earlier.emplace(node.name, part_of(before, node));
        }
    }
    const Outline now = outline(after, limits);
    for (const Outline::Node& node : std::views::reverse(now.nodes)) {
        if (node.parent) {
            continue;
        }
        const std::string text = part_of(after, node);
        const auto old = earlier.find(node.name);
        if (old != earlier.end() &&
            (old->second == text || formatted(old->second, limits) != old->second + "\n")) {
            continue;
        }
        if (const std::optional<std::string> neat = formatted(text, limits)) {
            after.replace(node.span.begin, text.size(), *neat, 0, neat->size() - 1);
        }
    }
    return after;
}

}  // namespace noisec::designer
