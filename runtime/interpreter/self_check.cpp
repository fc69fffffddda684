#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "runtime/backend/backend.hpp"
#include "runtime/interpreter/simd_levels.hpp"
#include "runtime/lanes/float_mode.hpp"

namespace noisec {
namespace {

constexpr std::size_t samples = max_lanes;
constexpr std::uint32_t column_bytes = samples * sizeof(f64);
constexpr std::array all_types{Type::boolean, Type::i32, Type::u32, Type::f32, Type::f64};

constexpr f64 infinity = std::numeric_limits<f64>::infinity();
constexpr std::array<f64, samples> awkward{
    0.0,    -0.0,   1,          -1,
    0.5,    -2.5,   3.7,        31,
    -1e-40, 1e-310, 123456.789, -1e12,
    0x1p31, -1e300, infinity,   std::numeric_limits<f64>::quiet_NaN()};
constexpr std::array<f64, samples> counts{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 32};

/// A few columns of values, which one instruction reads and writes.
class Bench {
public:
    explicit Bench(const InstructionSet& set) : set_(set) {}

    /// Fills the next operand with `values`, starting from the one at `first`.
    void add_operand(Type type, std::span<const f64> values, std::size_t first = 0) {
        const Register place = column(operands_, type);
        for (std::size_t i = 0; i < samples; ++i) {
            const Bits value = to_bits(values[(first + i) % values.size()]);
            scalar_instructions.splat(type,
                                      evaluate(Op::convert, type, Type::f64, std::array{value}),
                                      &memory_.at(place.offset + i * size_of(type)), 1);
        }
        instruction_.operands.at(operands_++) = place;
    }

    std::vector<Bits> run(Instruction::Run code, const SourceSpec& spec, Type type,
                          std::size_t results) {
        instruction_.spec = spec;
        for (std::size_t i = 0; i < results; ++i) {
            instruction_.results.at(i) = column(operands_ + i, type);
        }
        code(instruction_, memory_.data(), samples / set_.width);

        std::vector<Bits> all;
        for (std::size_t i = 0; i < results * samples; ++i) {
            Bits bits = 0;
            std::memcpy(&bits,
                        &memory_.at(instruction_.results.at(i / samples).offset +
                                    i % samples * size_of(type)),
                        size_of(type));
            all.push_back(std::isnan(to_f64(type, bits)) ? ~Bits{0} : bits);
        }
        return all;
    }

private:
    [[nodiscard]] Register column(std::size_t index, Type type) const {
        return {static_cast<std::uint32_t>(index) * column_bytes,
                static_cast<std::uint32_t>(set_.width * size_of(type))};
    }

    alignas(64)
        std::array<std::byte, (max_source_operands + max_source_results) * column_bytes> memory_{};
    const InstructionSet& set_;
    Instruction instruction_;
    std::size_t operands_ = 0;
};

/// Each operand starts `spacing` further along the values than the one before it.
std::vector<Bits> probe(const InstructionSet& set, const OpRow& row, const PointwiseTypes& types,
                        std::size_t spacing) {
    const Instruction::Run code = set.pointwise(row.op, types.result, types.operands[0]);
    if (code == nullptr) {
        return {};
    }
    Bench bench(set);
    for (std::size_t i = 0; i < types.operands.size(); ++i) {
        const bool is_count = row.cost.is_per_round && i + 1 == types.operands.size();
        bench.add_operand(types.operands[i], is_count ? counts : awkward, i * spacing);
    }
    return bench.run(code, {}, types.result, 1);
}

std::vector<Bits> probe(const InstructionSet& set, const SourceSpec& spec) {
    const std::size_t axes = spec.operands().axes;
    Bench bench(set);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        bench.add_operand(Type::f64, awkward, 5 * axis);
    }
    bench.add_operand(Type::f64, std::array{0.37});
    for (const f64 word : {1.0, 2.0, 3.0}) {
        bench.add_operand(Type::u32, std::array{word});
    }
    bench.add_operand(Type::f32, std::array{1.0});
    for (std::size_t axis = 0; axis < axes; ++axis) {
        bench.add_operand(Type::f64, std::array{static_cast<f64>(3 + axis)});
    }
    return bench.run(set.source(spec), spec, spec.result_type(), spec.result_count());
}

bool agrees_on(const InstructionSet& set, const OpRow& row) {
    bool agrees = true;
    for (const Type result : all_types) {
        for (const Type first : all_types) {
            const std::optional<PointwiseTypes> types = types_of(row.op, result, first);
            if (!types || types->result != result || types->operands[0] != first) {
                continue;
            }
            for (const std::size_t spacing : {1U, 2U}) {
                agrees &= probe(set, row, *types, spacing) ==
                          probe(scalar_instructions, row, *types, spacing);
            }
        }
    }
    return agrees;
}

bool agrees_on(const InstructionSet& set, const KernelRow& row) {
    bool agrees = true;
    const auto most = static_cast<std::uint8_t>(row.costs.max_dims);
    for (std::uint8_t dims = 2; dims <= most; ++dims) {
        SourceSpec spec =
            dims == 2
                ? SourceSpec{row.kernel, dims, 1, Distance::hybrid, Returns::f3, true}
                : SourceSpec{row.kernel, dims, 0, Distance::euclidean,
                             row.settings == KernelRow::Settings::points_and_rank ? Returns::f1
                                                                                  : Returns::edge};
        agrees &= probe(set, spec) == probe(scalar_instructions, spec);
        if (row.is_smooth()) {
            spec.derivatives = dims == 2 ? SourceSpec::along(1) : SourceSpec::with_gradient;
            agrees &= probe(set, spec) == probe(scalar_instructions, spec);
        }
    }
    return agrees;
}

}  // namespace

bool agrees_with_scalar(const InstructionSet& set) {
    const IeeeFloatMode mode;
    const auto agrees = [&](const auto& row) { return agrees_on(set, row); };
    return std::ranges::all_of(op_rows, agrees) && std::ranges::all_of(kernel_rows, agrees);
}

}  // namespace noisec
