#pragma once

#include "runtime/kernels/gradient_shape.hpp"
#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// Noise that blends the vertices of a cubic lattice, one axis in each *step*: w, then x, y and z.
/// That order lets a tile driver keep the earlier blends until a row enters another cell.
///
/// A Shape gives:
/// - `taps` and `first_tap`: how many vertices it reads along an axis, and from which;
/// - `Blend corner(hash)`: what a vertex holds, as an array whose first `results` are the output;
/// - `Weights weights(t)`: an array that depends only on the place t in the cell;
/// - `Blend blend<Step>(array of taps Blends, weights)`.
template <class L, std::size_t Dims, class KernelShape>
class Interpolated {
public:
    using Shape = KernelShape;
    using Blend = typename Shape::Blend;
    using Weights = typename Shape::Weights;
    using Hashes = std::array<U32<L>, Shape::taps>;
    using WithGradient = Interpolated<L, Dims, GradientShape<L, Dims, Shape>>;

    static constexpr std::size_t results = Shape::results;

    /// All that depends on the position along one axis.
    struct Along {
        U32<L> cell;
        Weights weights;
    };

    Interpolated(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : lattice_(make_lattice<Dims>(spec, arguments)), derivatives_(spec.derivatives) {}

    [[nodiscard]] const Lattice<L, Dims>& lattice() const { return lattice_; }

    [[nodiscard]] Along along(std::size_t axis, const Coordinate<L>& own) const {
        if constexpr (has_slopes) {
            return {own.cell, Shape::weights(from_fixed(own.fraction), is_derived(axis))};
        } else {
            return {own.cell, Shape::weights(from_fixed(own.fraction))};
        }
    }

    [[nodiscard]] Hashes hashes(std::size_t axis, U32<L> cell) const {
        const LatticeAxis<L>& line = lattice_[axis];
        const U32<L> site = line.site(cell);
        return array_of<Shape::taps>([&](auto tap) {
            return fold_down(
                line.hash(site + line.stride(Shape::first_tap + static_cast<int>(tap))));
        });
    }

    template <std::size_t Axis>
    [[nodiscard]] Blend blend(const std::array<Blend, Shape::taps>& taps,
                              const Weights& weights) const {
        if constexpr (has_slopes) {
            return Shape::template blend<step_of<Dims>(Axis)>(taps, weights, is_derived(Axis));
        } else {
            return Shape::template blend<step_of<Dims>(Axis)>(taps, weights);
        }
    }

    /// Blends along the axes up to Axis, at the vertex of the later axes whose hash is `outer`.
    template <std::size_t Axis>
    [[nodiscard]] Blend blend_up_to(const std::array<Hashes, Dims>& hashes,
                                    const std::array<Weights, Dims>& weights, U32<L> outer) const {
        const auto taps = array_of<Shape::taps>([&](auto tap) {
            const U32<L> hash = outer ^ hashes[Axis][tap];
            if constexpr (step_of<Dims>(Axis) == 0) {
                return Shape::corner(spread_up(hash));
            } else {
                return blend_up_to<axis_of<Dims>(step_of<Dims>(Axis) - 1)>(hashes, weights, hash);
            }
        });
        return blend<Axis>(taps, weights[Axis]);
    }

    static std::array<F32<L>, results> results_of(const Blend& blend) {
        return array_of<results>([&](auto i) {
            if constexpr (has_slopes) {
                return blend[Shape::place_of_result(i)];
            } else {
                return blend[i];
            }
        });
    }

    std::array<F32<L>, results> operator()(const Position<L, Dims>& position) const {
        return at(locate(lattice_, position));
    }

    [[nodiscard]] std::array<F32<L>, results> at(const Coordinates<L, Dims>& sample) const {
        const auto axes = array_of<Dims>([&](auto axis) { return along(axis, sample[axis]); });
        return results_of(blend_up_to<axis_of<Dims>(Dims - 1)>(
            array_of<Dims>([&](auto axis) { return hashes(axis, axes[axis].cell); }),
            array_of<Dims>([&](auto axis) { return axes[axis].weights; }), 0U));
    }

private:
    static constexpr bool has_slopes = requires { Shape::place_of_result(0); };

    [[nodiscard]] bool is_derived(std::size_t axis) const {
        return derivatives_ == SourceSpec::along(axis);
    }

    Lattice<L, Dims> lattice_;
    std::size_t derivatives_;
};

/// For weights inside a kernel, where the ends need not be exact. With IsSlope, `t` is a derivative
/// of the weight, and so is the result.
template <bool IsSlope, class L>
F32<L> interpolate(F32<L> from, F32<L> to, F32<L> t) {
    return IsSlope ? (to - from) * t : from + (to - from) * t;
}

}  // namespace noisec::lanes
