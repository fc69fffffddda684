#include "compiler/loops/source_call.hpp"

#include <string>

#include "compiler/loops/traversals/cell_runs.hpp"
#include "compiler/loops/traversals/culled_points.hpp"
#include "compiler/loops/traversals/vertex_major.hpp"
#include "runtime/kernels/sources.hpp"

namespace noisec::loops {
namespace {

using Positions = SourceCall::Positions;

template <std::size_t Dims, Kernel Kind>
void traverse(const SourceSpec& /*spec*/, const lanes::Simplex<Tracer, Dims, Kind>& kernel,
              const Box<Dims>& box, Locals& locals) {
    VertexMajor(kernel, box, locals).run();
}

template <std::size_t Dims, class KernelShape>
void traverse(const SourceSpec& /*spec*/,
              const lanes::Interpolated<Tracer, Dims, KernelShape>& kernel, const Box<Dims>& box,
              Locals& locals) {
    CellRuns<Dims, KernelShape>(kernel, box, locals).run();
}

template <std::size_t Dims>
void traverse(const SourceSpec& spec, const lanes::Cellular<Tracer, Dims>& kernel,
              const Box<Dims>& box, Locals& locals) {
    CulledPoints<Dims>(spec, kernel, box, locals).run();
}

/// For a kernel with no traversal of its own.
template <class Source, std::size_t Dims>
void traverse(const SourceSpec& /*spec*/, const Source& kernel, const Box<Dims>& box,
              Locals& /*locals*/) {
    box.whole().for_blocks(1, [&](const std::array<Int, 3>& at) {
        box.sink.put(box.row(at[1], at[2]), at[0], kernel(array_of<Dims>([&](auto axis) {
                         return axis == 0 ? box.turns[0].vector(at[0])
                                          : in_all_lanes(box.turns[axis][at[axis]]);
                     })));
    });
}

template <class Source, std::size_t Dims>
void trace_body(const SourceCall& call) {
    Tracer::recorder().lanes_vary = call.positions != Positions::single;
    const Source kernel(call.spec,
                        lanes::SourceArguments<Tracer>::read([&]<class T>(T, std::size_t i) {
                            return Traced<T>::from_raw(call.operands[i]);
                        }));
    if (call.positions == Positions::single) {
        const auto values = kernel(
            array_of<Dims>([&](auto axis) { return Traced<f64>::from_raw(call.operands[axis]); }));
        for (std::size_t i = 0; i < values.size(); ++i) {
            Array<typename decltype(values)::value_type::Element>{call.results[i]}.set(0,
                                                                                       values[i]);
        }
        return;
    }

    const Box<Dims> box{
        array_of<Dims>([&](auto axis) { return call.size[axis]; }),
        array_of<Dims>([&](auto axis) { return Array<f64>{{call.operands[axis]}}; }),
        {call.results, call.amplitude}};
    Locals locals(call.locals);
    if (call.positions == Positions::separable) {
        traverse(call.spec, kernel, box, locals);
        return;
    }
    scattered(kernel, box.turns, call.size[0], box.sink, locals);
}

/// The values of a call that its routine takes as arguments.
std::vector<Id*> arguments_of(SourceCall& call) {
    namespace at = source_operand;
    const SourceSpec& spec = call.spec;
    std::vector<Id*> used;
    used.reserve(2 * at::count);
    for (Pointer& result : call.results) {
        used.push_back(&result.id);
    }
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        used.push_back(&call.operands[at::turns + axis]);
        if (call.positions == Positions::separable ||
            (call.positions == Positions::scattered && axis == 0)) {
            used.push_back(&call.size.at(axis).raw);
        }
        if (spec.is_tiled(axis)) {
            used.push_back(&call.operands[at::periods + axis]);
        }
    }
    for (std::size_t i = at::zoom; i < at::periods; ++i) {
        used.push_back(&call.operands[i]);
    }
    if (call.positions != Positions::single) {
        used.push_back(&call.locals.id);
    }
    if (call.amplitude) {
        used.push_back(&call.amplitude->raw);
    }
    return used;
}

std::string routine_name(const SourceCall& call) {
    constexpr std::array<std::string_view, 3> positions{"single", "scattered", "separable"};
    std::string name = to_string(call.spec);
    std::ranges::replace(name, ' ', '_');
    return name.append("_")
        .append(positions.at(static_cast<std::size_t>(call.positions)))
        .append(call.amplitude ? "_summed" : "");
}

}  // namespace

void trace_source(const SourceCall& call) {
    SourceCall inner = call;
    const std::vector<Id*> places = arguments_of(inner);
    std::vector<Id> arguments(places.size());
    std::ranges::transform(places, arguments.begin(), [](const Id* place) { return *place; });

    Tracer::recorder().call(
        routine_name(call), true, std::move(arguments), [&](std::span<const Id> formals) {
            std::ranges::fill(inner.operands, Tracer::constant(0.0));
            for (std::size_t i = 0; i < places.size(); ++i) {
                *places[i] = formals[i];
            }
            lanes::with_kernel<Tracer>(
                call.spec, [&]<class Source, class Dims>(std::type_identity<Source>, Dims) {
                    trace_body<Source, Dims::value>(inner);
                });
        });
}

}  // namespace noisec::loops
