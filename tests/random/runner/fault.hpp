#pragma once

#include <string>

namespace noisec::test {

struct Fault {
    /// What stays the same as a case shrinks, as "jit gives other bits". It is one line.
    std::string kind;
    std::string detail{};
};

}  // namespace noisec::test
