// Prints a hash of a few grids of every kernel and math function, for comparing CPUs: the standard
// output must be the same on all. Fails if a SIMD level of this CPU differs from scalar.
// It needs only the runtime, so that it is easy to build for another CPU.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <exception>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "noisec/engine.hpp"
#include "runtime/interpreter/simd_levels.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec {
namespace {

struct Field {
    std::string name;
    int dims = 2;
    Program program;
};

Field make_field(std::string name, int dims, GraphBuilder builder, NodeId value) {
    auto data = std::make_shared<ProgramData>();
    const Root root{builder.convert(Type::f32, value), {}};
    data->outputs.push_back({name, dims == 2, dims == 3});
    data->roots.push_back({root, root});
    data->graph = std::move(builder).take();
    return {std::move(name), dims, Program(std::move(data))};
}

NodeId scaled_coordinate(GraphBuilder& builder, std::size_t axis, f64 factor) {
    return builder.apply(Op::multiply, {builder.add({Op::coordinate, Type::f64, axis}),
                                        builder.number(Type::f64, factor)});
}

Field source_field(const SourceSpec& spec, std::size_t result) {
    const SourceOperands at = spec.operands();
    GraphBuilder builder;
    std::vector<NodeId> operands(at.count, builder.number(Type::f64, 0));
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        // No fill has a w, so it follows x.
        operands[at.position + axis] =
            scaled_coordinate(builder, axis % 3, axis < 3 ? 0.13 : -0.29);
        if (spec.is_tiled(axis)) {
            operands[at.periods + axis] = builder.number(Type::f64, 5);
        }
    }
    operands[at.zoom] = builder.number(Type::f64, 1);
    operands[at.seed_low] = builder.add({Op::input, Type::u32, input_slot::seed_low});
    operands[at.seed_high] = builder.add({Op::input, Type::u32, input_slot::seed_high});
    operands[at.salt] = builder.number(Type::u32, 7);
    operands[at.jitter] = builder.number(Type::f32, 0.9);
    const NodeId source = builder.add({Op::source, spec.result_type(), spec.pack(), operands});
    const NodeId value = builder.add({Op::result, spec.result_type(), result, {source}});

    return make_field(to_string(spec) + " #" + std::to_string(result), std::min<int>(spec.dims, 3),
                      std::move(builder), value);
}

Field math_field(Op op, std::size_t arity, Type type) {
    GraphBuilder builder;
    std::vector<NodeId> operands(arity);
    for (std::size_t axis = 0; axis < arity; ++axis) {
        operands[axis] = builder.convert(type, scaled_coordinate(builder, axis, 0.7));
    }
    const NodeId value = builder.apply(op, operands);
    return make_field(std::string(to_string(op)) + (type == Type::f32 ? " f32" : " f64"), 2,
                      std::move(builder), value);
}

std::vector<SourceSpec> source_specs(std::uint8_t dims) {
    std::vector<SourceSpec> specs;
    for (const KernelRow& row : kernel_rows) {
        if (dims > row.costs.max_dims) {
            continue;
        }
        specs.push_back({row.kernel, dims});
        specs.push_back({row.kernel, dims, static_cast<std::uint8_t>(dims == 4 ? 0b1010 : 0b11)});
        if (row.is_smooth()) {
            for (const std::uint8_t order :
                 {SourceSpec::with_gradient, SourceSpec::along(dims - 1U)}) {
                specs.push_back({.kernel = row.kernel, .dims = dims, .derivatives = order});
            }
        }
    }
    for (const bool poisson : {false, true}) {
        for (std::size_t distance = 0; distance < distance_names.size(); ++distance) {
            // The search in 4D is slow, so each distance gets two of the results.
            for (std::size_t returns = dims == 4 ? distance : 0; returns < returns_names.size();
                 returns += dims == 4 ? distance_names.size() : 1) {
                specs.push_back({Kernel::cellular, dims, 0, static_cast<Distance>(distance),
                                 static_cast<Returns>(returns), poisson});
            }
        }
    }
    return specs;
}

std::vector<Field> all_fields() {
    std::vector<Field> fields;
    for (const std::uint8_t dims : std::array<std::uint8_t, 3>{2, 3, 4}) {
        for (const SourceSpec& spec : source_specs(dims)) {
            for (std::size_t result = 0; result < spec.result_count(); ++result) {
                fields.push_back(source_field(spec, result));
            }
        }
    }
    for (const Type type : {Type::f32, Type::f64}) {
        for (const Op op : {Op::floor, Op::round, Op::sqrt, Op::exp, Op::log, Op::log2, Op::sin,
                            Op::cos, Op::tanh}) {
            fields.push_back(math_field(op, 1, type));
        }
        for (const Op op : {Op::divide, Op::modulo, Op::min, Op::max, Op::pow, Op::atan2}) {
            fields.push_back(math_field(op, 2, type));
        }
    }
    return fields;
}

/// FNV-1a over the samples near the origin, at a negative place and near 10^12.
std::uint64_t hash_of(const Generator& generator, int dims) {
    const FillOptions options{.seed = 0x0123456789abcdef, .threads = 1};
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const auto& [origin, step] : {std::pair{-4.0, 1.0}, {-987.6, 2.3}, {1e12, 0.7}}) {
        std::vector<float> values(std::size_t{19} * 12);
        if (dims == 2) {
            generator.fill(Grid2{{19, 12}, {origin, origin}, {step, step}}, values, options);
        } else {
            generator.fill(Grid3{{19, 4, 3}, {origin, origin, origin}, {step, step, step}}, values,
                           options);
        }
        for (const float value : values) {
            hash = (hash ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
        }
    }
    return hash;
}

bool all_levels_agree() {
    bool agree = true;
    for (const SimdLevel level : simd_levels()) {
        const bool passes = agrees_with_scalar(instructions_for(level));
        std::cerr << to_string(level) << (passes ? " passes" : " FAILS") << " its self-check\n";
        agree &= passes;
    }

    const Engine engine;
    for (const auto& [name, dims, program] : all_fields()) {
        const std::uint64_t expected =
            hash_of(engine.load(program, {.backend = BackendKind::scalar}), dims);
        std::cout << std::hex << expected << ' ' << dims << "D " << name << '\n';
        for (const SimdLevel level : simd_levels()) {
            const LoadOptions at_level{.backend = BackendKind::simd, .simd_level = level};
            if (hash_of(engine.load(program, at_level), dims) != expected) {
                std::cerr << to_string(level) << " differs in " << dims << "D " << name << '\n';
                agree = false;
            }
        }
    }
    return agree;
}

}  // namespace
}  // namespace noisec

int main() {
    try {
        return noisec::all_levels_agree() ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
