#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <type_traits>

/// Questions about words and their letters. They know only ASCII, whatever the host's locale.
namespace noisec {

constexpr bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

constexpr bool is_letter(char letter) {
    return is_lower(letter) || (letter >= 'A' && letter <= 'Z');
}

constexpr bool is_word_character(char letter) {
    return is_letter(letter) || (letter >= '0' && letter <= '9') || letter == '_';
}

template <class Item>
constexpr bool is_among(Item item, std::initializer_list<std::type_identity_t<Item>> all) {
    return std::ranges::find(all, item) != all.end();
}

}  // namespace noisec
