#include "runtime/fill/channels.hpp"

#include <cmath>
#include <cstring>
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

/// Compilers find no vector code for three components by themselves. Returns the samples done.
std::int64_t interleave_triples(const f32* values, std::int64_t apart, std::int64_t count,
                                f32* out) {
    using Four = f32 __attribute__((vector_size(4 * sizeof(f32))));
    std::int64_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const auto load = [&](std::int64_t component) {
            Four four;
            std::memcpy(&four, values + component * apart + i, sizeof four);
            return four;
        };
        const Four x = load(0);
        const Four y = load(1);
        const Four z = load(2);
        const Four xy = __builtin_shufflevector(x, y, 0, 2, 4, 6);
        const Four yz = __builtin_shufflevector(y, z, 1, 3, 5, 7);
        const Four zx = __builtin_shufflevector(z, x, 0, 2, 5, 7);
        const auto store = [&](std::int64_t at, Four four) {
            std::memcpy(out + 3 * i + at, &four, sizeof four);
        };
        store(0, __builtin_shufflevector(xy, zx, 0, 2, 4, 6));
        store(4, __builtin_shufflevector(yz, xy, 0, 2, 5, 7));
        store(8, __builtin_shufflevector(zx, yz, 1, 3, 5, 7));
    }
    return i;
}

/// Sets all the components of each sample together, which a compiler can do with whole vectors.
template <std::int64_t Components, class From, class To>
void interleave(const From* __restrict values, std::int64_t apart, Placement placement,
                To* __restrict out) {
    auto& [size, offset, strides] = placement;
    // Rows that follow each other make one, which is long enough to pay for vector code.
    if (strides[1] == size[0] * strides[0]) {
        size = {size[0] * size[1], 1, size[2]};
    }
    const std::int64_t columns = size[0];
    const auto copy_row = [&](To* row, auto stride) {
        std::int64_t i = 0;
        if constexpr (Components == 3 && std::is_same_v<From, f32>) {
            i = stride == Components ? interleave_triples(values, apart, columns, row) : 0;
        }
        for (; i < columns; ++i) {
            for (std::int64_t component = 0; component < Components; ++component) {
                row[i * stride + component] = converted<To>(values[component * apart + i]);
            }
        }
    };
    for (std::int64_t k = 0; k < size[2]; ++k) {
        for (std::int64_t j = 0; j < size[1]; ++j, values += columns) {
            To* const row = out + (offset + j * strides[1] + k * strides[2]) * Components;
            strides[0] == 1 ? copy_row(row, std::integral_constant<std::int64_t, Components>())
                            : copy_row(row, strides[0] * Components);
        }
    }
}

/// Copies rows of `Half` to twice as many words, each as two pieces that may overlap. That is far
/// quicker than a loop, or a call, for so few.
template <std::int64_t Half>
void copy_short_rows(const u32* values, const Placement& placement, u32* out) {
    const auto [size, offset, strides] = placement;
    const std::int64_t second = size[0] - Half;
    for (std::int64_t k = 0; k < size[2]; ++k) {
        for (std::int64_t j = 0; j < size[1]; ++j, values += size[0]) {
            u32* const row = out + offset + j * strides[1] + k * strides[2];
            std::memcpy(row, values, Half * sizeof(u32));
            std::memcpy(row + second, values + second, Half * sizeof(u32));
        }
    }
}

template <class From, class To>
void copy_as(const Channel& channel, const Staged& staged, const Placement& placement, void* out) {
    if (const std::int64_t length = placement.size[0];
        std::is_same_v<From, To> && sizeof(To) == sizeof(u32) && channel.components == 1 &&
        placement.strides[0] == 1 && length >= 2 && length <= 16) {
        const auto copy = length <= 4   ? copy_short_rows<2>
                          : length <= 8 ? copy_short_rows<4>
                                        : copy_short_rows<8>;
        copy(static_cast<const u32*>(staged.values), placement, static_cast<u32*>(out));
        return;
    }
    const auto copy = channel.components == 1   ? interleave<1, From, To>
                      : channel.components == 2 ? interleave<2, From, To>
                                                : interleave<3, From, To>;
    copy(static_cast<const From*>(staged.values),
         static_cast<std::int64_t>(staged.bytes_apart / sizeof(From)), placement,
         static_cast<To*>(out));
}

template <class From, class Own>
void copy(const Channel& channel, const Staged& staged, const Placement& placement,
          const TypedBuffer& buffer) {
    buffer.type == ValueType::f32 ? copy_as<From, f32>(channel, staged, placement, buffer.values)
                                  : copy_as<From, Own>(channel, staged, placement, buffer.values);
}

void deliver_output(const Channel& channel, const Staged& staged, const Placement& placement,
                    const TypedBuffer& buffer) {
    switch (channel.type) {
        case ValueType::f32: copy<f32, f32>(channel, staged, placement, buffer); break;
        case ValueType::f64: copy<f64, f64>(channel, staged, placement, buffer); break;
        case ValueType::u8: copy<i32, std::uint8_t>(channel, staged, placement, buffer); break;
        case ValueType::u16: copy<i32, std::uint16_t>(channel, staged, placement, buffer); break;
        case ValueType::i32: copy<i32, i32>(channel, staged, placement, buffer); break;
        case ValueType::u32: copy<u32, u32>(channel, staged, placement, buffer); break;
    }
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

void deliver(std::span<const Channel> channels, const Staged& staged, const Placement& placement,
             const Buffers& buffers) {
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (const Channel& channel = channels[i]; channel.component == 0) {
            const void* const own =
                static_cast<const std::byte*>(staged.values) + i * staged.bytes_apart;
            deliver_output(channel, {own, staged.bytes_apart}, placement, buffers[channel.buffer]);
        }
    }
}

}  // namespace noisec
