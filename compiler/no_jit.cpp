#include "noisec/jit.hpp"

namespace noisec {

std::shared_ptr<Backend> jit() {
    return nullptr;
}

}  // namespace noisec
