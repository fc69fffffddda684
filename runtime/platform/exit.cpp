#include "runtime/platform/exit.hpp"

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>

#if defined(__unix__) || defined(__APPLE__)
#include <pthread.h>
#include <unistd.h>
#elif defined(_WIN32)
// From ntdll. It is true once the system has ended all other threads, and only tells the DLLs.
extern "C" unsigned char RtlDllShutdownInProgress();  // NOLINT(readability-identifier-naming)
#endif

namespace noisec {
namespace {

std::atomic<bool> is_exiting = false;
std::atomic<int> blockers = 0;
thread_local int own_blockers = 0;

void wait_for_blockers() {
    is_exiting = true;
#if defined(_WIN32)
    if (RtlDllShutdownInProgress() != 0) {
        return;
    }
#endif
    for (int seen = blockers; seen > own_blockers; seen = blockers) {
        blockers.wait(seen);
    }
}

/// Handlers run in the reverse order of their registration, together with statics' destructors.
bool run_before_existing_statics() noexcept {
    return std::atexit(wait_for_blockers) == 0;
}

/// The libraries that we link are loaded first, so this comes before their statics' destructors.
[[maybe_unused]] const bool is_watched = run_before_existing_statics();

#if defined(__unix__) || defined(__APPLE__)
/// The child of a fork has none of its parent's threads to wait for.
[[maybe_unused]] const int registered = pthread_atfork(nullptr, nullptr, [] { blockers = 0; });
#endif

#if defined(__linux__)
/// A shared LLVM makes statics in the middle of its first compile, later than our handlers were
/// registered. The main thread's own objects are destroyed before any static, so one of them waits.
[[maybe_unused]] const bool main_thread_is_watched = []() noexcept {
    struct Watch {
        ~Watch() { wait_for_blockers(); }
    };
    if (gettid() != getpid()) {
        return false;
    }
    thread_local const Watch watch;
    return true;
}();
#endif

}  // namespace

bool is_process_exiting() {
#if defined(_WIN32)
    return is_exiting || RtlDllShutdownInProgress() != 0;
#else
    return is_exiting;
#endif
}

void watch_for_exit() {
    static std::atomic<std::uint64_t> calls = 0;
    // Ever more rarely, since libraries make their statics early and a handler cannot be removed.
    if (std::has_single_bit(++calls) && !is_exiting) {
        run_before_existing_statics();
    }
}

ExitBlocker::ExitBlocker() {
    ++own_blockers;
    ++blockers;
}

ExitBlocker::~ExitBlocker() {
#if !defined(_WIN32)
    // The work may have made statics.
    watch_for_exit();
#endif
    --own_blockers;
    --blockers;
    blockers.notify_all();
}

#if defined(_WIN32)
// The linker's --wrap sends all calls of atexit here. On Windows they wait for an `exit` that has
// begun, which in turn waits for a blocker. So the statics made under one are never destroyed.
extern "C" int register_handler(void (*handler)()) asm("__real_atexit");
extern "C" int filter_handler(void (*handler)()) asm("__wrap_atexit");

int filter_handler(void (*handler)()) {
    return own_blockers > 0 ? 0 : register_handler(handler);
}
#endif

}  // namespace noisec
