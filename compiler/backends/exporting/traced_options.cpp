#include "compiler/backends/exporting/traced_options.hpp"

#include <limits>
#include <map>

#include "compiler/loop_ir/pointwise.hpp"
#include "runtime/graph/input_slots.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/program/pixel_inputs.hpp"

namespace noisec::exporting {
namespace {

using namespace loops;
using Double = Traced<f64>;

Bool is_allowed(Double value, f64 min, f64 max, bool is_whole) {
    const Bool is_within = (value >= min) & (value <= max);
    return is_whole ? is_within & (value == floor(value)) : is_within;
}

OptionValues read_options(const Interface& interface, Array<f64> fields) {
    OptionValues options{lanes::to_words(fields[0]), {}};
    const auto next = [&] {
        return options.numbers.emplace_back(fields[1 + static_cast<i32>(options.numbers.size())]);
    };
    if (interface.has_lod_spacing()) {
        const Double spacing = next();
        refuse_if(!(is_finite(spacing) & (spacing >= 0.0)), status::lod_spacing);
    }
    i32 complaint = status::first_parameter;
    for (const std::size_t index : interface.open_parameters()) {
        constexpr f64 largest = std::numeric_limits<f64>::max();
        const Parameter& parameter = interface.data().parameters[index];
        const bool is_flag = parameter.kind == Parameter::Kind::boolean;
        refuse_if(!is_allowed(next(), std::max(parameter.min, is_flag ? 0 : -largest),
                              std::min(parameter.max, is_flag ? 1 : largest),
                              is_flag || parameter.kind == Parameter::Kind::integer),
                  complaint++);
    }
    return options;
}

/// Returns the values of the program's `requirement_nodes`.
std::map<NodeId, Id> check_requirements(const Interface& interface, const std::vector<Id>& slots) {
    const Graph& graph = interface.data().graph;
    std::map<NodeId, Id> values;
    for (const NodeId id : interface.data().requirement_nodes) {
        const Node& node = graph[id];
        std::vector<Id> operands(node.operands.size());
        std::ranges::transform(node.operands, operands.begin(),
                               [&](NodeId operand) { return values.at(operand); });
        if (node.op == Op::constant) {
            values[id] =
                Tracer::recorder().add({Code::constant, node.type, Shape::uniform, node.immediate});
        } else {
            values[id] =
                node.op == Op::input
                    ? slots[node.immediate]
                    : trace_pointwise(graph.tables, {node.op, node.type, node.immediate}, operands);
        }
    }
    auto complaint = static_cast<i32>(status::first_parameter + interface.open_parameters().size());
    for (const Requirement& requirement : interface.data().requirements) {
        const Id value =
            trace_pointwise({}, {Op::convert, Type::f64}, std::array{values.at(requirement.node)});
        refuse_if(!is_allowed(Double::from_raw(value), requirement.min, requirement.max,
                              requirement.whole),
                  complaint++);
    }
    return values;
}

/// The places of the fields of the header's struct of pixels, in eights of bytes.
namespace pixels_field {
constexpr i32 type = 2;
constexpr i32 size = 3;
constexpr i32 origin = 6;
constexpr i32 strides = 9;
constexpr i32 offset = 12;
constexpr i32 length = 13;
constexpr i32 count = 14;
}  // namespace pixels_field

/// As `bind_pixels`, for data that is there.
void bind_data(Array<f64> given, int dims, Array<f64> block, i32 complaint) {
    namespace slot = input_slot::data;
    constexpr f64 most_values = std::numeric_limits<i32>::max();
    const auto field = [&](i32 place) { return Wide(given[place]).rounded(); };
    Bool is_dense = true;
    for (i32 axis = 0; axis < dims; ++axis) {
        is_dense = is_dense & (field(pixels_field::strides + axis) == 0.0);
    }
    const Double bytes = field(pixels_field::type);
    Bool is_sound = (bytes == 1.0) | (bytes == 2.0) | (bytes == 4.0);
    Double dense = 1.0;
    const Double offset = field(pixels_field::offset);
    Double least = offset;
    Double greatest = offset;
    for (i32 axis = 0; axis < dims; ++axis) {
        const Double size = field(pixels_field::size + axis);
        const Double origin = field(pixels_field::origin + axis);
        const Double stride = select(size == 1.0, Double(0.0),
                                     select(is_dense, dense, field(pixels_field::strides + axis)));
        is_sound = is_sound & (size >= 1.0) & (size <= most_values) &
                   (abs(origin) <= static_cast<f64>(max_pixel_origin));
        dense = dense * size;
        least = least + min(stride, Double(0.0)) * (size - 1.0);
        greatest = greatest + max(stride, Double(0.0)) * (size - 1.0);
        block.set(i32{slot::origin} + axis, origin);
        block.set(i32{slot::size} + axis, size);
        block.set(i32{slot::strides} + axis, stride);
    }
    refuse_if(!(is_sound & (least >= 0.0) &
                (greatest < min(field(pixels_field::length), Double(most_values)))),
              complaint);
    block.set(i32{slot::offset}, offset);
    block.set(i32{slot::value_bytes}, bytes);
}

void store_pointer(Pointer to, Pointer value) {
    Tracer::recorder().add({Code::store, Type::i32, Shape::none, 0, {to.id, value.id}});
}

void bind_all_data(const Interface& interface, Pointer options, Pointer inputs) {
    const std::size_t numbers =
        (interface.has_lod_spacing() ? 2 : 1) + interface.open_parameters().size();
    auto complaint = static_cast<i32>(status::first_parameter + interface.open_parameters().size() +
                                      interface.data().requirements.size());
    i32 next = static_cast<i32>(numbers);
    const InputSlots slots(interface.data().parameters);
    for (const auto& [index, first_slot] : slots.data()) {
        const Parameter& parameter = interface.data().parameters[index];
        const Array<f64> block{inputs.plus_bytes(first_slot * sizeof(Bits))};
        const Pointer values_slot = block.from(i32{input_slot::data::values}).start;
        // A kernel may read a pixel before it discards it for the default.
        store_pointer(values_slot, options);
        if (!parameter.fixed) {
            const Array<f64> given =
                Array<f64>{options}.from(std::exchange(next, next + pixels_field::count));
            const Pointer values = given.start.follow();
            when(!values.is_null(), [&] {
                bind_data(given, parameter.data_dims(), block, complaint);
                store_pointer(values_slot, values);
            });
            ++complaint;
        }
    }
}

}  // namespace

Wide::Wide(Double bits) {
    const lanes::U64Pair<Tracer> words = lanes::to_words(bits);
    high = lanes::convert<f64>(lanes::bitcast<i32>(words.high)) * 0x1p32;
    low = lanes::convert<f64>(lanes::bitcast<i32>(words.low ^ 0x80000000U)) + 0x1p31;
}

void refuse_if(Bool is_wrong, Int status) {
    when(is_wrong, [&] { return_value(status); });
}

Bool is_finite(Double value) {
    return abs(value) <= std::numeric_limits<f64>::max();
}

std::vector<Id> input_values(const Interface& interface, const OptionValues& options) {
    const IeeeFloatMode mode;
    Inputs binder;
    std::vector<Id> slots;
    const InputSlots places(interface.data().parameters);
    for (const Bits fixed : binder.bind(interface.data(), {})) {
        const InputSlots::Data* const data = places.owner_of(slots.size());
        const bool is_address =
            data != nullptr && slots.size() == data->first_slot + input_slot::data::values;
        slots.push_back(Tracer::recorder().add({Code::constant, input_slot::type_of(slots.size()),
                                                Shape::uniform, is_address ? 0 : fixed}));
    }
    slots[input_slot::seed_low] = options.seed.low.raw;
    slots[input_slot::seed_high] = options.seed.high.raw;
    auto number = options.numbers.begin();
    if (interface.has_lod_spacing()) {
        const Double spacing = *number++;
        const Bool is_on = spacing > 0.0;
        slots[input_slot::lod_limit] = (abs(spacing) * interface.lod().nyquist).raw;
        slots[input_slot::lod_spacing] = abs(spacing).raw;
        slots[input_slot::lod_fade] = (interface.lod().fade ? is_on : false).raw;
        slots[input_slot::lod_cull] = (interface.lod().cull_layers ? is_on : false).raw;
    }
    for (const std::size_t index : interface.open_parameters()) {
        slots[input_slot::first_parameter + index] = number++->raw;
    }
    return slots;
}

Pointer trace_inputs(const Interface& interface, Pointer options) {
    const std::vector<NodeId> settings =
        interface.is_scatter() ? interface.data().roots[0].at(interface.dims() - 2).further
                               : std::vector<NodeId>();
    const Pointer inputs =
        on_stack((input_count(interface.data()) + settings.size()) * sizeof(Bits));
    const std::vector<Recorder::Argument> arguments{{options.id, "options"}, {inputs.id, "inputs"}};
    const Int result = Int::from_raw(
        Tracer::recorder().call("check_options", true, arguments, [&](std::span<const Id> own) {
            std::vector<Id> slots = input_values(interface, read_options(interface, {{own[0]}}));
            const std::map<NodeId, Id> values = check_requirements(interface, slots);
            for (const NodeId setting : settings) {
                slots.push_back(values.at(setting));
            }
            for (std::size_t slot = 0; slot < slots.size(); ++slot) {
                with_type(Tracer::recorder()[slots[slot]].type, [&]<class T>(T) {
                    Array<T>{Pointer{own[1]}.plus_bytes(slot * sizeof(Bits))}.set(
                        0, Traced<T>::from_raw(slots[slot]));
                });
            }
            bind_all_data(interface, {own[0]}, {own[1]});
            return_value(status::ok);
        }));
    refuse_if(result != status::ok, result);
    return inputs;
}

}  // namespace noisec::exporting
