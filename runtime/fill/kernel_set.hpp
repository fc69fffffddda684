#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>

#include "runtime/backend/backend.hpp"
#include "runtime/platform/fork.hpp"

namespace noisec {

/// The kernel for one kind of call, made by the first thread that needs it.
///
/// A compile is too long to hold a mutex across a fork. So the slot notes the generation of the
/// process that is at work on it, and a child takes over what its parent had begun.
class KernelSlot {
public:
    /// Null until it is made. It never waits.
    [[nodiscard]] const TileKernel* ready() const { return ready_.load(std::memory_order_acquire); }

    /// Waits if another thread is making it. If `make` throws, the next call tries again.
    template <class Make>
    const TileKernel& get(Make make) {
        if (ready() == nullptr) {
            const Claim claim(being_made_in_);
            if (ready() == nullptr) {
                std::shared_ptr<const TileKernel> made = make();
                const ForkBlocker blocker;
                kernel_ = std::move(made);
                ready_.store(kernel_.get(), std::memory_order_release);
            }
        }
        return *ready();
    }

    /// True only the first time in each process.
    bool is_first_request() {
        const int now = process_generation();
        return requested_in_.load(std::memory_order_relaxed) != now &&
               requested_in_.exchange(now) != now;
    }
    void forget_request() { requested_in_ = 0; }

private:
    class Claim {
    public:
        explicit Claim(std::atomic<int>& owner) : owner_(owner) {
            const int now = process_generation();
            while (owner_.exchange(now) == now) {
                owner_.wait(now);
            }
        }
        Claim(const Claim&) = delete;
        Claim& operator=(const Claim&) = delete;
        ~Claim() {
            owner_ = 0;
            owner_.notify_all();
        }

    private:
        std::atomic<int>& owner_;
    };

    std::atomic<const TileKernel*> ready_ = nullptr;
    std::atomic<int> requested_in_ = 0;
    std::atomic<int> being_made_in_ = 0;
    std::shared_ptr<const TileKernel> kernel_;
};

/// One back end's kernels for some outputs of a program.
class KernelSet {
public:
    KernelSlot& slot(int dims, Layout layout) {
        return slots_[dims == 2 ? 0 : 1][static_cast<std::size_t>(layout)];
    }

private:
    std::array<std::array<KernelSlot, 4>, 2> slots_;
};

}  // namespace noisec
