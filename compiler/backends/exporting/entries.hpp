#pragma once

#include <string_view>
#include <vector>

#include "compiler/backends/exporting/interface.hpp"
#include "compiler/loop_ir/ir.hpp"

namespace noisec::exporting {

struct Entries {
    /// One of the header's functions.
    struct Function {
        /// After the kernel's name and "_".
        std::string_view name;
        /// It takes the function's arguments, and its caller has put the thread in IEEE mode.
        std::size_t routine = 0;
    };

    loops::Module module;
    std::vector<Function> functions{};
};

/// All that the runtime does around a kernel, as loop IR: checks, tiles and coordinates.
[[nodiscard]] Entries trace_entries(const Interface& interface, const loops::Target& target);

}  // namespace noisec::exporting
