#include "runtime/program/pixel_inputs.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "runtime/graph/op.hpp"
#include "runtime/support/axes.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

namespace slot = input_slot::data;

/// Kernels index values with an i32.
constexpr std::int64_t max_values = std::numeric_limits<i32>::max();

[[noreturn]] void refuse(const Parameter& parameter, const std::string& complaint) {
    throw Error("the data for " + quoted(parameter.name) + " " + complaint);
}

void check_kind(const Parameter& parameter, const Pixels& pixels) {
    if (parameter.fixed) {
        refuse(parameter, "cannot be used, since that parameter was fixed at compile time to " +
                              number_text(parameter.default_value));
    }
    if (pixels.dims != parameter.data_dims()) {
        refuse(parameter, "has " + std::to_string(pixels.dims) + " dimensions, but " +
                              (parameter.data_dims() == 2 ? "an image has 2" : "a volume has 3"));
    }
    if (pixels.type != ValueType::u8 && pixels.type != ValueType::u16 &&
        pixels.type != ValueType::f32) {
        refuse(parameter, "must be u8, u16 or f32, not " + std::string(to_string(pixels.type)));
    }
    for (std::size_t axis = 0; std::cmp_less(axis, pixels.dims); ++axis) {
        const auto along = [&](const char* what, std::int64_t value) {
            return std::string("has ")
                .append(what)
                .append(" of ")
                .append(std::to_string(value))
                .append(" along ")
                .append(axis_name(axis));
        };
        if (pixels.size.at(axis) < 1 || pixels.size.at(axis) > max_values) {
            refuse(parameter, along("a size", pixels.size.at(axis)) + ", which must be from 1 to " +
                                  std::to_string(max_values));
        }
        if (pixels.origin.at(axis) < -max_pixel_origin ||
            pixels.origin.at(axis) > max_pixel_origin) {
            refuse(parameter,
                   along("an origin", pixels.origin.at(axis)) + ", which must be within 2^52 of 0");
        }
    }
    if (pixels.values == nullptr) {
        refuse(parameter, "is a null pointer");
    }
}

void set_pointer(Bits& place, const void* pointer) {
    std::memcpy(&place, static_cast<const void*>(&pointer), sizeof pointer);
}

void bind(const Parameter& parameter, const Pixels& pixels, std::span<Bits> block) {
    check_kind(parameter, pixels);
    // In f64, which cannot overflow, and is exact for all that is accepted.
    f64 dense = 1;
    f64 before = 0;
    f64 after = 0;
    for (std::size_t axis = 0; std::cmp_less(axis, pixels.dims); ++axis) {
        const auto size = static_cast<f64>(pixels.size.at(axis));
        const f64 stride = size == 1        ? 0
                           : pixels.strides ? static_cast<f64>(pixels.strides->at(axis))
                                            : dense;
        dense *= size;
        (stride < 0 ? before : after) += std::abs(stride) * (size - 1);
        block[slot::origin + axis] = to_bits(static_cast<f64>(pixels.origin.at(axis)));
        block[slot::size + axis] = to_bits(size);
        block[slot::strides + axis] = to_bits(stride);
    }
    const auto offset = static_cast<f64>(pixels.offset);
    if (offset < before) {
        refuse(parameter, "reaches " + number_text(before - offset) +
                              " values before its start; with a negative stride, give the offset "
                              "of the first pixel");
    }
    if (offset + after >= static_cast<f64>(pixels.length)) {
        refuse(parameter, "is too short: it holds " + counted(pixels.length, "value") +
                              ", and needs " + number_text(offset + after + 1));
    }
    if (before + after >= max_values) {
        refuse(parameter, "spans " + number_text(before + after + 1) + " values, and may span " +
                              std::to_string(max_values) +
                              "; pass only the window that the fill needs");
    }
    block[slot::offset] = to_bits(before);
    block[slot::value_bytes] = to_bits(static_cast<f64>(size_of(pixels.type)));
    set_pointer(block[slot::values],
                static_cast<const std::byte*>(pixels.values) +
                    static_cast<std::size_t>(offset - before) * size_of(pixels.type));
}

[[noreturn]] void refuse_name(std::span<const Parameter> parameters, std::string_view name) {
    if (std::ranges::find(parameters, name, &Parameter::name) != parameters.end()) {
        throw Error("parameter " + quoted(name) +
                    " is a number, so it takes no data; declare it as an image or a volume");
    }
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters) {
        if (parameter.data_dims() != 0) {
            names.emplace_back(parameter.name);
        }
    }
    throw Error("the script has no image or volume " + quoted(name) + "; " +
                suggestion(name, names, "it has"));
}

}  // namespace

void bind_pixels(std::span<const Parameter> parameters, const ParameterData& data,
                 std::span<Bits> blocks) {
    for (const auto& [name, pixels] : data) {
        const auto found = std::ranges::find(parameters, name, &Parameter::name);
        if (found == parameters.end() || found->data_dims() == 0) {
            refuse_name(parameters, name);
        }
    }
    // A kernel may read a pixel before it discards it for the default.
    static constexpr f32 nothing = 0;
    std::ranges::fill(blocks, 0);
    for (const Parameter& parameter : parameters) {
        if (parameter.data_dims() == 0) {
            continue;
        }
        blocks[slot::value_bytes] = to_bits(f64{sizeof nothing});
        set_pointer(blocks[slot::values], &nothing);
        if (const auto given = data.find(parameter.name); given != data.end()) {
            bind(parameter, given->second, blocks);
        }
        blocks = blocks.subspan(slot::count);
    }
}

}  // namespace noisec
