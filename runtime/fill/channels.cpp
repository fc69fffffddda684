#include "runtime/fill/channels.hpp"

#include <cmath>
#include <limits>

namespace noisec {
namespace {

template <class To, class From>
To converted(From value) {
    if constexpr (std::is_same_v<From, f64>) {
        // CPUs differ in the NaNs that they make. Kernels see to those of an f32.
        return std::isnan(value) ? std::numeric_limits<To>::quiet_NaN() : static_cast<To>(value);
    } else {
        return static_cast<To>(value);
    }
}

template <class From, class To>
void copy_as(const Channel& channel, const From* __restrict values, Placement placement,
             To* __restrict out) {
    auto& [size, offset, strides] = placement;
    // Rows that follow each other make one, which is long enough to pay for vector code.
    if (strides[1] == size[0] * strides[0]) {
        size = {size[0] * size[1], 1, size[2]};
    }
    const std::int64_t columns = size[0];
    const std::int64_t stride = strides[0] * channel.components;
    for (std::int64_t k = 0; k < size[2]; ++k) {
        for (std::int64_t j = 0; j < size[1]; ++j, values += columns) {
            To* const row = out + (offset + j * strides[1] + k * strides[2]) * channel.components +
                            channel.component;
            if (stride == 1) {
                for (std::int64_t i = 0; i < columns; ++i) {
                    row[i] = converted<To>(values[i]);
                }
                continue;
            }
            for (std::int64_t i = 0; i < columns; ++i) {
                row[i * stride] = converted<To>(values[i]);
            }
        }
    }
}

template <class From, class Own>
void copy(const Channel& channel, const void* values, const Placement& placement,
          const OutputBuffer& buffer) {
    const auto* const from = static_cast<const From*>(values);
    buffer.type == ValueType::f32
        ? copy_as(channel, from, placement, static_cast<f32*>(buffer.data))
        : copy_as(channel, from, placement, static_cast<Own*>(buffer.data));
}

}  // namespace

std::vector<Channel> channels_of(const ProgramData& program, std::span<const std::size_t> outputs,
                                 int dims) {
    std::vector<Channel> channels;
    for (std::size_t buffer = 0; buffer < outputs.size(); ++buffer) {
        const Output& output = program.outputs[outputs[buffer]];
        for (int component = 0; component < output.components(dims); ++component) {
            channels.push_back({buffer, component, output.components(dims), output.type});
        }
    }
    return channels;
}

void deliver(const Channel& channel, const void* values, const Placement& placement,
             const OutputBuffer& buffer) {
    switch (channel.type) {
        case ValueType::f32: copy<f32, f32>(channel, values, placement, buffer); break;
        case ValueType::f64: copy<f64, f64>(channel, values, placement, buffer); break;
        case ValueType::u8: copy<i32, std::uint8_t>(channel, values, placement, buffer); break;
        case ValueType::u16: copy<i32, std::uint16_t>(channel, values, placement, buffer); break;
        case ValueType::i32: copy<i32, i32>(channel, values, placement, buffer); break;
        case ValueType::u32: copy<u32, u32>(channel, values, placement, buffer); break;
    }
}

}  // namespace noisec
