#include "runtime/platform/exit.hpp"

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "runtime/platform/exit_hooks.hpp"

namespace noisec {
namespace {

std::atomic<bool> is_exiting = false;
std::atomic<int> blockers = 0;
thread_local int own_blockers = 0;

/// Handlers run in the reverse order of their registration, together with statics' destructors.
bool run_before_existing_statics() noexcept {
    return std::atexit(wait_for_exit_blockers) == 0;
}

/// The libraries that we link are loaded first, so this comes before their statics' destructors.
[[maybe_unused]] const bool is_watched = run_before_existing_statics();

}  // namespace

void wait_for_exit_blockers() {
    is_exiting = true;
    if (other_threads_are_gone()) {
        return;
    }
    for (int seen = blockers; seen > own_blockers; seen = blockers) {
        blockers.wait(seen);
    }
}

void forget_exit_blockers() {
    blockers = 0;
}

bool thread_blocks_exit() {
    return own_blockers > 0;
}

bool is_process_exiting() {
    return is_exiting || other_threads_are_gone();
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
    protect_new_statics();
    --own_blockers;
    --blockers;
    blockers.notify_all();
}

}  // namespace noisec
