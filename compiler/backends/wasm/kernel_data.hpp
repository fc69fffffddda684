#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <vector>

#include "runtime/graph/graph.hpp"

namespace noisec::wasm {

/// The memory whose addresses are written into a kernel's code. Nothing in it ever moves.
class KernelData {
public:
    /// Room for a routine's own values. One copy is enough, since there is one thread and no
    /// routine recurses.
    [[nodiscard]] std::uint32_t frame(std::size_t bytes) {
        return address_of(blocks_.emplace_back(bytes).data());
    }

    /// The values of the table with this index, one after another.
    [[nodiscard]] std::uint32_t table(std::size_t index, const Table& table) {
        const auto [known, is_new] = tables_.try_emplace(index);
        if (is_new) {
            std::vector<std::byte>& bytes = blocks_.emplace_back();
            for (const Bits& value : table.values) {
                const auto own = std::as_bytes(std::span(&value, 1)).first(size_of(table.type));
                bytes.insert(bytes.end(), own.begin(), own.end());
            }
            known->second = address_of(bytes.data());
        }
        return known->second;
    }

private:
    static std::uint32_t address_of(const std::byte* memory) {
        return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(memory));
    }

    std::deque<std::vector<std::byte>> blocks_;
    std::map<std::size_t, std::uint32_t> tables_;
};

}  // namespace noisec::wasm
