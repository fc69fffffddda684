#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// Noise that blends the vertices of a cubic lattice, along x, then y, then z. That order lets a
/// tile driver keep the earlier blends until a row enters another cell.
///
/// A Shape gives:
/// - `taps` and `first_tap`: how many vertices it reads along an axis, and from which;
/// - `Blend corner(hash)`: what a vertex holds, as an array whose first `results` are the output;
/// - `Weights weights(t)`: an array that depends only on the place t in the cell;
/// - `Blend blend<Axis>(array of taps Blends, weights)`.
template <class L, std::size_t Dims, class KernelShape>
class Interpolated {
public:
    using Shape = KernelShape;
    using Blend = typename Shape::Blend;
    using Weights = typename Shape::Weights;
    using Hashes = std::array<U32<L>, Shape::taps>;
    static constexpr std::size_t results = Shape::results;

    /// All that depends on the position along one axis.
    struct Along {
        U32<L> cell;
        Weights weights;
    };

    Interpolated(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : lattice_(make_lattice<Dims>(spec, arguments)) {}

    [[nodiscard]] const Lattice<L, Dims>& lattice() const { return lattice_; }

    static Along along(const Coordinate<L>& own) {
        return {own.cell, Shape::weights(from_fixed(own.fraction))};
    }

    [[nodiscard]] Hashes hashes(std::size_t axis, U32<L> cell) const {
        const LatticeAxis<L>& line = lattice_[axis];
        const U32<L> site = line.site(cell);
        return array_of<Shape::taps>([&](auto tap) {
            return line.hash(site + line.stride(Shape::first_tap + static_cast<int>(tap)));
        });
    }

    /// Blends along the axes up to Axis, at the vertex of the later axes whose hash is `outer`.
    template <std::size_t Axis>
    static Blend blend_up_to(const std::array<Hashes, Dims>& hashes,
                             const std::array<Weights, Dims>& weights, U32<L> outer) {
        const auto taps = array_of<Shape::taps>([&](auto tap) {
            const U32<L> hash = outer ^ hashes[Axis][tap];
            if constexpr (Axis == 0) {
                return Shape::corner(scramble(hash));
            } else {
                return blend_up_to<Axis - 1>(hashes, weights, hash);
            }
        });
        return Shape::template blend<Axis>(taps, weights[Axis]);
    }

    std::array<F32<L>, results> operator()(const Position<L, Dims>& position) const {
        return at(locate(lattice_, position));
    }

    [[nodiscard]] std::array<F32<L>, results> at(const Coordinates<L, Dims>& sample) const {
        const auto axes = array_of<Dims>([&](auto axis) { return along(sample[axis]); });
        const Blend blend = blend_up_to<Dims - 1>(
            array_of<Dims>([&](auto axis) { return hashes(axis, axes[axis].cell); }),
            array_of<Dims>([&](auto axis) { return axes[axis].weights; }), 0U);
        return array_of<results>([&](auto i) { return blend[i]; });
    }

private:
    Lattice<L, Dims> lattice_;
};

/// For weights inside a kernel, where the ends need not be exact.
template <class L>
F32<L> interpolate(F32<L> from, F32<L> to, F32<L> t) {
    return from + (to - from) * t;
}

}  // namespace noisec::lanes
