#include "compiler/backends/llvm/memory_reserve.hpp"

#include <new>
#include <string>
#include <type_traits>

// LLVM's strings would otherwise allocate inside the C++ library, where no call can be wrapped.
template class std::basic_string<char>;

namespace {

/// Calls a function that allocates, and again if it fails and this thread has a reserve to spend.
template <class... Arguments>
void* with_retry(void* (*allocate)(Arguments...), std::type_identity_t<Arguments>... arguments) {
    using noisec::llvm_backend::MemoryReserve;
    try {
        void* const memory = allocate(arguments...);
        if (memory != nullptr || !MemoryReserve::spend()) {
            return memory;
        }
    } catch (const std::bad_alloc&) {
        if (!MemoryReserve::spend()) {
            throw;
        }
    }
    return allocate(arguments...);
}

}  // namespace

// The linker's --wrap sends the library's calls of `symbol` to the function that this defines.
// NOLINTBEGIN(bugprone-macro-parentheses): the parameters and arguments are lists
#define NOISEC_RETRY(name, symbol, parameters, ...)                    \
    extern "C" void* real_##name parameters asm("__real_" symbol);     \
    extern "C" void* retrying_##name parameters asm("__wrap_" symbol); \
    void* retrying_##name parameters {                                 \
        return with_retry(real_##name, __VA_ARGS__);                   \
    }
// NOLINTEND(bugprone-macro-parentheses)

// The build gives the letter that stands for std::size_t in a symbol.
NOISEC_RETRY(new, "_Znw" NOISEC_SIZE_CODE, (std::size_t size), size)
NOISEC_RETRY(new_array, "_Zna" NOISEC_SIZE_CODE, (std::size_t size), size)
NOISEC_RETRY(new_aligned, "_Znw" NOISEC_SIZE_CODE "St11align_val_t",
             (std::size_t size, std::align_val_t unit), size, unit)
NOISEC_RETRY(new_or_null, "_Znw" NOISEC_SIZE_CODE "RKSt9nothrow_t",
             (std::size_t size, const std::nothrow_t& tag), size, tag)
NOISEC_RETRY(new_aligned_or_null, "_Znw" NOISEC_SIZE_CODE "St11align_val_tRKSt9nothrow_t",
             (std::size_t size, std::align_val_t unit, const std::nothrow_t& tag), size, unit, tag)
#if NOISEC_WRAPS_MALLOC
NOISEC_RETRY(malloc, "malloc", (std::size_t size), size)
NOISEC_RETRY(calloc, "calloc", (std::size_t count, std::size_t size), count, size)
NOISEC_RETRY(realloc, "realloc", (void* memory, std::size_t size), memory, size)
#endif
