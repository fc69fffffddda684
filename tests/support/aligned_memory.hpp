#pragma once

#include <cstdlib>
#include <new>

// For tests that replace operator new.

namespace noisec::test {

inline void* allocate_aligned(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
#ifdef _WIN32
    return _aligned_malloc(size + 1, unit);
#else
    return std::aligned_alloc(unit, (size / unit + 1) * unit);
#endif
}

inline void free_aligned(void* memory) {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

}  // namespace noisec::test
