#include "runtime/platform/exit_hooks.hpp"

#include <pthread.h>
#include <unistd.h>

#include "runtime/platform/exit.hpp"

namespace noisec::inline platform {
namespace {

[[maybe_unused]] const int registered = pthread_atfork(nullptr, nullptr, forget_exit_blockers);

#if defined(__linux__)
/// A shared LLVM makes statics in the middle of its first compile, later than our handlers were
/// registered. The main thread's own objects are destroyed before any static, so one of them waits.
[[maybe_unused]] const bool main_thread_is_watched = []() noexcept {
    struct Watch {
        ~Watch() { wait_for_exit_blockers(); }
    };
    if (gettid() != getpid()) {
        return false;
    }
    thread_local const Watch watch;
    return true;
}();
#endif

}  // namespace

bool other_threads_are_gone() {
    return false;
}

void protect_new_statics() {
    watch_for_exit();
}

}  // namespace noisec::inline platform
