#include "runtime/interpreter/evaluate_source.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "runtime/interpreter/instruction.hpp"

namespace noisec {
namespace {

constexpr std::size_t batch_samples = 16;

/// The scratch memory of the scalar interpreter's instruction.
struct Frame {
    SourceUniforms uniforms;
    std::array<SourcePosition, batch_samples> positions;
    /// A narrower value takes the first half of its place.
    std::array<SourceResults, batch_samples> results;
};

Register place(std::size_t offset, std::size_t stride = 0) {
    return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(stride)};
}

Instruction instruction_for(const SourceSpec& spec) {
    Instruction instruction{scalar_instructions.source(spec), spec};
    const SourceOperands at = spec.operands();
    auto& operands = instruction.operands;
    operands.at(at.zoom) = place(offsetof(Frame, uniforms.zoom));
    operands.at(at.seed_low) = place(offsetof(Frame, uniforms.seed_low));
    operands.at(at.seed_high) = place(offsetof(Frame, uniforms.seed_high));
    operands.at(at.salt) = place(offsetof(Frame, uniforms.salt));
    operands.at(at.jitter) = place(offsetof(Frame, uniforms.jitter));
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        operands.at(at.position + axis) =
            place(offsetof(Frame, positions) + axis * sizeof(f64), sizeof(SourcePosition));
        operands.at(at.periods + axis) =
            place(offsetof(Frame, uniforms.periods) + axis * sizeof(f64));
    }
    for (std::size_t i = 0; i < spec.result_count(); ++i) {
        instruction.results.at(i) =
            place(offsetof(Frame, results) + i * sizeof(f64), sizeof(SourceResults));
    }
    return instruction;
}

f64 widened(const f64& stored, Type type) {
    u32 word = 0;
    std::memcpy(&word, &stored, sizeof word);
    return type == Type::f64 ? stored : to_f64(type, word);
}

}  // namespace

void evaluate_source(const SourceSpec& spec, const SourceUniforms& uniforms,
                     std::span<const SourcePosition> positions, std::span<SourceResults> results) {
    const Instruction instruction = instruction_for(spec);
    Frame frame{uniforms, {}, {}};
    for (std::size_t first = 0; first < positions.size(); first += batch_samples) {
        const std::size_t count = std::min(batch_samples, positions.size() - first);
        std::ranges::copy(positions.subspan(first, count), frame.positions.begin());
        instruction.run(instruction, reinterpret_cast<std::byte*>(&frame), count);
        for (std::size_t i = 0; i < count; ++i) {
            std::ranges::transform(
                frame.results.at(i), results[first + i].begin(),
                [&](const f64& stored) { return widened(stored, spec.result_type()); });
        }
    }
}

}  // namespace noisec
