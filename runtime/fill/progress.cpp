#include "runtime/fill/progress.hpp"

namespace noisec {

void Progress::count_tile() {
    const std::int64_t done = done_.fetch_add(1, std::memory_order_relaxed) + 1;
    if (std::this_thread::get_id() != caller_ || Clock::now() < due_) {
        return;
    }
    try {
        report_(static_cast<double>(done) / static_cast<double>(tiles_));
    } catch (...) {
        thrown_ = std::current_exception();
        is_cancelled_.store(true, std::memory_order_relaxed);
    }
    due_ = Clock::now() + interval;
}

void Progress::finish() const {
    if (thrown_) {
        std::rethrow_exception(thrown_);
    }
}

}  // namespace noisec
