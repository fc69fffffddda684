#include "runtime/program/file_numbers.hpp"

#include "runtime/graph/regions.hpp"

namespace noisec::file_numbers {
namespace {

template <class Numbers>
constexpr bool are_distinct(const Numbers& numbering) {
    const auto number = [](const auto& entry) { return entry.first; };
    return std::ranges::adjacent_find(numbering.entries, {}, number) == numbering.entries.end();
}
static_assert(are_distinct(operations) && are_distinct(kernels), "two rows have one number");

// Only noisec's own drivers use `cell_site`, so no file holds it.
static_assert(row_of(Kernel::cell_site).file_number == 0 &&
                  kernels.entries.size() == kernel_rows.size() - 1 &&
                  distances.entries.size() == distance_names.size() &&
                  returns.entries.size() == returns_names.size() &&
                  inputs.entries.size() == input_slot::first_parameter,
              "what is new needs a number in program files");

constexpr SourceOperands at(3);
static_assert(std::array{at.position, at.zoom, at.seed_low, at.seed_high, at.salt, at.jitter,
                         at.periods,
                         at.count} == std::array<std::size_t, 8>{0, 3, 4, 5, 6, 7, 8, 11},
              "program files hold a source's operands in this order");

Bits encode_spec(const SourceSpec& spec) {
    return Bits{kernels.number_of(spec.kernel)} | Bits{spec.dims} << 8 |
           Bits{spec.tiled_axes} << 16 | Bits{distances.number_of(spec.distance)} << 24 |
           Bits{returns.number_of(spec.returns)} << 32 | Bits{spec.poisson ? 1U : 0U} << 40 |
           Bits{spec.derivatives} << 48;
}

SourceSpec decode_spec(Bits number) {
    const auto byte = [number](int i) { return static_cast<std::uint8_t>(number >> (8 * i)); };
    if (byte(5) > 1 || byte(7) != 0) {
        throw Error("a source has settings that no kernel has");
    }
    return {.kernel = kernels.value_of(byte(0)),
            .dims = byte(1),
            .tiled_axes = byte(2),
            .distance = distances.value_of(byte(3)),
            .returns = returns.value_of(byte(4)),
            .poisson = byte(5) != 0,
            .derivatives = byte(6)};
}

}  // namespace

Bits encode_immediate(Op op, Bits immediate) {
    switch (op) {
        case Op::source: return encode_spec(SourceSpec::unpack(immediate));
        case Op::position:
        case Op::site:
        case Op::carried: {
            const auto [level, slot] = RegionSlot::unpack(immediate);
            return slot << 8 | level;
        }
        case Op::pixel:
        case Op::input:
            return immediate < input_slot::first_parameter
                       ? inputs.number_of(immediate)
                       : immediate - input_slot::first_parameter + first_parameter;
        default: return immediate;
    }
}

Bits decode_immediate(Op op, Bits number) {
    switch (op) {
        case Op::source: return decode_spec(number).pack();
        case Op::position:
        case Op::site:
        case Op::carried:
            if ((number & 0xff) >= max_loop_depth) {
                throw Error("a carried value is nested too deeply");
            }
            return RegionSlot{.level = number & 0xff, .slot = number >> 8}.pack();
        case Op::pixel:
        case Op::input:
            return number < first_parameter
                       ? inputs.value_of(number)
                       : number - first_parameter + input_slot::first_parameter;
        default: return number;
    }
}

}  // namespace noisec::file_numbers
