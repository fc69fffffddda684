#pragma once

#include <cstdint>
#include <string_view>

#include "noisec/visibility.h"

namespace noisec {

/// What a script may ask of its host. Past a limit, it is refused with that limit's name. The
/// defaults are well above what real worlds need, and no later release lowers them. Each must be at
/// least 1. A program file is held to the last two.
///
///     noisec::compile(players_script, {.limits = {.sample_cost = 50'000}});
struct Limits {
    /// Of a script and all that it imports.
    std::int64_t source_bytes = 1 << 20;
    /// Brackets, calls, conditions and loops within each other. It can be raised to 256.
    std::int64_t nesting = 128;
    /// The files that are imported, however indirectly.
    std::int64_t imports = 256;
    /// Of one `for`.
    std::int64_t loop_rounds = 65'536;
    /// Of one fractal or warp. It can only be lowered.
    std::int64_t octaves = 32;
    /// The elements of one array.
    std::int64_t array_size = 65'536;
    /// The expressions that compiling goes through, with functions and loops written out.
    std::int64_t expressions = 1'000'000;
    /// The operations of all the outputs, with each octave loop counted once.
    std::int64_t program_size = 65'536;
    /// The most work that one sample of all the outputs can take. An addition is 1.
    std::int64_t sample_cost = 1'000'000;

    /// Sets one by its name, as from a file of settings. Throws Error for a wrong name or value.
    NOISEC_API void set(std::string_view name, std::int64_t value);
};

}  // namespace noisec
