#pragma once

#include <map>
#include <vector>

#include "compiler/loop_ir/ir.hpp"

namespace noisec::source {

/// A loop that `for_range` recorded, which reads best as C's `for`.
struct CountedLoop {
    loops::Id index = 0;
    loops::Id first = 0;
    loops::Id end = 0;
    loops::Id step = 0;
};

/// What of a routine is to be printed.
struct Liveness {
    explicit Liveness(const loops::Routine& routine);

    std::map<loops::Id, CountedLoop> counted_loops;
    /// Whether each instruction needs a place in its block.
    std::vector<bool> is_printed;
    /// How often each value is used by what is printed. A write is no use of its variable.
    std::vector<int> uses;
};

/// Whether an instruction only gives a value.
[[nodiscard]] inline bool is_value(loops::Code code) {
    return effect_of(code) == loops::Effect::none || code == loops::Code::load ||
           code == loops::Code::gather || code == loops::Code::read;
}

}  // namespace noisec::source
