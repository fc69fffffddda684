#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <mutex>
#include <string>
#include <utility>

namespace noisec::designer {

/// The values that were used last. Threads may share it.
template <class Value>
class Recent {
public:
    explicit Recent(std::size_t capacity) : capacity_(capacity) {}

    /// Others wait while `make` runs, since they are most likely after the same value.
    template <class Make, class IsFresh>
    Value get(const std::string& key, Make make, IsFresh is_fresh) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found != entries_.end() && is_fresh(found->second)) {
            entries_.splice(entries_.begin(), entries_, found);
        } else {
            entries_.emplace_front(key, make());
        }
        if (entries_.size() > capacity_) {
            entries_.pop_back();
        }
        return entries_.front().second;
    }

    template <class Make>
    Value get(const std::string& key, Make make) {
        return get(key, make, [](const Value& /*value*/) { return true; });
    }

private:
    using Entry = std::pair<std::string, Value>;

    std::size_t capacity_;
    std::mutex mutex_;
    std::list<Entry> entries_;
};

}  // namespace noisec::designer
