#pragma once

#include <string>

#include "noisec/error.hpp"

namespace noisec {

inline void check_threads(int threads) {
    if (threads < 0) {
        throw Error("threads must be at least 0, not " + std::to_string(threads));
    }
}

}  // namespace noisec
