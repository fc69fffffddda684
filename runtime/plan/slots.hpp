#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace noisec {

/// Lays out scratch memory, and reuses what has been given back.
class Slots {
public:
    static constexpr std::size_t alignment = 64;

    /// Returns the offset of `bytes` that nothing else is using.
    std::size_t take(std::size_t bytes) {
        std::vector<std::size_t>& free = free_[bytes];
        if (free.empty()) {
            return reserve(bytes);
        }
        const std::size_t offset = free.back();
        free.pop_back();
        return offset;
    }

    /// As `take`, of memory that nothing else ever uses.
    std::size_t reserve(std::size_t bytes) {
        const std::size_t boundary = bytes < alignment ? bytes : alignment;
        const std::size_t offset = (size_ + boundary - 1) / boundary * boundary;
        size_ = offset + bytes;
        return offset;
    }

    void give_back(std::size_t offset, std::size_t bytes) { free_[bytes].push_back(offset); }

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_ = 0;
    std::map<std::size_t, std::vector<std::size_t>> free_;
};

}  // namespace noisec
