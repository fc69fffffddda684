#pragma once

// This replaces operator new, so only one file of a program may include it.

#include <functional>
#include <new>

#include "tests/support/aligned_memory.hpp"
#include "tests/support/sanitizers.hpp"

inline thread_local int allocations = 0;

// NOLINTBEGIN: these names and signatures are not ours to choose.
#ifdef NOISEC_SANITIZER_ALLOCATES

// A sanitizer has an operator new of its own, and must keep it to do its work.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    ++allocations;
}

#else

// The forms for arrays, and those that do not throw, call these.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    if (void* const memory = noisec::test::allocate_aligned(size, alignment)) {
        return memory;
    }
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__});
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    noisec::test::free_aligned(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    noisec::test::free_aligned(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
    noisec::test::free_aligned(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    noisec::test::free_aligned(memory);
}

#endif
// NOLINTEND

namespace noisec::test {

inline int allocations_in(const std::function<void()>& work) {
    const int before = allocations;
    work();
    return allocations - before;
}

}  // namespace noisec::test
