// The built-ins that go through Worley noise's points one by one.

#include <cmath>
#include <set>

#include "compiler/frontend/builtins/field_region.hpp"
#include "compiler/frontend/builtins/registry.hpp"
#include "compiler/frontend/builtins/sources.hpp"
#include "compiler/frontend/sema/typing.hpp"
#include "runtime/nested/scatter.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// For a radius or a width that the ranges of parameters do not bound.
constexpr f64 usual_reach = 3;

/// The cells on each side of a sample's own that can hold a point within `limit`.
std::uint8_t reach_of(const Call& call, std::string_view argument, Term limit, f64 beyond) {
    f64 reach = std::ceil(greatest_value(call, limit) + beyond);
    if (!(reach <= max_cell_reach)) {
        reach = usual_reach;
        call.require({limit.id(), 0, reach - beyond, false,
                      "unless a parameter's range bounds it, " + call.describe(argument)},
                     call[argument].span);
    }
    return static_cast<std::uint8_t>(std::max(reach, std::ceil(beyond + 0.01)));
}

Task<Value> over_cells(Call& call) {
    const Place& outer = call.place();
    const auto combine = static_cast<Combine>(call.option("combine"));
    const bool blends = combine == Combine::blend;
    const std::string_view limit = blends ? "width" : "radius";
    if (const std::string_view other = blends ? "radius" : "width"; call.has(other)) {
        call.reporter().fail(
            call[other].span,
            quoted(other) + " does not go with 'combine: " +
                std::string(combine_names.at(call.option("combine"))) + "'",
            blends ? "a blend takes 'width'; for a radius, choose 'combine: sum', 'min' or 'max'"
                   : "give a 'radius'");
    }
    // Every sample has a point within 2 cells, so the least and the greatest are then finite.
    const Term distance = blends || call.has("radius")
                              ? call.number(limit, Type::f32)
                              : call.lowering().number(Type::f32, combine == Combine::sum ? 1 : 2);
    SourceValues lattice{{Kernel::cell_site}, {}, {}};
    const std::vector<NodeId> source =
        source_operands(call, outer, call.number("jitter", Type::f32), lattice);
    const SourceOperands from = lattice.spec.operands();
    // No sample is farther than a cell's diagonal from its nearest point.
    const FieldRegion region{
        region_level(call, Op::over_cells), lattice.spec.dims, static_cast<std::uint8_t>(combine),
        lattice.spec.tiled_axes,
        reach_of(call, limit, call.has(limit) ? call[limit].value.term : distance,
                 blends ? std::sqrt(static_cast<f64>(outer.dims)) : 0)};

    GraphBuilder& builder = call.lowering().builder;
    const FieldOperands at(Op::over_cells, outer.dims);
    std::vector<NodeId> operands(at.values);
    Place inside = body_place(call, outer, region.level);
    for (std::size_t axis = 0; axis < outer.dims; ++axis) {
        operands[at.position + axis] = outer.base.at(axis).id();
        operands[at.in_cells + axis] =
            builder.apply(Op::multiply, {source[from.position + axis], source[from.zoom]});
        operands[at.periods + axis] = source[from.periods + axis];
        inside.site.at(axis) =
            region_argument(call, Op::site, region.level, axis) / lattice.frequencies[axis];
    }
    inside.site_dims = outer.dims;
    inside.site_id = region_argument(call, Op::site, region.level, site_id_slot);
    operands[at.seed_low] = source[from.seed_low];
    operands[at.seed_high] = source[from.seed_high];
    operands[at.salt] = source[from.salt];
    operands[at.jitter] = source[from.jitter];
    operands[at.distance] = distance.id();
    const Operand field = co_await call.field(inside);
    co_return add_region(call, Op::over_cells, region, std::move(operands), field, false);
}

/// A host finds the points before any kernel runs, so it must be able to work the setting out.
void require_plain(const Call& call, std::string_view argument, Term setting) {
    const Graph& graph = call.lowering().builder.graph();
    std::set<NodeId> seen;
    for (std::vector open{setting.id()}; !open.empty();) {
        const Node& node = graph[open.back()];
        open.pop_back();
        call.reporter().budget.spend(1);
        if (!is_pointwise(node.op) && node.op != Op::constant && node.op != Op::input &&
            node.op != Op::lookup) {
            call.reporter().defer(
                call[argument].span,
                call.describe(argument) +
                    " may be only arithmetic on constants, parameters and the seed");
        }
        std::ranges::copy_if(node.operands, std::back_inserter(open),
                             [&](NodeId id) { return seen.insert(id).second; });
    }
}

Value scatter(const Call& call) {
    const Operand& keep = call["keep"];
    const Term chance = keep.value.checked().is_bool() ? keep.value.term.to(Type::f32)
                                                       : call.number("keep", Type::f32);
    Handle points{.scatter = {chance.id()}};
    const Term frequency = call.number("frequency", Type::f64);
    const Term apart = call.number("apart", Type::f64);
    const std::array<std::pair<std::string_view, Term>, 4> settings{
        {{"frequency", frequency},
         {"seed", salt_of(call, "seed")},
         {"jitter", call.number("jitter", Type::f32)},
         {"apart", apart}}};
    for (const auto& [argument, setting] : settings) {
        require_plain(call, argument, setting);
        points.scatter.push_back(setting.id());
    }
    call.require({(apart * frequency).id(), 0, drivers::max_cells_apart, false,
                  call.describe("apart") + ", in cells,"},
                 call["apart"].span);
    return Value::of(
        std::move(points),
        call.reporter().in_context(
            {call.span(), "a scatter is a set of points, not a field",
             "it can only be an output as it is; to thin it by a field, give that as 'keep'"}));
}

}  // namespace

BuiltinGroup cell_builtins() {
    using namespace argument;
    BuiltinArgument cells = named(frequency());
    cells.range = positive;
    return {
        {{"over_cells",
          "Worley",
          "Reads a field at the sample's own position, once for each of `cellular`'s points "
          "nearby, and combines the values. Within the field, `site` is that point and `site_id` "
          "its id.",
          {field("The field: a number, a vector, or an array of up to 16 numbers."), cells,
           named(seed()), named(jitter()),
           named(option("combine", combine_names,
                        "`blend` takes a smooth average over the nearest points. The others go "
                        "over the points within `radius`.")),
           named(optional(
               "radius", Kind::number, std::nullopt, Range{0, max_cell_reach},
               "For `sum`, `min` and `max`, the distance in cells within which a point counts. "
               "By default it is 1 for `sum`, and 2 for the others, so that some point always "
               "counts.")),
           named(optional("width", Kind::number, 0.2, Range{1e-6, 2},
                          "For `blend`, how many cells farther than the nearest a point may be, "
                          "and still count."))}},
         over_cells},
        {{"scatter",
          "Worley",
          "A set of `cellular`'s points for the host to list, as for trees. It is not a field, and "
          "can only be an output.",
          {cells, named(seed()), named(jitter()),
           named(optional("apart", Kind::number, 0, not_negative,
                          "The least distance between two points, in units of length. It may be up "
                          "to 8 cells.")),
           named(optional("keep", Kind::value, 1, std::nullopt,
                          "The chance that a point is kept. It may be a field, which is read at "
                          "the point."))}},
         scatter},
    };
}

}  // namespace noisec::sema
