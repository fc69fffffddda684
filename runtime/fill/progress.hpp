#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <utility>

namespace noisec {

/// Tells a host how far a fill has come, on the thread that made this, and stops all the fill's
/// threads if the host throws.
class Progress {
public:
    Progress(std::function<void(double)> report, std::int64_t tiles)
        : report_(std::move(report)), tiles_(tiles) {}

    [[nodiscard]] bool is_cancelled() const {
        return is_cancelled_.load(std::memory_order_relaxed);
    }

    /// Any thread may call it.
    void count_tile();

    /// Throws what the host threw, if anything. Call it once all threads have stopped.
    void finish() const;

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds interval{10};

    std::function<void(double)> report_;
    std::int64_t tiles_;
    std::atomic<std::int64_t> done_ = 0;
    std::atomic<bool> is_cancelled_ = false;

    std::thread::id caller_ = std::this_thread::get_id();
    Clock::time_point due_ = Clock::now() + interval;
    std::exception_ptr thrown_;
};

}  // namespace noisec
