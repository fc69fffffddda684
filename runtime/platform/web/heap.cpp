#include <cstddef>

#include <malloc.h>

/// For the npm package.
extern "C" std::size_t noisec_memory_in_use() {
    return static_cast<std::size_t>(mallinfo().uordblks);
}
