#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <fmt/format.h>

#include "noisec/value_type.hpp"

namespace noisec::cli {

/// The header of a NumPy file, version 1.0, for little-endian numbers in an array of at least two
/// axes, the last one fastest.
[[nodiscard]] inline std::string npy_header(std::span<const std::int64_t> shape, ValueType type) {
    // NumPy's letters for the kinds of number are those that start our names.
    std::string text =
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': (",
                    size_of(type) == 1 ? '|' : '<', to_string(type)[0], size_of(type));
    for (const std::int64_t length : shape) {
        text += fmt::format("{}, ", length);
    }
    text += ")}";

    // The numbers start at a multiple of 64 bytes.
    constexpr std::size_t lead = 10;
    text.resize((lead + text.size() + 64) / 64 * 64 - lead, ' ');
    text.back() = '\n';
    std::string header = "\x93NUMPY";
    header += {1, 0, static_cast<char>(text.size() & 0xff), static_cast<char>(text.size() >> 8)};
    return header + text;
}

}  // namespace noisec::cli
