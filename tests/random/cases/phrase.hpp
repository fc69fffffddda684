#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace noisec::test {

/// As much of a type as decides where an expression may stand. An integer is also a number, and an
/// array holds three numbers. What is no expression has none.
enum class Sort : std::uint8_t { none, number, integer, boolean, vec2, vec3, vec4, array };

inline bool is_vector(Sort sort) {
    return sort == Sort::vec2 || sort == Sort::vec3 || sort == Sort::vec4;
}

inline int components_of(Sort sort) {
    return is_vector(sort) ? 2 + static_cast<int>(sort) - static_cast<int>(Sort::vec2) : 1;
}

/// A piece of a script, as a tree that can be shrunk.
struct Phrase {
    Sort sort = Sort::none;
    /// Each `$` stands for the next part, and an `@` for a list of all the rest.
    std::string form{};
    std::vector<Phrase> parts{};
    std::string separator = ", ";

    [[nodiscard]] std::string text() const {
        std::string all;
        auto next = parts.begin();
        for (const char letter : form) {
            if (letter == '$') {
                all += next++->text();
            } else if (letter != '@') {
                all += letter;
            }
            for (const auto first = next; letter == '@' && next != parts.end(); ++next) {
                all.append(next == first ? "" : separator).append(next->text());
            }
        }
        return all;
    }
};

inline Phrase labelled(std::string_view name, Phrase value) {
    return {Sort::none, std::string(name).append(": $"), {std::move(value)}};
}

}  // namespace noisec::test
