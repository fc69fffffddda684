#pragma once

#include <atomic>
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
    /// It should end soon once `is_stopping` returns true, since another thread waits for that.
    using Job = std::function<void(const std::function<bool()>& is_stopping)>;

    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    /// Drops the jobs that have not begun, and waits for the one that has.
    ~Background();

    /// A job must not own this, and must not throw. It is dropped if no thread can be started.
    void submit(Job job);

private:
    void work();

    std::mutex mutex_;
    std::deque<Job> jobs_;
    bool is_working_ = false;
    std::atomic<bool> is_ending_ = false;
    std::thread thread_;
};

}  // namespace noisec
