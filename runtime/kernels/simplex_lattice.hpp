#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/lattice.hpp"

namespace noisec::lanes {

/// The simplex lattice has integer, world-aligned vertices. Its basis is (4, -1) and (-1, 4) in 2D,
/// and (5, -1, -1) or (6, -1, -1, -1) with their permutations in 3D and 4D. It repeats along each
/// axis after this length.
template <std::size_t Dims>
inline constexpr int simplex_period = 3 * (static_cast<int>(Dims) + 3);

/// Bits after the point in the offset from a vertex to a sample. Within reach, an f32 holds such an
/// offset exactly, so it is the same however it is come by.
inline constexpr int offset_bits = 21;

template <class L>
F32<L> from_fixed_offset(I32<L> offset) {
    return convert<f32>(offset) * (1 / f32{1 << offset_bits});
}

/// The sum of the basis vectors, each taken so many times.
template <class L, std::size_t Dims>
std::array<I32<L>, Dims> unskewed(const std::array<I32<L>, Dims>& times) {
    if constexpr (Dims == 2) {
        return {times[0] * 4 - times[1], times[1] * 4 - times[0]};
    } else {
        const I32<L> total = sum_over_axes(times);
        return array_of<Dims>(
            [&](auto axis) { return times[axis] * (simplex_period<Dims> / 3) - total; });
    }
}

/// Finds the vertices around one sample.
template <class L, std::size_t Dims>
class SimplexWalk {
public:
    struct Vertex {
        std::array<F32<L>, Dims> offset;  ///< From the vertex to the sample.
        std::array<U32<L>, Dims> site;
    };

    SimplexWalk(const Lattice<L, Dims>& lattice, const Coordinates<L, Dims>& at)
        : lattice_(lattice), at_(at) {}

    /// The corners of the sample's simplex, going up the lattice coordinates: all vertices nearer
    /// than the simplex's least height.
    template <class Visit>
    void simplex_corners(Visit visit) const {
        const auto [first, along] = enclosing_cell();
        const Vertex last = moved(first, diagonal);
        visit(first);
        if constexpr (Dims == 4) {
            inner_corners(first, along, visit);
        } else {
            visit(moved_by_basis(first, leading_axis(along), 1));
        }
        if constexpr (Dims == 3) {
            visit(moved_by_basis(last, trailing_axis(along), -1));
        }
        visit(last);
    }

    /// Vertices among which are all those nearer than the lattice's shortest edge.
    template <class Visit>
    void wide_neighbours(Visit visit) const {
        if constexpr (Dims == 2) {
            triangle_and_neighbour(visit);
        } else {
            nearer_cube_corners(0, visit);
            nearer_cube_corners(1, visit);
        }
    }

private:
    using Ints = std::array<I32<L>, Dims>;
    using Masks = std::array<Mask<L>, Dims>;
    using Step = std::array<int, Dims>;

    /// A basis vector is `scale` along its own axis, less 1 along every axis.
    static constexpr int scale = simplex_period<Dims> / 3;
    static constexpr Step diagonal = array_of<Dims>([](auto) { return 3; });

    struct Cell {
        Vertex first;
        Ints along;  ///< The sample's place in the cell, along each basis vector.
    };

    /// From world coordinates, in periods, to those along the basis vectors.
    static Ints skewed(const Ints& world) {
        if constexpr (Dims == 4) {
            const I32<L> total = sum_over_axes(world);
            return array_of<Dims>([&](auto axis) { return world[axis] * 3 + total; });
        }
        return array_of<Dims>([&](auto axis) {
            const I32<L> next = world[(axis + 1) % Dims];
            return world[axis] * 4 + (Dims == 2 ? next : next + world[(axis + 2) % Dims]);
        });
    }

    [[nodiscard]] Ints fractions() const {
        return array_of<Dims>([&](auto axis) { return at_[axis].fraction; });
    }

    /// The vertex at `local` from the corner of the sample's period, given its offset in fixed
    /// point.
    [[nodiscard]] Vertex vertex_at(const Ints& local, const Ints& offset) const {
        return {array_of<Dims>([&](auto axis) {
                    return from_fixed_offset(offset[axis] >> (fraction_bits - offset_bits));
                }),
                array_of<Dims>([&](auto axis) {
                    const LatticeAxis<L>& line = lattice_[axis];
                    return line.site(at_[axis].cell, simplex_period<Dims>) +
                           bitcast<u32>(local[axis]) * line.stride(1);
                })};
    }

    [[nodiscard]] Cell enclosing_cell() const {
        const Ints place = skewed(fractions());
        const Ints whole = array_of<Dims>([&](auto axis) { return place[axis] >> fraction_bits; });
        const Ints along = array_of<Dims>([&](auto axis) { return place[axis] & (fixed_one - 1); });
        return {vertex_at(unskewed(whole), unskewed(along)), along};
    }

    static Masks leading_axis(const Ints& along) {
        const Mask<L> x_over_y = along[0] >= along[1];
        if constexpr (Dims == 2) {
            return {x_over_y, !x_over_y};
        } else {
            const Mask<L> x_over_z = along[0] >= along[2];
            const Mask<L> y_over_z = along[1] >= along[2];
            return {x_over_y & x_over_z, (!x_over_y) & y_over_z, !(x_over_z | y_over_z)};
        }
    }

    static Masks trailing_axis(const Ints& along) {
        const Mask<L> x_over_y = along[0] >= along[1];
        const Mask<L> x_over_z = along[0] >= along[2];
        const Mask<L> y_over_z = along[1] >= along[2];
        return {!(x_over_y | x_over_z), x_over_y & (!y_over_z), x_over_z & y_over_z};
    }

    [[nodiscard]] Vertex moved(Vertex vertex, const Step& step) const {
        unrolled<Dims>([&](auto axis) {
            vertex.offset[axis] = vertex.offset[axis] - static_cast<f32>(step[axis]);
            vertex.site[axis] = vertex.site[axis] + lattice_[axis].stride(step[axis]);
        });
        return vertex;
    }

    void move_axis(Vertex& vertex, std::size_t axis, Mask<L> choice, int chosen, int other) const {
        const LatticeAxis<L>& line = lattice_[axis];
        vertex.offset[axis] = vertex.offset[axis] - select(choice, F32<L>(static_cast<f32>(chosen)),
                                                           static_cast<f32>(other));
        vertex.site[axis] =
            vertex.site[axis] + select(choice, U32<L>(line.stride(chosen)), line.stride(other));
    }

    /// Moves by `times` the basis vector of the axis that `which` marks.
    [[nodiscard]] Vertex moved_by_basis(Vertex vertex, const Masks& which, int times) const {
        unrolled<Dims>(
            [&](auto axis) { move_axis(vertex, axis, which[axis], times * (scale - 1), -times); });
        return vertex;
    }

    /// The corners between the first and the last. Each adds the basis vector along which the
    /// sample has come the next farthest.
    template <class Visit>
    void inner_corners(const Vertex& first, const Ints& along, Visit& visit) const {
        // With its axis in the low bits, no two are equal.
        const Ints keys =
            array_of<Dims>([&](auto axis) { return along[axis] << 2 | static_cast<i32>(axis); });
        const std::array highs{max(keys[0], keys[1]), max(keys[2], keys[3])};
        const std::array lows{min(keys[0], keys[1]), min(keys[2], keys[3])};
        const std::array middle{min(highs[0], highs[1]), max(lows[0], lows[1])};
        const std::array falling{max(highs[0], highs[1]), max(middle[0], middle[1]),
                                 min(middle[0], middle[1])};
        unrolled<Dims - 1>([&](auto i) {
            constexpr int taken = i + 1;
            Vertex corner = first;
            unrolled<Dims>([&](auto axis) {
                move_axis(corner, axis, keys[axis] >= falling[i], scale - taken, -taken);
            });
            visit(corner);
        });
    }

    static Vertex choose(Mask<L> choice, const Vertex& chosen, const Vertex& other) {
        return {
            array_of<Dims>(
                [&](auto i) { return select(choice, chosen.offset[i], other.offset[i]); }),
            array_of<Dims>([&](auto i) { return select(choice, chosen.site[i], other.site[i]); })};
    }

    /// The three vertices across the triangle's edges are two edges apart, so only the nearest of
    /// them can be in reach. Basis vectors have a square of 17, and a product of -8.
    template <class Visit>
    void triangle_and_neighbour(Visit& visit) const {
        const auto [first, along] = enclosing_cell();
        const Masks major = leading_axis(along);
        const Masks minor = {major[1], major[0]};
        const Vertex last = moved(first, diagonal);
        const I32<L> more = max(along[0], along[1]);
        const I32<L> less = min(along[0], along[1]);

        const Mask<L> upper = more + less > fixed_one;
        const Mask<L> outside =
            select(upper, more * 17 - less * 8 > 9 * fixed_one, less * 17 < more * 8);
        const Vertex beyond =
            choose(upper, moved_by_basis(last, major, 1), moved_by_basis(first, minor, -1));
        visit(first);
        visit(moved_by_basis(first, major, 1));
        visit(last);
        visit(choose(outside, beyond, moved_by_basis(first, minor, 1)));
    }

    /// The 3D lattice is two cubic ones, with edges (-2, 4, 4) and its permutations, each at the
    /// centres of the other's cubes. Opposite corners of a cube are two shortest edges apart, so
    /// only the nearer of each pair can be in reach.
    template <class Visit>
    void nearer_cube_corners(int centers, Visit& visit) const {
        const I32<L> twice_total =
            sum_over_axes(fractions()) * 2 + (centers == 0 ? fixed_one / 2 : 0);
        const Ints cube = array_of<Dims>(
            [&](auto axis) { return (twice_total - at_[axis].fraction * 3) >> fraction_bits; });
        const I32<L> shared = sum_over_axes(cube) * 4 + 3 * centers;
        const Ints local = array_of<Dims>([&](auto axis) { return shared - cube[axis] * 6; });
        const Vertex center = vertex_at(local, array_of<Dims>([&](auto axis) {
                                            return at_[axis].fraction * simplex_period<Dims> -
                                                   (local[axis] << fraction_bits);
                                        }));

        const auto visit_nearer = [&](Mask<L> forward, const Step& corner) {
            Vertex vertex = center;
            unrolled<Dims>(
                [&](auto axis) { move_axis(vertex, axis, forward, corner[axis], -corner[axis]); });
            visit(vertex);
        };
        // Where rounding could decide a choice, neither corner is in reach.
        const F32<L> total = sum_over_axes(center.offset);
        visit_nearer(total > 0.0F, diagonal);
        unrolled<Dims>([&](auto own) {
            visit_nearer(center.offset[own] * f32{scale} > total,
                         array_of<Dims>([&](auto axis) { return axis == own ? scale - 1 : -1; }));
        });
    }

    const Lattice<L, Dims>& lattice_;
    Coordinates<L, Dims> at_;
};

}  // namespace noisec::lanes
