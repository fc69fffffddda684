#include "compiler/schedule/tracing/source_call.hpp"

#include <string>

#include "compiler/schedule/traversals/cell_runs.hpp"
#include "compiler/schedule/traversals/culled_points.hpp"
#include "compiler/schedule/traversals/shared_corners.hpp"
#include "compiler/schedule/traversals/vertex_major.hpp"
#include "compiler/schedule/traversals/warped_blocks.hpp"
#include "runtime/kernels/sources.hpp"
#include "runtime/support/internal_error.hpp"

namespace noisec::loops {
namespace {

/// Each kind of kernel has an overload of `traverse`, which knows only its own traversals.
void require(const SourceCall& call, Traversal known) {
    if (call.traversal != known) {
        throw InternalError(to_string(call.spec) + " has no traversal " +
                            std::string(to_string(call.traversal)));
    }
}

template <std::size_t Dims, Kernel Kind, bool HasSlopes>
void traverse(const SourceCall& call, const lanes::Simplex<Tracer, Dims, Kind, HasSlopes>& kernel,
              const Box<Dims>& box, Locals& locals) {
    require(call, Traversal::vertex_major);
    VertexMajor(kernel, box, locals).run();
}

template <std::size_t Dims, class KernelShape>
void traverse(const SourceCall& call, const lanes::Interpolated<Tracer, Dims, KernelShape>& kernel,
              const Box<Dims>& box, Locals& locals) {
    require(call, Traversal::cell_runs);
    CellRuns<Dims, KernelShape>(kernel, box, locals).run();
}

template <class Worley, std::size_t Dims>
    requires requires(const Worley& kernel) { kernel.points(); }
void traverse(const SourceCall& call, const Worley& kernel, const Box<Dims>& box, Locals& locals) {
    if constexpr (Dims <= max_grid_dims) {
        if (call.traversal == Traversal::culled_points) {
            CulledPoints(call.spec, kernel, box, locals).run();
            return;
        }
    }
    if constexpr (requires { kernel.lattice(); }) {
        require(call, Traversal::sample_by_sample);
        sample_by_sample(kernel, box, split_axes(kernel, box, 1, locals), box.whole(), locals);
    } else {
        require(call, Traversal::vector_by_vector);
        vector_by_vector(kernel, box, box.whole());
    }
}

template <class Noise, std::size_t Dims>
void traverse(const SourceCall& call, const Noise& kernel, const Box<Dims>& box,
              Locals& /*locals*/) {
    require(call, Traversal::vector_by_vector);
    vector_by_vector(kernel, box, box.whole());
}

template <std::size_t Dims, Kernel Kind, bool HasSlopes>
    requires(has_warped_blocks(Dims, lanes::Simplex<Tracer, Dims, Kind, HasSlopes>::results))
void traverse(const SourceCall& call, const lanes::Simplex<Tracer, Dims, Kind, HasSlopes>& kernel,
              const Cloud<Dims>& cloud, Locals& locals) {
    require(call, Traversal::warped_blocks);
    WarpedBlocks(kernel, cloud, locals).run();
}

template <std::size_t Dims, class KernelShape>
    requires(Dims <= max_grid_dims && KernelShape::taps == 2 && KernelShape::results <= Dims)
void traverse(const SourceCall& call, const lanes::Interpolated<Tracer, Dims, KernelShape>& kernel,
              const Cloud<Dims>& cloud, Locals& locals) {
    require(call, Traversal::scattered);
    scattered(SharedCorners<Dims, KernelShape>(kernel, cloud.counters, locals), cloud, locals);
}

template <class Noise, std::size_t Dims>
void traverse(const SourceCall& call, const Noise& kernel, const Cloud<Dims>& cloud,
              Locals& locals) {
    require(call, Traversal::scattered);
    scattered(kernel, cloud, locals);
}

template <class Noise, std::size_t Dims>
void trace_body(SourceCall& call) {
    Tracer::recorder().lanes_vary = call.traversal != Traversal::single;
    const Noise kernel(call.spec,
                       lanes::SourceArguments<Tracer>::read<Dims>([&]<class T>(T, std::size_t i) {
                           return Traced<T>::from_raw(call.operands[i]);
                       }));
    if (call.traversal == Traversal::single) {
        const auto values = kernel(
            array_of<Dims>([&](auto axis) { return Traced<f64>::from_raw(call.operands[axis]); }));
        using Element = typename decltype(values)::value_type::Element;
        for (std::size_t i = 0; i < values.size(); ++i) {
            Array<Element>{call.sink.buffers[i]}.set(0, values[i]);
        }
        return;
    }

    const Int width = padded(call.size[0]);
    const auto positions =
        array_of<Dims>([&](auto axis) { return Array<f64>{{call.operands[axis]}}; });
    call.sink.strides = {width, width * call.size[1]};
    Locals locals(call.locals);
    if (is_separable(call.traversal)) {
        const auto size = array_of<Dims>(
            [&](auto axis) { return axis < call.size.size() ? call.size.at(axis) : 1; });
        traverse(call, kernel, Box<Dims>{size, positions, call.sink, call.counters, call.is_packed},
                 locals);
    } else {
        traverse(call, kernel,
                 Cloud<Dims>{width, call.size[1], positions, call.sink, call.counters}, locals);
    }
}

/// The values of a call that its routine takes as arguments, with their names.
std::vector<std::pair<Id*, std::string>> arguments_of(SourceCall& call) {
    const SourceOperands at = call.spec.operands();
    const SourceSpec& spec = call.spec;
    std::vector<std::pair<Id*, std::string>> used;
    used.reserve(2 * at.count);
    for (std::size_t i = 0; i < call.sink.buffers.size(); ++i) {
        used.emplace_back(&call.sink.buffers[i].id,
                          call.sink.buffers.size() == 1 ? "result" : "result_" + std::to_string(i));
    }
    for (std::size_t axis = 0; axis < spec.dims; ++axis) {
        used.emplace_back(&call.operands[at.position + axis], along("position", axis));
        if (call.traversal != Traversal::single &&
            axis < (is_separable(call.traversal) ? max_grid_dims : 2)) {
            used.emplace_back(&call.size.at(axis).raw, along("size", axis));
        }
        if (spec.is_tiled(axis)) {
            used.emplace_back(&call.operands[at.periods + axis], along("periods", axis));
        }
    }
    constexpr std::array names{"zoom", "seed_low", "seed_high", "salt", "jitter"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        used.emplace_back(&call.operands[at.zoom + i], names.at(i));
    }
    if (call.traversal != Traversal::single) {
        used.emplace_back(&call.locals.id, "locals");
    }
    for (std::size_t i = 0; i < call.sink.uniforms.size(); ++i) {
        used.emplace_back(&call.sink.uniforms[i], "in_" + std::to_string(i));
    }
    if (auto& mask = call.sink.mask) {
        used.emplace_back(&mask->is_given.raw, "has_mask");
        used.emplace_back(&mask->values.id, "mask");
    }
    if (auto& counters = call.counters.memory) {
        used.emplace_back(&counters->id, "counters");
    }
    if (auto& to = call.sink.destination) {
        used.emplace_back(&to->start.id, "destination");
        used.emplace_back(&to->strides.row.raw, "row_stride");
        used.emplace_back(&to->strides.plane.raw, "plane_stride");
    }
    return used;
}

std::string routine_name(const SourceCall& call) {
    std::string name = to_string(call.spec);
    std::ranges::replace(name, ' ', '_');
    return name.append("_")
        .append(to_string(call.traversal))
        .append(call.is_packed ? "_packed" : "")
        .append(call.sink.mask ? "_masked" : "")
        .append(call.sink.is_fused() ? "_fused" : "")
        .append(call.sink.destination ? "_direct" : "");
}

}  // namespace

void trace_source(const SourceCall& call) {
    SourceCall inner = call;
    const auto places = arguments_of(inner);
    std::vector<Recorder::Argument> arguments;
    arguments.reserve(places.size());
    for (const auto& [place, name] : places) {
        arguments.push_back({*place, name});
    }

    const std::string name = routine_name(call);
    const std::string key = name + " " + call.sink.signature();
    Tracer::recorder().call_shared(name, key, arguments, [&](std::span<const Id> formals) {
        std::ranges::fill(inner.operands, Tracer::constant(0.0));
        for (std::size_t i = 0; i < places.size(); ++i) {
            *places[i].first = formals[i];
        }
        lanes::with_kernel<Tracer>(call.spec,
                                   [&]<class Noise, class Dims>(std::type_identity<Noise>, Dims) {
                                       trace_body<Noise, Dims::value>(inner);
                                   });
    });
}

}  // namespace noisec::loops
