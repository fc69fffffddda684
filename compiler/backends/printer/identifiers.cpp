#include "compiler/backends/printer/identifiers.hpp"

#include <algorithm>
#include <functional>
#include <sstream>

#include "runtime/support/words.hpp"

namespace noisec::source {
namespace {

/// The keywords of C and C++, and the macros in lower case that common headers and compilers
/// define.
constexpr std::string_view reserved =
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t "
    "char32_t char8_t class co_await co_return co_yield compl complex concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double dynamic_cast else "
    "enum errno explicit export extern false far float for friend goto i386 if imaginary inline "
    "int "
    "int32_t int64_t interface linux long math_errhandling mutable namespace near new noexcept "
    "noreturn not not_eq nullptr operator or or_eq pascal private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof small static static_assert "
    "static_cast stderr stdin stdout struct switch template this thread_local throw true try "
    "typedef "
    "typeid typename typeof typeof_unqual uint64_t union unix unsigned using virtual void volatile "
    "wchar_t while xor xor_eq";

}  // namespace

bool is_identifier(std::string_view name) {
    return !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, is_word_character);
}

Identifiers::Identifiers(std::string_view taken) {
    std::istringstream words(std::string(reserved).append(" ").append(taken));
    words.exceptions(std::ios::badbit);
    for (std::string word; words >> word;) {
        taken_.insert(word);
    }
}

std::string Identifiers::take(std::string_view wanted) {
    std::string name(wanted);
    std::ranges::replace_if(name, std::not_fn(is_word_character), '_');
    if (!is_identifier(name)) {
        name.insert(0, 1, 'n');
    }
    // A name in capitals may be anyone's macro.
    if (std::ranges::none_of(name, is_lower)) {
        name += '_';
    }
    while (!taken_.insert(name).second) {
        name += '_';
    }
    return name;
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        // Two question marks may start a trigraph.
        if (code >= ' ' && code <= '~' && letter != '"' && letter != '\\' && letter != '?') {
            literal += letter;
            continue;
        }
        literal += '\\';
        for (const int shift : {6, 3, 0}) {
            literal += static_cast<char>('0' + (code >> shift & 7));
        }
    }
    return literal + '"';
}

}  // namespace noisec::source
