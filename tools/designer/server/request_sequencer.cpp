#include "tools/designer/server/request_sequencer.hpp"

#include <algorithm>

#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {

void Turn::check() const {
    if (*latest_ > number_ || (is_given_up_ && is_given_up_())) {
        throw Refusal(Status::dropped, "");
    }
}

Turn RequestSequencer::take(const std::string& lane, std::uint64_t number) {
    constexpr std::size_t most_lanes = 256;
    constexpr std::size_t longest_name = 64;
    if (lane.size() > longest_name) {
        throw Refusal(Status::malformed, "the lane's name is too long");
    }
    const std::scoped_lock lock(mutex_);
    // Each load of the page brings lanes of its own.
    if (lanes_.size() >= most_lanes) {
        std::erase_if(lanes_, [](const auto& entry) { return entry.second.use_count() == 1; });
    }
    Turn::Latest& latest = lanes_[lane];
    if (!latest) {
        latest = std::make_shared<std::atomic<std::uint64_t>>(0);
    }
    *latest = std::max(latest->load(), number);
    Turn turn(latest, number, is_given_up_);
    turn.check();
    return turn;
}

}  // namespace noisec::designer
