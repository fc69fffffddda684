#include "compiler/frontend/builtins/field_region.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/frontend/builtins/sources.hpp"
#include "compiler/frontend/sema/typing.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

struct Ends {
    f64 low = -HUGE_VAL;
    f64 high = HUGE_VAL;
};

Ends ends_of(const Lowering& lowering, NodeId id, int depth) {
    const Graph& graph = lowering.builder.graph();
    const Node& node = graph[id];
    if (const std::optional<f64> value = graph.constant(id)) {
        return {*value, *value};
    }
    if (const Bits index = node.immediate - input_slot::first_parameter;
        node.op == Op::input && index < lowering.parameters.size()) {
        return {lowering.parameters[index].min, lowering.parameters[index].max};
    }
    // Each of these only rises or only falls with each operand, unless it divides by 0.
    constexpr std::array followed{Op::add, Op::subtract, Op::multiply, Op::divide,  Op::min,
                                  Op::max, Op::negate,   Op::floor,    Op::convert, Op::select};
    if (depth == 0 || std::ranges::count(followed, node.op) == 0 ||
        (!is_float(node.type) && node.op != Op::convert)) {
        return {};
    }
    const Ends b = ends_of(lowering, node.operands.back(), depth - 1);
    const Ends a = node.operands.size() == 1
                       ? b
                       : ends_of(lowering, node.operands[node.operands.size() - 2], depth - 1);
    if (node.op == Op::convert) {
        return is_float(node.type) ? a : Ends{std::floor(a.low), std::ceil(a.high)};
    }
    if (node.op == Op::select) {
        return {std::min(a.low, b.low), std::max(a.high, b.high)};
    }
    const auto at = [&](f64 x, f64 y) {
        return from_bits<f64>(
            evaluate(node.op, Type::f64, Type::f64, std::array{to_bits(x), to_bits(y)}));
    };
    const std::array corners{at(a.low, b.low), at(a.low, b.high), at(a.high, b.low),
                             at(a.high, b.high)};
    if (std::ranges::any_of(corners, [](f64 own) { return std::isnan(own); }) ||
        (node.op == Op::divide && b.low <= 0 && b.high >= 0)) {
        return {};
    }
    return {std::ranges::min(corners), std::ranges::max(corners)};
}

}  // namespace

std::uint8_t region_level(const Call& call, Op op) {
    if (call.place().dims > max_grid_dims) {
        refuse_4d(call);
    }
    if (call.place().loop_depth + levels_taken(op) > max_loop_depth) {
        call.reporter().fail(call.span(), std::string(call.name()) + " is nested too deeply",
                             "there are " + std::to_string(max_loop_depth) +
                                 " levels, of which a fractal or a surface takes one, and "
                                 "interpolate, over_cells or pixels three");
    }
    return static_cast<std::uint8_t>(call.place().loop_depth);
}

Term region_argument(const Call& call, Op op, std::uint8_t level, std::size_t slot) {
    GraphBuilder& builder = call.lowering().builder;
    return {builder,
            builder.add({op, op == Op::site && slot == site_id_slot ? Type::u32 : Type::f64,
                         RegionSlot{level, slot}.pack()})};
}

Place body_place(const Call& call, Place outer, std::uint8_t level) {
    for (std::size_t axis = 0; axis < outer.dims; ++axis) {
        outer.base.at(axis) = region_argument(call, Op::position, level, axis);
    }
    outer.loop_depth = level + levels_taken(Op::interpolate);
    return outer;
}

Value add_region(const Call& call, Op op, const FieldRegion& region, std::vector<NodeId> operands,
                 const Operand& field, bool only_copies) {
    const Value& whole = field.value.checked();
    const std::span<const Value> parts =
        whole.kind == Value::Kind::scalar ? std::span(&whole, 1) : whole.items();
    if (parts.size() > max_field_values) {
        call.reporter().fail(field.span, std::string(call.name()) + " takes at most " +
                                             counted(max_field_values, "number") +
                                             ", but this is " + whole.describe());
    }
    Common common;
    for (const Value& part : parts) {
        common = common.meet(whole.is_bool()
                                 ? Common{Type::u32, Literal::none}
                                 : Common::of(expect_number(call.reporter(), call.describe("f"),
                                                            {part, field.span})));
    }
    // As in `lerp` by an f32, all but an f64 is blended in f32.
    const bool is_wide = common.type == Type::f64 && common.literal == Literal::none;
    const Type type = only_copies ? common.type : is_wide ? Type::f64 : Type::f32;
    for (const Value& part : parts) {
        operands.push_back(convert(part, type).id());
    }

    GraphBuilder& builder = call.lowering().builder;
    const NodeId node = builder.add({op, type, region.pack(), std::move(operands)});
    std::vector<Value> results;
    results.reserve(parts.size());
    for (Bits i = 0; i < parts.size(); ++i) {
        const Term result(builder, builder.add({Op::result, type, i, {node}}));
        results.push_back(
            Value::scalar(only_copies && whole.is_bool() ? result.to(Type::boolean) : result,
                          only_copies ? common.literal : Literal::none));
    }
    const Term reads = call.lowering().number(
        Type::i32, op == Op::interpolate ? region.corners() : region.cells());
    call.note_detail(op == Op::interpolate ? Detail::Kind::interpolate : Detail::Kind::over_cells,
                     results[0].term, reads, reads);
    return whole.kind == Value::Kind::scalar ? results[0]
                                             : Value::of(whole.kind, std::move(results));
}

f64 greatest_value(const Call& call, Term term) {
    constexpr int most_depth = 8;
    call.lowering().spend(32);
    return ends_of(call.lowering(), term.id(), most_depth).high;
}

}  // namespace noisec::sema
