#include "compiler/schedule/traversal.hpp"

#include "runtime/kernels/sources.hpp"
#include "runtime/lanes/scalar.hpp"

namespace noisec::loops {
namespace {

using lanes::Scalar;

struct Choice {
    Traversal separable;
    Traversal otherwise = Traversal::scattered;
};

template <std::size_t Dims, Kernel Kind, bool HasSlopes>
Choice choice_for(std::type_identity<lanes::Simplex<Scalar, Dims, Kind, HasSlopes>>,
                  const SourceSpec&) {
    return {Traversal::vertex_major,
            has_warped_blocks(Dims, lanes::Simplex<Scalar, Dims, Kind, HasSlopes>::results)
                ? Traversal::warped_blocks
                : Traversal::scattered};
}

template <std::size_t Dims, class Shape>
Choice choice_for(std::type_identity<lanes::Interpolated<Scalar, Dims, Shape>>, const SourceSpec&) {
    return {Traversal::cell_runs};
}

Choice culled_if(bool culls, const SourceSpec& spec) {
    return {culls ? Traversal::culled_points : traversal_without_culling(spec)};
}

/// Culling needs a measure that is a sum.
bool can_cull(const SourceSpec& spec) {
    return spec.dims <= max_grid_dims && spec.distance != Distance::chebyshev;
}

/// The repeats of a tiled point share its hash, so a tie between them goes by the order of search.
bool can_cull_and_tell_apart(const SourceSpec& spec) {
    return can_cull(spec) && spec.tiled_axes == 0;
}

template <std::size_t Dims>
Choice choice_for(std::type_identity<lanes::Cellular<Scalar, Dims>>, const SourceSpec& spec) {
    // Too many Poisson points lie within reach of an edge.
    const bool culls = lanes::Cellular<Scalar, Dims>::needs_bisectors(spec)
                           ? can_cull_and_tell_apart(spec) && !spec.poisson
                           : can_cull(spec);
    return culled_if(culls, spec);
}

template <std::size_t Dims>
Choice choice_for(std::type_identity<lanes::CellOffset<Scalar, Dims>>, const SourceSpec& spec) {
    const bool culls =
        can_cull_and_tell_apart(spec) && !lanes::Cellular<Scalar, Dims>::needs_bisectors(spec);
    return culled_if(culls, spec);
}

template <std::size_t Dims>
Choice choice_for(std::type_identity<lanes::CellCenter<Scalar, Dims>>, const SourceSpec& spec) {
    return culled_if(can_cull_and_tell_apart(spec) && spec.rank() == 1, spec);
}

template <std::size_t Dims>
Choice choice_for(std::type_identity<lanes::CellId<Scalar, Dims>>, const SourceSpec& spec) {
    return culled_if(can_cull(spec) && spec.rank() == 1, spec);
}

/// For a kernel with no traversal of its own.
template <class Source>
Choice choice_for(std::type_identity<Source>, const SourceSpec&) {
    return {Traversal::vector_by_vector};
}

}  // namespace

std::string_view to_string(Traversal traversal) {
    switch (traversal) {
        case Traversal::single: return "single";
        case Traversal::vector_by_vector: return "vector_by_vector";
        case Traversal::sample_by_sample: return "sample_by_sample";
        case Traversal::cell_runs: return "cell_runs";
        case Traversal::vertex_major: return "vertex_major";
        case Traversal::culled_points: return "culled_points";
        case Traversal::scattered: return "scattered";
        case Traversal::warped_blocks: break;
    }
    return "warped_blocks";
}

bool is_separable(Traversal traversal) {
    switch (traversal) {
        case Traversal::vector_by_vector:
        case Traversal::sample_by_sample:
        case Traversal::cell_runs:
        case Traversal::vertex_major:
        case Traversal::culled_points: return true;
        case Traversal::single:
        case Traversal::scattered:
        case Traversal::warped_blocks: break;
    }
    return false;
}

Traversal traversal_without_culling(const SourceSpec& spec) {
    const bool names_points = spec.kernel == Kernel::cell_center || spec.kernel == Kernel::cell_id;
    return names_points ? Traversal::vector_by_vector : Traversal::sample_by_sample;
}

Traversal choose_traversal(const SourceSpec& spec, bool has_separable_positions) {
    const Choice choice = lanes::with_kernel<Scalar>(
        spec, [&](auto kernel, auto /*dims*/) { return choice_for(kernel, spec); });
    return has_separable_positions ? choice.separable : choice.otherwise;
}

}  // namespace noisec::loops
