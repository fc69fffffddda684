#pragma once

#include <deque>
#include <string>
#include <vector>

#include "noisec/inspect.hpp"
#include "noisec/noisec.h"

// The handles that more than one of the compiler's areas needs.

struct noisec_outline {
    noisec::Outline outline;
};

struct noisec_inspection {
    explicit noisec_inspection(noisec::Inspection inspection);

    /// Their outlines have moved to `outlines`.
    std::vector<noisec::Inspection::Script> scripts;
    std::vector<noisec_outline> outlines;
    /// By script and node, its options with a zero after each.
    std::vector<std::vector<std::vector<const char*>>> options;
    std::deque<std::string> words;
};
