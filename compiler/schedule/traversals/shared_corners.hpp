#pragma once

#include "compiler/schedule/traversals/per_sample.hpp"
#include "runtime/kernels/interpolated.hpp"

namespace noisec::loops {

/// Interpolated noise for samples that each have their own coordinates, but often lie in the same
/// cell as their neighbours, as under a warp or on a sphere. It stands in for its kernel in
/// `scattered`.
///
/// A vector whose samples all lie in one cell needs that cell's corners only once. So a batch lists
/// such vectors, and finds the corners for all of them together, with a cell in each lane. They
/// then only blend, which is about half the work. The other vectors hash their own corners.
template <std::size_t Dims, class KernelShape>
class SharedCorners {
public:
    using Kernel = lanes::Interpolated<Tracer, Dims, KernelShape>;

    SharedCorners(const Kernel& kernel, const PathCounters& counters, Locals& locals)
        : kernel_(kernel),
          counters_(counters),
          shared_(locals.take<i32>(lanes::batch_vectors)),
          others_(locals.take<i32>(lanes::batch_vectors)),
          cells_(array_of<Dims>(
              [&](auto) { return locals.take<u32>(lanes::batch_vectors + max_lanes); })),
          corners_(locals.take<f32>((1 << Dims) * int{blend_size} * lanes::batch_vectors)),
          rest_(uniform_variable(Int(0))) {}

    [[nodiscard]] const lanes::Lattice<Tracer, Dims>& lattice() const { return kernel_.lattice(); }

    auto operator()(const lanes::Position<Tracer, Dims>& position) const {
        return kernel_(position);
    }

    /// `run_in_stages` finds this in place of the usual one.
    template <class Locate, class Put>
    friend void finish_in_stages(const SharedCorners& own, Batch& batch, Locate located, Put put) {
        const Int shared = own.sort(batch, located);
        when(shared > 0, [&] {
            own.counters_.add(Path::shared_corners, shared);
            const Blend usual = own.find_corners(shared);
            for_range(0, shared, 1, [&](Int n) {
                const Int i = own.shared_[n];
                const auto sample = located(i);
                const auto weights =
                    array_of<Dims>([&](auto a) { return own.kernel_.along(a, sample[a]).weights; });
                put(i,
                    Kernel::results_of(own.template blend_up_to<Dims - 1>(n, 0, usual, weights)));
            });
        });
        when(shared < batch.count(), [&] {
            for_range(0, batch.count() - shared, 1, [&](Int n) {
                const Int i = own.others_[n];
                put(i, own.kernel_.at(located(i)));
            });
        });
    }

private:
    using Blend = typename KernelShape::Blend;

    static constexpr std::size_t blend_size = std::tuple_size_v<Blend>;
    /// After a batch with no such vector, this many are not searched for any.
    static constexpr int batches_of_rest = 3;

    /// Puts each vector in one of the two lists, and returns the length of `shared_`.
    template <class Locate>
    Int sort(const Batch& batch, Locate located) const {
        auto shared = uniform_variable(Int(0));
        when(
            rest_.get() > 0,
            [&] {
                rest_.set(rest_.get() - 1);
                for_few_vectors(lanes::batch_vectors,
                                [&](Int i) { others_.set_vector(i, i + lane_index()); });
            },
            [&] {
                batch.each([&](Int i) {
                    const auto sample = located(i);
                    const Int next = shared.get();
                    Word differs = 0U;
                    for (std::size_t a = 0; a < Dims; ++a) {
                        // Only the first lane is kept: the next vector overwrites the rest.
                        cells_[a].set_vector(next, sample[a].cell);
                        differs = differs | (sample[a].cell ^ cells_[a][next]);
                    }
                    shared_.set(next, i);
                    others_.set(i - next, i);
                    shared.set(select(any(differs != 0U), next, next + 1));
                });
                rest_.set(select(shared.get() > 0, Int(0), batches_of_rest));
            });
        return shared.get();
    }

    [[nodiscard]] Array<f32> place(std::size_t corner, std::size_t part) const {
        return corners_.from(static_cast<i32>(corner * blend_size + part) * lanes::batch_vectors);
    }

    /// Returns one of them, to show which parts of a corner are constants.
    [[nodiscard]] Blend find_corners(Int count) const {
        Blend last;
        for_vectors(count, [&](Int n) {
            const auto hashes =
                array_of<Dims>([&](auto a) { return kernel_.hashes(a, cells_[a].vector(n)); });
            for (std::size_t corner = 0; corner < 1U << Dims; ++corner) {
                Word hash = hashes[Dims - 1][corner >> (Dims - 1)];
                for (std::size_t a = Dims - 1; a-- > 0;) {
                    hash = hash ^ hashes[a][corner >> a & 1];
                }
                last = KernelShape::corner(lanes::spread_up(hash));
                for (std::size_t part = 0; part < blend_size; ++part) {
                    if (!is_constant(last[part])) {
                        place(corner, part).set_vector(n, last[part]);
                    }
                }
            }
        });
        return last;
    }

    /// As the kernel's, from the corners of the `n`th shared cell. `outer` has a bit for each later
    /// axis.
    template <std::size_t Axis>
    [[nodiscard]] Blend blend_up_to(
        Int n, std::size_t outer, const Blend& usual,
        const std::array<typename KernelShape::Weights, Dims>& weights) const {
        const auto taps = array_of<2>([&](auto tap) {
            const std::size_t corner = outer | std::size_t{tap} << Axis;
            if constexpr (Axis == 0) {
                return array_of<blend_size>([&](auto part) {
                    return is_constant(usual[part]) ? usual[part]
                                                    : in_all_lanes(place(corner, part)[n]);
                });
            } else {
                return blend_up_to<Axis - 1>(n, corner, usual, weights);
            }
        });
        return kernel_.template blend<Axis>(taps, weights[Axis]);
    }

    const Kernel& kernel_;
    PathCounters counters_;
    /// The numbers of the vectors that lie in one cell each, and of the rest.
    Array<i32> shared_;
    Array<i32> others_;
    /// For each of `shared_`.
    std::array<Array<u32>, Dims> cells_;
    Array<f32> corners_;
    mutable lanes::Variable<Tracer, i32> rest_;
};

}  // namespace noisec::loops
