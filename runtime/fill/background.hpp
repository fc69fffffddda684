#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace noisec {

/// Runs jobs in order, on a thread that lives only while there are any.
///
/// No job runs while the process exits: exit waits for the one that has begun, since the statics
/// that it uses are about to be destroyed.
class Background {
public:
    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    /// Drops the jobs that have not begun, and waits for the one that has.
    ~Background();

    /// A job must not own this, and must not throw. It is dropped if no thread can be started.
    void submit(std::function<void()> job);

private:
    void work();

    std::mutex mutex_;
    std::deque<std::function<void()>> jobs_;
    bool is_working_ = false;
    std::thread thread_;
};

}  // namespace noisec
