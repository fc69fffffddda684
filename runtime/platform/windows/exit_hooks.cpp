#include "runtime/platform/exit_hooks.hpp"

// From ntdll. It is true once the system has ended all other threads, and only tells the DLLs.
extern "C" unsigned char RtlDllShutdownInProgress();  // NOLINT(readability-identifier-naming)

namespace noisec::inline platform {

bool other_threads_are_gone() {
    return RtlDllShutdownInProgress() != 0;
}

/// `filter_handler` has done that.
void protect_new_statics() {}

// The linker's --wrap sends all calls of atexit here. On Windows they wait for an `exit` that has
// begun, which in turn waits for a blocker. So the statics made under one are never destroyed.
extern "C" int register_handler(void (*handler)()) asm("__real_atexit");
extern "C" int filter_handler(void (*handler)()) asm("__wrap_atexit");

int filter_handler(void (*handler)()) {
    return thread_blocks_exit() ? 0 : register_handler(handler);
}

}  // namespace noisec::inline platform
