#include "runtime/fill/background.hpp"

#include <atomic>
#include <bit>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <utility>

#if defined(__unix__) || defined(__APPLE__)
#include <pthread.h>
#include <unistd.h>
#endif

namespace noisec {
namespace {

/// Lets jobs run until the process starts to exit.
class ExitGate {
public:
    /// It is never destroyed, since it is needed while other statics are.
    static ExitGate& instance() {
        static auto* const gate = new ExitGate;
        [[maybe_unused]] static const bool is_hooked = [] {
            close_at_exit();
#if defined(__unix__) || defined(__APPLE__)
            // The child of a fork has none of its parent's jobs to wait for, but may have its own.
            pthread_atfork(nullptr, nullptr, [] { std::construct_at(gate); });
#endif
            return true;
        }();
        return *gate;
    }

    void run_if_open(const std::function<void()>& job) {
        std::unique_lock lock(mutex_);
        if (is_open_) {
            ++running_;
            lock.unlock();
            job();
            // Ahead of the statics that the job made, and ever more rarely, since LLVM makes its
            // own early and a handler cannot be taken back.
            if (std::has_single_bit(++finished_)) {
                close_at_exit();
            }
            lock.lock();
            --running_;
            idle_.notify_all();
        }
    }

    [[nodiscard]] bool is_open() const { return is_open_; }

    void close() {
        std::unique_lock lock(mutex_);
        is_open_ = false;
        idle_.wait(lock, [this] { return running_ == 0; });
    }

private:
    static void close_at_exit() {
        static_cast<void>(std::atexit([] { instance().close(); }));
    }

    std::atomic<std::uint64_t> finished_ = 0;
    std::mutex mutex_;
    std::condition_variable idle_;
    std::atomic<bool> is_open_ = true;
    int running_ = 0;
};

#if defined(__linux__)
/// Statics that LLVM makes during the first job are destroyed before our `atexit` handler runs. The
/// main thread's own objects are destroyed before any static, so one of those closes the gate too.
[[maybe_unused]] const bool main_thread_is_watched = []() noexcept {
    struct Watch {
        ~Watch() { ExitGate::instance().close(); }
    };
    if (gettid() != getpid()) {
        return false;
    }
    thread_local const Watch watch;
    return true;
}();
#endif

}  // namespace

Background::~Background() {
    is_ending_ = true;
    {
        const std::scoped_lock lock(mutex_);
        jobs_.clear();
    }
    if (thread_.joinable()) {
        thread_.join();
    }
}

void Background::submit(Job job) {
    ExitGate::instance();
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    if (is_working_) {
        return;
    }
    if (thread_.joinable()) {
        thread_.join();
    }
    try {
        thread_ = std::thread([this] { work(); });
        is_working_ = true;
    } catch (const std::system_error&) {
        jobs_.clear();
    }
}

void Background::work() {
    std::unique_lock lock(mutex_);
    while (!jobs_.empty()) {
        const Job job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        ExitGate& gate = ExitGate::instance();
        gate.run_if_open([&] { job([&] { return is_ending_ || !gate.is_open(); }); });
        lock.lock();
    }
    is_working_ = false;
}

}  // namespace noisec
