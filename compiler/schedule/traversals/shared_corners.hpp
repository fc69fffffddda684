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
          locals_(locals),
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
            Batch part(shared, own.locals_);
            const auto weights =
                part.keep([&](Int n) { return own.weights_at(located(own.shared_[n])); });
            part.each([&](Int n) {
                put(own.shared_[n], own.blend(weights[n], [&](std::size_t corner) {
                    return own.shared_corner(n, corner, usual);
                }));
            });
        });
        when(shared < batch.count(), [&] {
            Batch part(batch.count() - shared, own.locals_);
            const auto weights =
                part.keep([&](Int n) { return own.weights_at(located(own.others_[n])); });
            const auto hashes = part.keep([&](Int n) {
                const auto sample = located(own.others_[n]);
                return own.corner_hashes(array_of<Dims>([&](auto a) { return sample[a].cell; }));
            });
            part.each([&](Int n) {
                const auto own_hashes = hashes[n];
                put(own.others_[n], own.blend(weights[n], [&](std::size_t corner) {
                    return KernelShape::corner(own_hashes.at(corner));
                }));
            });
        });
    }

private:
    using Blend = typename KernelShape::Blend;

    static constexpr std::size_t blend_size = std::tuple_size_v<Blend>;
    static constexpr std::size_t weight_count = std::tuple_size_v<typename KernelShape::Weights>;
    /// The bits of each axis's weights.
    using Weights = std::array<Word, Dims * weight_count>;
    /// A corner's number has a bit for each axis.
    using CornerOf = std::function<Blend(std::size_t corner)>;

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

    [[nodiscard]] Weights weights_at(const lanes::Coordinates<Tracer, Dims>& sample) const {
        return array_of<Dims * weight_count>([&](auto i) {
            constexpr std::size_t axis = i / weight_count;
            return lanes::bitcast<u32>(kernel_.along(axis, sample[axis]).weights[i % weight_count]);
        });
    }

    [[nodiscard]] std::array<Word, 1U << Dims> corner_hashes(
        const std::array<Word, Dims>& cell) const {
        const auto hashes = array_of<Dims>([&](auto a) { return kernel_.hashes(a, cell[a]); });
        return array_of<1U << Dims>([&](auto corner) {
            Word hash = hashes[Dims - 1][corner >> (Dims - 1)];
            for (std::size_t a = Dims - 1; a-- > 0;) {
                hash = hash ^ hashes[a][corner >> a & 1];
            }
            return lanes::spread_up(hash);
        });
    }

    /// Returns one of them, to show which parts of a corner are constants.
    [[nodiscard]] Blend find_corners(Int count) const {
        Blend last;
        for_vectors(count, [&](Int n) {
            const auto hashes =
                corner_hashes(array_of<Dims>([&](auto a) { return cells_[a].vector(n); }));
            for (std::size_t corner = 0; corner < hashes.size(); ++corner) {
                last = KernelShape::corner(hashes[corner]);
                for (std::size_t part = 0; part < blend_size; ++part) {
                    if (!is_constant(last[part])) {
                        place(corner, part).set_vector(n, last[part]);
                    }
                }
            }
        });
        return last;
    }

    [[nodiscard]] Blend shared_corner(Int n, std::size_t corner, const Blend& usual) const {
        return array_of<blend_size>([&](auto part) {
            return is_constant(usual[part]) ? usual[part] : in_all_lanes(place(corner, part)[n]);
        });
    }

    [[nodiscard]] auto blend(const Weights& weights, const CornerOf& corner_of) const {
        return Kernel::results_of(blend_up_to<Dims - 1>(0, weights, corner_of));
    }

    /// As the kernel's. `outer` has a bit for each later axis.
    template <std::size_t Axis>
    [[nodiscard]] Blend blend_up_to(std::size_t outer, const Weights& weights,
                                    const CornerOf& corner_of) const {
        const auto taps = array_of<2>([&](auto tap) {
            const std::size_t corner = outer | std::size_t{tap} << Axis;
            if constexpr (Axis == 0) {
                return corner_of(corner);
            } else {
                return blend_up_to<Axis - 1>(corner, weights, corner_of);
            }
        });
        return kernel_.template blend<Axis>(
            taps, array_of<weight_count>([&](auto w) {
                return lanes::bitcast<f32>(weights[Axis * weight_count + w]);
            }));
    }

    const Kernel& kernel_;
    PathCounters counters_;
    Locals& locals_;
    /// The numbers of the vectors that lie in one cell each, and of the rest.
    Array<i32> shared_;
    Array<i32> others_;
    /// For each of `shared_`.
    std::array<Array<u32>, Dims> cells_;
    Array<f32> corners_;
    mutable lanes::Variable<Tracer, i32> rest_;
};

}  // namespace noisec::loops
