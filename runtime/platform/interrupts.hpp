#pragma once

#include <filesystem>

// What Ctrl-C, and the other signals that end a process, do to files that are being written.

namespace noisec::inline platform {

/// While this lives, such a signal removes `path`, if it exists, before it ends the process.
class RemovedOnInterrupt {
public:
    /// `path` must outlive this. Throws std::system_error if too many files are being written.
    explicit RemovedOnInterrupt(const std::filesystem::path& path);
    ~RemovedOnInterrupt();
    RemovedOnInterrupt(const RemovedOnInterrupt&) = delete;
    RemovedOnInterrupt& operator=(const RemovedOnInterrupt&) = delete;

private:
    const std::filesystem::path& path_;
};

/// While this lives, such a signal waits, so that it cannot stop a commit halfway.
class InterruptsHeld {
public:
    InterruptsHeld();
    ~InterruptsHeld();
    InterruptsHeld(const InterruptsHeld&) = delete;
    InterruptsHeld& operator=(const InterruptsHeld&) = delete;
};

}  // namespace noisec::inline platform
