#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "noisec/error.hpp"
#include "noisec/limits.hpp"

namespace noisec::test {

/// Low, so that no input takes long, and so that the fuzzer reaches each.
inline constexpr Limits low_limits{.nesting = 24,
                                   .imports = 4,
                                   .loop_rounds = 64,
                                   .array_size = 300,
                                   .expressions = 30'000,
                                   .program_size = 3000,
                                   .sample_cost = 20'000};

inline void require(bool holds, std::string_view otherwise) {
    if (!holds) {
        throw std::logic_error(std::string(otherwise));
    }
}

inline bool names_a_limit(std::string_view message) {
    return message.find("past the limit") != std::string_view::npos;
}

}  // namespace noisec::test
