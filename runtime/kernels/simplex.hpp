#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "runtime/kernels/directions.hpp"
#include "runtime/kernels/simplex_lattice.hpp"
#include "runtime/kernels/simplex_slopes.hpp"

namespace noisec::lanes {

/// The sum, over all vertices, of max(r² - |d|², 0)⁴ (g·d).
///
/// Only the corners of a sample's simplex have terms that are not zero, and from each corner to the
/// next no lattice coordinate falls. So all traversals that go up the lattice coordinates add those
/// terms in one order, and give the same bits. The wide kernel's vertices have no such order, so
/// its terms become integers before they are added.
///
/// For the warps each term also pushes along a direction of the vertex's own, and
/// `warp_simplex_reduced` leaves out g·d.
template <class L, std::size_t Dims, Kernel Kind, bool HasSlopes = false>
class Simplex {
public:
    using WithGradient = Simplex<L, Dims, Kind, true>;

    static constexpr bool has_slopes = HasSlopes;
    static constexpr bool is_wide = Kind == Kernel::simplex_smooth;
    static constexpr bool has_gradient = Kind != Kernel::warp_simplex_reduced;
    static constexpr bool pushes = Kind != Kernel::simplex && !is_wide;
    static constexpr std::size_t results_per_value = HasSlopes ? 1 + Dims : 1;
    static constexpr std::size_t results = (pushes ? Dims : 1) * results_per_value;

    /// Just under the square of the shortest edge, or of the simplex's least height.
    static constexpr f32 radius_squared =
        is_wide ? (Dims == 2 ? 16.999F : 26.999F) : for_dims<Dims>(12.499F, 17.999F, 23.209F);

    /// 0.2 % above the most that any choice of directions can make of the sum, anywhere.
    /// tests/kernels/bounds_test.cpp has the proof.
    static constexpr f64 bound = !has_gradient ? for_dims<Dims>(24455, 105163, 290733)
                                 : is_wide     ? (Dims == 2 ? 113918 : 845317)
                                               : for_dims<Dims>(19204, 93303, 291546);

    using Vector = std::array<F32<L>, Dims>;
    using Sum = std::conditional_t<is_wide, i32, f32>;
    using Sums = std::array<Value<L, Sum>, results>;

    /// What a vertex's hash decides.
    struct Features {
        Vector gradient;
        Vector push;
        /// See SimplexSlopes.
        Vector lift;
    };
    /// What the offset along each axis puts into a term: its `square_share`, and its part of g·d.
    struct Shares {
        Vector squares;
        Vector slopes;
    };

    Simplex(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : lattice_(make_lattice<Dims>(spec, arguments, simplex_period<Dims>)),
          derivatives_(spec.derivatives) {}

    [[nodiscard]] const Lattice<L, Dims>& lattice() const { return lattice_; }

    [[nodiscard]] U32<L> hash(const std::array<U32<L>, Dims>& site) const {
        U32<L> bits = lattice_[0].hash(site[0]);
        unrolled<Dims - 1>([&](auto i) { bits = bits ^ lattice_[i + 1].hash(site[i + 1]); });
        return scramble(bits);
    }

    static Features features(U32<L> hash) {
        const Vector direction = scaled_directions.pick(hash);
        return {direction,
                pushes && has_gradient ? unit_directions<Dims>.pick(hash << 4) : direction,
                array_of<Dims>([&](auto i) {
                    return HasSlopes && has_gradient ? direction[i] * slope_unit : F32<L>(0.0F);
                })};
    }

    /// See SimplexSlopes.
    static F32<L> lever(F32<L> offset) { return HasSlopes ? offset * (8 * slope_unit) : offset; }

    /// The square of an offset; but the axis that is summed first gives what that leaves of r².
    static F32<L> square_share(std::size_t axis, F32<L> offset) {
        return axis == summing_order<Dims>[0] ? radius_squared - offset * offset : offset * offset;
    }

    static Shares shares(const Vector& gradient, const Vector& offset) {
        return {array_of<Dims>([&](auto i) { return square_share(i, offset[i]); }),
                array_of<Dims>([&](auto i) { return gradient[i] * offset[i]; })};
    }

    /// Only slopes need the `levers`.
    [[nodiscard]] Sums term(const Features& vertex, const Shares& shares,
                            const Vector& levers) const {
        F32<L> room = shares.squares[summing_order<Dims>[0]];
        unrolled<Dims - 1>(
            [&](auto i) { room = room - shares.squares[summing_order<Dims>[i + 1]]; });
        // The same as a float's max, since there is no NaN, but it leaves the float adders free.
        room = bitcast<f32>(max(bitcast<i32>(room), I32<L>(0)));
        const F32<L> along = has_gradient ? sum_over_axes(shares.slopes) : 1.0F;
        const auto weights = weights_of({slope_unit, room, along, vertex.lift, levers});
        return array_of<results>([&](auto i) {
            const F32<L> weight = weights[i % results_per_value];
            return convert<Sum>(pushes ? weight * vertex.push[i / results_per_value] : weight);
        });
    }

    [[nodiscard]] Sums term(const Features& vertex, const Vector& offset) const {
        return term(vertex, shares(vertex.gradient, offset),
                    array_of<Dims>([&](auto i) { return lever(offset[i]); }));
    }

    [[nodiscard]] std::array<F32<L>, results> finish(const Sums& sums) const {
        return array_of<results>([&](auto i) {
            // From the lattice's own units to periods, once for each derivative.
            f64 factor = 1 / sum_scale;
            if (const bool is_slope = i % results_per_value != 0; is_slope || is_second()) {
                factor *= simplex_period<Dims> / f64{slope_unit} *
                          (is_slope && is_second() ? simplex_period<Dims> : 1);
            }
            const F32<L> sum = convert<f32>(sums[i]);
            return factor == 1 ? sum : sum * static_cast<f32>(factor);
        });
    }

    std::array<F32<L>, results> operator()(const Position<L, Dims>& position) const {
        return at(locate(lattice_, position));
    }

    [[nodiscard]] std::array<F32<L>, results> at(const Coordinates<L, Dims>& sample) const {
        return sum(corners(sample));
    }

    /// For each vertex in reach, the bits of the offset from it to the sample, and then its hash.
    using Corners = std::array<U32<L>, (is_wide ? 1 << Dims : Dims + 1) * (Dims + 1)>;

    [[nodiscard]] Corners corners(const Coordinates<L, Dims>& sample) const {
        Corners found;
        std::size_t next = 0;
        const auto add = [&](const typename SimplexWalk<L, Dims>::Vertex& vertex) {
            unrolled<Dims>([&](auto i) { found[next++] = bitcast<u32>(vertex.offset[i]); });
            found[next++] = hash(vertex.site);
        };
        const SimplexWalk<L, Dims> walk(lattice_, sample);
        if constexpr (is_wide) {
            walk.wide_neighbours(add);
        } else {
            walk.simplex_corners(add);
        }
        return found;
    }

    [[nodiscard]] std::array<F32<L>, results> sum(const Corners& corners) const {
        Sums sums = array_of<results>([](auto) { return Value<L, Sum>(0); });
        unrolled<std::tuple_size_v<Corners> / (Dims + 1)>([&](auto corner) {
            constexpr std::size_t first = corner * (Dims + 1);
            const Vector offset =
                array_of<Dims>([&](auto i) { return bitcast<f32>(corners[first + i]); });
            const Sums terms = term(features(corners[first + Dims]), offset);
            unrolled<results>([&](auto i) { sums[i] = sums[i] + terms[i]; });
        });
        return finish(sums);
    }

private:
    using Slopes = SimplexSlopes<L, Dims>;

    static constexpr f64 sum_scale = is_wide ? 0x1p30 : 1;
    /// Sums of integers have room only for small slopes.
    static constexpr f32 slope_unit = is_wide ? 0.125F : simplex_period<Dims>;
    static constexpr Directions<Dims> scaled_directions{sum_scale / bound};

    [[nodiscard]] bool is_second() const {
        return HasSlopes && derivatives_ > SourceSpec::with_gradient;
    }

    [[nodiscard]] std::array<F32<L>, results_per_value> weights_of(const Slopes& at) const {
        if constexpr (HasSlopes) {
            if (is_second()) {
                return at.with_second(derivatives_ - SourceSpec::along(0));
            }
        }
        const F32<L> squared = at.room * at.room;
        return array_of<results_per_value>([&](auto i) {
            if constexpr (i == 0) {
                return has_gradient ? squared * squared * at.along : squared * squared;
            } else {
                return at.first(i - 1);
            }
        });
    }

    Lattice<L, Dims> lattice_;
    std::size_t derivatives_;
};

template <class L, std::size_t Dims>
using SimplexCrisp = Simplex<L, Dims, Kernel::simplex>;
template <class L, std::size_t Dims>
using SimplexSmooth = Simplex<L, Dims, Kernel::simplex_smooth>;
template <class L, std::size_t Dims>
using WarpSimplex = Simplex<L, Dims, Kernel::warp_simplex>;
template <class L, std::size_t Dims>
using WarpSimplexReduced = Simplex<L, Dims, Kernel::warp_simplex_reduced>;

}  // namespace noisec::lanes
