#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noisec/buffers.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec {

/// One output of a plan, which is one component of an output of the script.
struct Channel {
    std::size_t buffer = 0;
    int component = 0;
    int components = 1;
    ValueType type = ValueType::f32;

    /// Of a value as kernels write it.
    [[nodiscard]] std::size_t kernel_bytes() const { return size_of(node_type_of(type)); }

    /// Whether a kernel can write straight to a buffer of this type.
    [[nodiscard]] bool is_direct(ValueType in_buffer) const {
        return components == 1 && in_buffer == type && size_of(type) == sizeof(f32);
    }
};

/// In the order of the plan's outputs.
[[nodiscard]] std::vector<Channel> channels_of(const ProgramData& program,
                                               std::span<const std::size_t> outputs, int dims);

/// Some samples of a fill, counted in whole vectors for a vector output.
struct Placement {
    std::array<std::int64_t, 3> size{1, 1, 1};
    std::int64_t offset = 0;
    std::array<std::int64_t, 3> strides{1, 0, 0};
};

/// The dense values that a kernel wrote, one channel after another.
struct Staged {
    const void* values = nullptr;
    std::size_t bytes_apart = 0;
};

/// Converts them, and puts them in their places in the host's buffers.
void deliver(std::span<const Channel> channels, const Staged& staged, const Placement& placement,
             const Buffers& buffers);

}  // namespace noisec
