#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "noisec/error.hpp"
#include "runtime/lanes/type.hpp"

// The fields of a program file, little-endian on every machine.

namespace noisec {

class ByteWriter {
public:
    void byte(std::uint8_t value) { bytes_.push_back(std::byte{value}); }
    void flag(bool value) { byte(value ? 1 : 0); }
    void word(std::size_t value) {
        if (!std::in_range<u32>(value)) {
            throw Error("a count does not fit in 32 bits");
        }
        little_endian(value, 4);
    }
    void wide(std::uint64_t value) { little_endian(value, 8); }
    void number(f64 value) { wide(to_bits(value)); }
    void raw(std::span<const std::byte> bytes) {
        std::ranges::copy(bytes, std::back_inserter(bytes_));
    }
    void text(std::string_view value) {
        word(value.size());
        raw(std::as_bytes(std::span(value)));
    }

    [[nodiscard]] const std::vector<std::byte>& bytes() const { return bytes_; }

private:
    void little_endian(std::uint64_t value, unsigned size) {
        for (unsigned i = 0; i < size; ++i) {
            byte(static_cast<std::uint8_t>(value >> (8 * i)));
        }
    }

    std::vector<std::byte> bytes_;
};

/// Throws Error rather than read past the end.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    std::uint8_t byte() { return static_cast<std::uint8_t>(little_endian(1)); }
    bool flag() {
        const std::uint8_t value = byte();
        if (value > 1) {
            throw Error("a flag is neither 0 nor 1");
        }
        return value == 1;
    }
    u32 word() { return static_cast<u32>(little_endian(4)); }
    std::uint64_t wide() { return little_endian(8); }
    f64 number() { return from_bits<f64>(wide()); }
    std::string text() {
        const std::span<const std::byte> bytes = take(word());
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    /// A count and then that many items. Memory is taken only for items that have been read.
    template <class ReadItem>
    auto list(ReadItem read_item) {
        const u32 count = word();
        if (count > rest_.size()) {
            throw Error("a list has more items than there are bytes left");
        }
        std::vector<decltype(read_item(*this))> items;
        while (items.size() < count) {
            items.push_back(read_item(*this));
        }
        return items;
    }

    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

private:
    std::span<const std::byte> take(std::size_t size) {
        if (size > rest_.size()) {
            throw Error("a field runs past the end");
        }
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }

    std::uint64_t little_endian(std::size_t size) {
        const std::span<const std::byte> bytes = take(size);
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < size; ++i) {
            value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
        }
        return value;
    }

    std::span<const std::byte> rest_;
};

}  // namespace noisec
