#include "noisec/jit.hpp"

namespace noisec {

std::shared_ptr<Backend> jit(std::optional<SimdLevel> /*level*/) {
    return nullptr;
}

}  // namespace noisec
