#pragma once

#include "compiler/backends/exporting/interface.hpp"

namespace noisec::exporting {

/// `item(0)`, `item(1)` and so on, with commas.
template <class Item>
std::string list_of(std::size_t count, Item item) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        text.append(i == 0 ? "" : ", ").append(item(i));
    }
    return text;
}

/// Makes the calls of a kernel's self-test here, and gives its text those and the hash that they
/// should lead to.
void add_self_test(const Interface& interface, source::Blanks& words);

}  // namespace noisec::exporting
