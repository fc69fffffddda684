#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace noisec::designer {

/// A lane is a stream of numbered requests, such as those for one view, of which only the latest
/// is still wanted. This is one request's place in its lane.
class Turn {
public:
    using Latest = std::shared_ptr<std::atomic<std::uint64_t>>;

    Turn(Latest latest, std::uint64_t number, const std::function<bool()>& is_given_up)
        : latest_(std::move(latest)), number_(number), is_given_up_(is_given_up) {}

    /// Throws a Refusal once a later request has come.
    void check() const;

private:
    Latest latest_;
    std::uint64_t number_;
    const std::function<bool()>& is_given_up_;
};

class RequestSequencer {
public:
    explicit RequestSequencer(std::function<bool()> is_given_up)
        : is_given_up_(std::move(is_given_up)) {}

    /// Throws as Turn::check does.
    [[nodiscard]] Turn take(const std::string& lane, std::uint64_t number);

private:
    std::function<bool()> is_given_up_;
    std::mutex mutex_;
    std::map<std::string, Turn::Latest> lanes_;
};

}  // namespace noisec::designer
