#pragma once

#include <cmath>
#include <functional>
#include <numeric>

#include "compiler/schedule/traversals/box.hpp"
#include "runtime/kernels/simplex.hpp"

namespace noisec::loops {

/// The vertices of the simplex lattice that are in reach of a box of space, each hashed once. A
/// vertex reaches the samples within the kernel's radius, and adds nothing to the others.
/// Coordinates count from the corners of `first_cells`, in units that make every vertex's whole.
template <class Kernel, std::size_t Dims>
class VertexList {
public:
    static constexpr int capacity = 128;
    static constexpr int period = lanes::simplex_period<Dims>;
    /// A little more than the kernel's, since bounds are rounded.
    static constexpr f32 radius_squared = Kernel::radius_squared + 0x1p-10F;
    /// The longest side of a box. It is far below the length at which fixed-point positions would
    /// overflow, or at which rounding would exceed the margin on the radius.
    static constexpr f32 longest_side = 100;

    explicit VertexList(Locals& locals)
        : found_(take<i32>(locals, max_lanes)),
          places_(take<i32>(locals, capacity + 1)),
          gradients_(take<f32>(locals, capacity)),
          pushes_(take<f32>(locals, capacity)),
          lifts_(take<f32>(locals, Kernel::has_slopes ? capacity : 0)) {}

    /// About how many vertices reach a box with these sides.
    static Real expected(const std::array<Real, Dims>& sides) {
        // The side of a square or cube with the volume of a vertex's reach, and the volume of the
        // lattice for each vertex.
        const f32 reach =
            std::sqrt(Kernel::radius_squared) * lanes::for_dims<Dims>(1.77F, 1.61F, 1.49F);
        constexpr f32 space = lanes::for_dims<Dims>(15.0F, 108.0F, 1029.0F);
        Real vertices = 1 / space;
        for (const Real& side : sides) {
            vertices = vertices * (reach + side);
        }
        return vertices;
    }

    /// Lists them by rising lattice coordinates, the order in which their terms must be added.
    /// Returns how many there are. If that is over the capacity, the list is of no use.
    [[nodiscard]] Int find(const std::array<Reach, Dims>& box) const {
        // In 3D, a vertex's first lattice coordinate is (4x + y + z) / period, and the others
        // are alike. That sum stretches a distance by at most the root of 4² + 1 + 1.
        const f32 reach = std::sqrt(radius_squared * (Dims + 15));
        const Real low = lanes::sum_over_axes(array_of<Dims>([&](auto a) { return box[a].low; }));
        const Real high = lanes::sum_over_axes(array_of<Dims>([&](auto a) { return box[a].high; }));
        const auto whole = [](Real units) {
            return lanes::convert<i32>(floor(units * (1.0F / period)));
        };
        const auto first =
            array_of<Dims>([&](auto a) { return -whole(reach - low - box[a].low * 3.0F); });
        const auto length = array_of<Dims>(
            [&](auto a) { return whole(reach + high + box[a].high * 3.0F) + 1 - first[a]; });

        auto count = uniform_variable(Int(0));
        // Lanes past the last candidate hold vertices that are out of reach.
        for_vectors(std::accumulate(length.begin() + 1, length.end(), length[0], std::multiplies()),
                    [&](Int base) {
                        append(lanes::unskewed(numbered_points(base + lane_index(), first, length)),
                               box, count);
                    });
        return count.get();
    }

    void hash(const Kernel& kernel, const std::array<Word, Dims>& first_cells, Int count) const {
        for_vectors(count, [&](Int v) {
            const auto features = Kernel::features(kernel.hash(array_of<Dims>([&](auto a) {
                return kernel.lattice()[a].site(first_cells[a] * u32{period} +
                                                lanes::bitcast<u32>(places_[a].vector(v)));
            })));
            for (std::size_t a = 0; a < Dims; ++a) {
                gradients_[a].set_vector(v, features.gradient[a]);
                if (Kernel::pushes) {
                    pushes_[a].set_vector(v, features.push[a]);
                }
                if (Kernel::has_slopes) {
                    lifts_[a].set_vector(v, features.lift[a]);
                }
            }
        });
    }

    [[nodiscard]] Array<i32> places(std::size_t axis) const { return places_[axis]; }
    [[nodiscard]] Real gradient(std::size_t axis, Int v) const { return gradients_[axis][v]; }
    [[nodiscard]] typename Kernel::Features features(Int v) const {
        const auto read = [&](const std::array<Array<f32>, Dims>& from, bool is_kept) {
            return array_of<Dims>([&](auto a) { return is_kept ? from[a][v] : Real(0); });
        };
        return {read(gradients_, true), read(pushes_, Kernel::pushes),
                read(lifts_, Kernel::has_slopes)};
    }

    /// A sample's coordinate from the corner of `first_cell`, in fixed point.
    static Int position(const lanes::Coordinate<Tracer>& at, Word first_cell) {
        return lanes::bitcast<i32>(at.cell - first_cell) * (period << lanes::offset_bits) +
               within_period(at.fraction);
    }
    static Int within_period(Int fraction) {
        return fraction * period >> (lanes::fraction_bits - lanes::offset_bits);
    }
    /// From vertex `v` to a `position`. It has the same bits as the kernel's own offset.
    [[nodiscard]] Real offset(std::size_t axis, Int v, Int position) const {
        return lanes::from_fixed_offset(position -
                                        (in_all_lanes(places_[axis][v]) << lanes::offset_bits));
    }

private:
    template <class T>
    static std::array<Array<T>, Dims> take(Locals& locals, int count) {
        return array_of<Dims>([&](auto) { return locals.take<T>(count); });
    }

    void append(const std::array<Int, Dims>& vertex, const std::array<Reach, Dims>& box,
                lanes::Variable<Tracer, i32>& count) const {
        const Real distance_squared = lanes::sum_over_axes(array_of<Dims>([&](auto a) {
            found_[a].set_vector(0, vertex[a]);
            return box[a].gap_squared(lanes::convert<f32>(vertex[a]));
        }));
        for_bits(lane_bits(distance_squared < radius_squared), [&](Int lane) {
            const Int next = count.get();
            for (std::size_t a = 0; a < Dims; ++a) {
                places_[a].set(min(next, Int(capacity)), found_[a][lane]);
            }
            count.set(next + 1);
        });
    }

    std::array<Array<i32>, Dims> found_;
    std::array<Array<i32>, Dims> places_;
    std::array<Array<f32>, Dims> gradients_;
    std::array<Array<f32>, Dims> pushes_;
    std::array<Array<f32>, Dims> lifts_;
};

}  // namespace noisec::loops
