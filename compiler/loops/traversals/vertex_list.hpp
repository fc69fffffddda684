#pragma once

#include <cmath>

#include "compiler/loops/traversals/box.hpp"
#include "runtime/kernels/simplex.hpp"

namespace noisec::loops {

/// The vertices of the simplex lattice that are in reach of a box of space, each hashed once.
/// Coordinates count from the corners of `first_cells`.
template <class Kernel, std::size_t Dims>
class VertexList {
public:
    static constexpr int capacity = 128;
    static constexpr int period = lanes::simplex_period<Dims>;
    /// A little more than the kernel's, since bounds are rounded.
    static constexpr f32 radius_squared = Kernel::radius_squared + 0x1p-10F;
    /// Far short of where positions would overflow, or rounding would pass the margin on the
    /// radius.
    static constexpr f32 longest_side = 100;

    explicit VertexList(Locals& locals)
        : found_(take<i32>(locals, max_lanes)),
          places_(take<i32>(locals, capacity + 1)),
          gradients_(take<f32>(locals, capacity)),
          pushes_(take<f32>(locals, capacity)) {}

    /// Returns how many there are. If that is over the capacity, the list is of no use.
    [[nodiscard]] Int find(const std::array<Reach, Dims>& box) const {
        const f32 radius = std::sqrt(radius_squared);
        const auto first = array_of<Dims>(
            [&](auto a) { return -lanes::convert<i32>(floor(radius - box[a].low)); });
        const auto length = array_of<Dims>([&](auto a) {
            return lanes::convert<i32>(floor(box[a].high + radius)) + 1 - first[a];
        });
        auto count = uniform_variable(Int(0));

        // Every whole z has vertices; theirs have y = z (mod 6) and x = -y - 4z (mod 18).
        // In 2D every whole y has them, with x = -4y (mod 15).
        std::array<Int, Dims> vertex;
        const auto along_x = [&](Int residue) {
            const Int start = first[0] + remainder(residue - first[0], period);
            for_range(0, length[0], period, [&](Int step) {
                vertex[0] = start + step;
                append(vertex, box, count);
            });
        };
        for_vectors(length[Dims - 1], [&](Int i) {
            vertex[Dims - 1] = first[Dims - 1] + i + lane_index();
            if constexpr (Dims == 2) {
                along_x(vertex[1] * -4);
            } else {
                const Int start = first[1] + remainder(vertex[2] - first[1], 6);
                for_range(0, length[1], 6, [&](Int step) {
                    vertex[1] = start + step;
                    along_x(vertex[2] * -4 - vertex[1]);
                });
            }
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
                if (Kernel::results > 1) {
                    pushes_[a].set_vector(v, features.push[a]);
                }
            }
        });
    }

    [[nodiscard]] Array<i32> places(std::size_t axis) const { return places_[axis]; }
    [[nodiscard]] Real gradient(std::size_t axis, Int v) const { return gradients_[axis][v]; }
    [[nodiscard]] typename Kernel::Vector push(Int v) const {
        return array_of<Dims>(
            [&](auto a) { return Kernel::results > 1 ? pushes_[a][v] : Real(0); });
    }

    /// A sample's coordinate from the corner of `first_cell`, in fixed point.
    static Int position(const lanes::Coordinate<Tracer>& at, Word first_cell) {
        return lanes::bitcast<i32>(at.cell - first_cell) * (period << lanes::offset_bits) +
               (at.fraction * period >> (lanes::fraction_bits - lanes::offset_bits));
    }
    /// From vertex `v` to a `position`: the very offset that a walk from the sample finds.
    [[nodiscard]] Real offset(std::size_t axis, Int v, Int position) const {
        return lanes::from_fixed_offset(position -
                                        (in_all_lanes(places_[axis][v]) << lanes::offset_bits));
    }

private:
    template <class T>
    static std::array<Array<T>, Dims> take(Locals& locals, int count) {
        return array_of<Dims>([&](auto) { return locals.take<T>(count); });
    }

    /// For small numbers.
    static Int remainder(Int value, int divisor) {
        const Real quotient =
            floor((lanes::convert<f32>(value) + 0.5F) * (1 / static_cast<f32>(divisor)));
        return value - lanes::convert<i32>(quotient) * divisor;
    }

    void append(const std::array<Int, Dims>& vertex, const std::array<Reach, Dims>& box,
                lanes::Variable<Tracer, i32>& count) const {
        const Real distance_squared = lanes::sum_over_axes(array_of<Dims>([&](auto a) {
            found_[a].set_vector(0, vertex[a]);
            const Real gap = box[a].gap(lanes::convert<f32>(vertex[a]));
            return gap * gap;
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
};

}  // namespace noisec::loops
