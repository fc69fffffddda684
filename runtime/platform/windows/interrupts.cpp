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

/// Runs on a thread of its own. The next handler ends the process, so the lock is never freed.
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
    return FALSE;
}

}  // namespace

RemovedOnInterrupt::RemovedOnInterrupt(const std::filesystem::path& path) : path_(path) {
    [[maybe_unused]] static const BOOL is_handled = SetConsoleCtrlHandler(remove_and_stop, TRUE);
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
