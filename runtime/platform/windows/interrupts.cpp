#include "runtime/platform/interrupts.hpp"

#include <cstdio>
#include <mutex>
#include <set>

#include <windows.h>

#include "runtime/platform/console.hpp"

namespace noisec::inline platform {
namespace {

/// It is never destroyed, since Ctrl-C may come while the process exits.
struct Writing {
    std::recursive_mutex mutex;
    std::set<const std::filesystem::path*> unfinished;
};

Writing& writing() {
    static auto* const state = new Writing;
    return *state;
}

/// Runs on a thread of its own.
BOOL WINAPI remove_and_stop(DWORD /*event*/) {
    writing().mutex.lock();
    for (const std::filesystem::path* const path : writing().unfinished) {
        DeleteFileW(path->c_str());
    }
    if (!writing().unfinished.empty()) {
        // On a terminal, the current line holds a progress bar.
        std::fprintf(stderr, "%snoisec: interrupted; no file was written\n",
                     errors_go_to_terminal() ? "\n" : "");
    }
    // The usual way would run destructors after it had ended the threads that they wait for.
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

[[maybe_unused]] const BOOL is_handled = []() noexcept {
    return SetConsoleCtrlHandler(remove_and_stop, TRUE);
}();

}  // namespace

RemovedOnInterrupt::RemovedOnInterrupt(const std::filesystem::path& path) : path_(path) {
    const InterruptsHeld held;
    writing().unfinished.insert(&path_);
}

RemovedOnInterrupt::~RemovedOnInterrupt() {
    const InterruptsHeld held;
    writing().unfinished.erase(&path_);
}

InterruptsHeld::InterruptsHeld() {
    writing().mutex.lock();
}

InterruptsHeld::~InterruptsHeld() {
    writing().mutex.unlock();
}

}  // namespace noisec::inline platform
