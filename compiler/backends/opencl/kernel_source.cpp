#include "compiler/backends/opencl/kernel_source.hpp"

#include "compiler/backends/printer/sample_dialect.hpp"
#include "compiler/backends/printer/text_template.hpp"
#include "compiler/schedule/tracing/trace_schedule.hpp"
#include "runtime/backend/pixel_layout.hpp"
#include "runtime/math/arithmetic.hpp"

namespace noisec::cl {
namespace {

using namespace loops;

std::string_view input_pattern(Type type) {
    if (type == Type::f64) {
        return "as_double(inputs[@0])";
    }
    return type == Type::boolean ? "inputs[@0] != 0" : "(uint)inputs[@0]";
}

/// Gives the routine of the whole sample the buffer of pixels, which OpenCL cannot keep in a
/// global.
class KernelDialect final : public source::SampleDialect {
public:
    KernelDialect(const Module& module, const Routine& sample)
        : SampleDialect(module, source::opencl_c, "noise"), sample_(sample) {}

    [[nodiscard]] std::string signature(const Routine& routine,
                                        std::span<const std::string> arguments) const override {
        std::vector<std::string> all(&routine == &sample_ ? 1 : 0, "__global const float* data");
        all.insert(all.end(), arguments.begin(), arguments.end());
        return SampleDialect::signature(routine, all);
    }

private:
    const Routine& sample_;
};

}  // namespace

std::string kernel_source(const Plan& plan, std::size_t input_count) {
    Module module{{.lanes = 1}};
    Recorder::Shared shared;
    Recorder recorder(module, shared);
    std::string arguments;
    const auto argument = [&](Type type, Shape shape, const char* name, std::string_view pattern,
                              std::size_t index) {
        const std::string number = std::to_string(index);
        arguments.append(arguments.empty() ? "" : ", ").append(source::spelled(pattern, {number}));
        return recorder.argument(type, shape, name + number);
    };

    TracedSample sample;
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(plan.shape.dims); ++axis) {
        sample.coordinates.push_back(
            argument(Type::f64, Shape::uniform, "position_", "positions[at[@0]]", axis));
    }
    for (std::size_t slot = 0; slot < input_count; ++slot) {
        const Type type = input_slot::type_of(slot);
        sample.inputs.push_back(
            argument(type, Shape::uniform, "input_", input_pattern(type), slot));
    }
    module.externals = {"data[@0]"};
    sample.read_pixel = [&](Bits first_slot, const Indices& pixel) {
        const lanes::PixelLayout<Tracer> layout([&](std::size_t slot) {
            return Traced<f64>::from_raw(sample.inputs.at(first_slot + slot));
        });
        const Id index = layout.index_of(pixel).raw;
        return Real::from_raw(
            recorder.add({Code::external, Type::f32, Shape::uniform, 0, {index, index, index}}));
    };
    std::string declarations;
    std::string stores;
    for (std::size_t i = 0; const Id value : trace_sample(plan, sample)) {
        const Type type = recorder[value].type;
        const Id place = argument(type, Shape::pointer, "out_", "&value_@0", i);
        recorder.add({Code::store, Type::i32, Shape::none, 0, {place, as_output(value)}});
        const std::string_view name = source::opencl_c.types.at(static_cast<std::size_t>(type));
        const std::string number = std::to_string(i++);
        declarations += source::spelled("    @0 value_@1;\n", {name, number});
        stores += source::spelled("    ((__global @0*)(out + (size_t)room * @1))[i] = value_@1;\n",
                                  {name, number});
    }
    const std::size_t routine = recorder.finish("sample");

    const KernelDialect dialect(module, module.routines[routine]);
    return source::filled_in(source::embedded_file("opencl/kernel.cl.in"),
                             {{"routines", dialect.definitions()},
                              {"dims", std::to_string(plan.shape.dims)},
                              {"declarations", declarations},
                              {"stores", stores},
                              {"sample", dialect.name_of(module.routines[routine])},
                              {"arguments", arguments}});
}

}  // namespace noisec::cl
