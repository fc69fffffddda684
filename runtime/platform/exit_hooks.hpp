#pragma once

// What exit.cpp and each system's own part of it need from each other.

namespace noisec {

/// Marks the process as exiting, and waits for the `ExitBlocker`s of other threads.
void wait_for_exit_blockers();

/// For the child of a fork, which has none of its parent's threads to wait for.
void forget_exit_blockers();

[[nodiscard]] bool thread_blocks_exit();

inline namespace platform {

/// Whether the system has already ended all other threads, so that none can be waited for.
[[nodiscard]] bool other_threads_are_gone();

/// Sees to it that the statics which were made under a blocker outlive all later blockers.
void protect_new_statics();

}  // namespace platform
}  // namespace noisec
