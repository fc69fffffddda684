#pragma once

/// The kernels that give one of Worley noise's points, and not a distance to it.

#include "runtime/kernels/cellular.hpp"
#include "runtime/math/arithmetic.hpp"

namespace noisec::lanes {

/// A point's hash also places it in its cell, so scripts see it only mixed once more.
template <class L>
U32<L> id_of_point(U32<L> hash) {
    return mix(hash);
}

/// The hash and the cell of the point of a rank. Points are ranked by measure, and then by hash.
template <class L, std::size_t Dims>
NearestPoint<L, i32, Dims> ranked_point(const WorleyPoints<L, Dims>& points,
                                        const Coordinates<L, Dims>& at, int rank) {
    F32<L> passed_measure = 0;
    U32<L> passed_hash = 0U;
    for (int passed = 0;; ++passed) {
        NearestPoint<L, i32, Dims> nearest;
        points.search(
            at, [&] { return nearest.reach(); },
            [&](const typename WorleyPoints<L, Dims>::Point& point) {
                F32<L> measure = point.measure;
                if (passed > 0) {
                    measure =
                        select(Nearest<L>::wins(passed_measure, passed_hash, measure, point.hash),
                               measure, unreached);
                }
                nearest.offer(measure, point.hash, point.cell);
            });
        if (passed + 1 >= rank) {
            return nearest;
        }
        passed_measure = nearest.reach();
        passed_hash = nearest.hash();
    }
}

/// A near point's position, in cells. It is the same to the bit wherever that point is chosen.
template <class L, std::size_t Dims>
class CellCenter {
public:
    static constexpr std::size_t results = Dims;

    CellCenter(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : spec_(spec), points_(spec, arguments) {}

    /// Cell numbers wrap, so the whole part of a result comes from the position itself.
    struct Whole {
        F64<L> value;
        U32<L> cell;
    };

    [[nodiscard]] const WorleyPoints<L, Dims>& points() const { return points_; }

    [[nodiscard]] Whole whole_of(std::size_t axis, F64<L> position) const {
        const F64<L> zoomed = points_.lattice()[axis].zoomed(position);
        return {floor(zoomed), lattice_cell(zoomed)};
    }

    /// One coordinate of a point near a sample, from the point's cell and its place in that.
    [[nodiscard]] F64<L> along(std::size_t axis, const Whole& sample, U32<L> cell,
                               F32<L> scatter) const {
        const LatticeAxis<L>& line = points_.lattice()[axis];
        const F64<L> whole = sample.value + convert<f64>(bitcast<i32>(cell - sample.cell));
        return (spec_.is_tiled(axis) ? line.wrap(whole) : whole) +
               (0.5 - line.shift() + convert<f64>(scatter));
    }

    std::array<F64<L>, Dims> operator()(const Position<L, Dims>& position) const {
        const Coordinates<L, Dims> at = locate(points_.lattice(), position);
        const NearestPoint<L, i32, Dims> point = ranked_point<L, Dims>(points_, at, spec_.rank());
        const auto cells = point.values();
        const auto scatter = points_.scatter(point.hash());
        return array_of<Dims>([&](auto axis) {
            return along(axis, whole_of(axis, position[axis]),
                         at[axis].cell + bitcast<u32>(cells[axis]), scatter[axis]);
        });
    }

private:
    SourceSpec spec_;
    WorleyPoints<L, Dims> points_;
};

template <class L, std::size_t Dims>
class CellId {
public:
    static constexpr std::size_t results = 1;

    CellId(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : rank_(spec.rank()), points_(spec, arguments) {}

    [[nodiscard]] const WorleyPoints<L, Dims>& points() const { return points_; }

    std::array<U32<L>, 1> operator()(const Position<L, Dims>& position) const {
        return {id_of_point(
            ranked_point<L, Dims>(points_, locate(points_.lattice(), position), rank_).hash())};
    }

private:
    int rank_;
    WorleyPoints<L, Dims> points_;
};

/// The point of the cell whose numbers are the position: its place in cells, and then its id.
template <class L, std::size_t Dims>
class CellSite {
public:
    static constexpr std::size_t results = Dims + 1;

    struct Site {
        Position<L, Dims> position;
        U32<L> id;
    };

    CellSite(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : spec_(spec), points_(spec, arguments) {}

    /// A position lies in the cell `floor(position + shift)`.
    [[nodiscard]] F64<L> shift(std::size_t axis) const { return points_.lattice()[axis].shift(); }

    /// `cell` holds whole numbers.
    [[nodiscard]] Site of(const Position<L, Dims>& cell) const {
        const U32<L> hash = WorleyPoints<L, Dims>::cell_hash(array_of<Dims>(
            [&](auto axis) { return points_.axis_hash(axis, lattice_cell(cell[axis])); }));
        const auto scatter = points_.scatter(hash);
        return {array_of<Dims>([&](auto axis) {
                    return cell[axis] + (0.5 - shift(axis) + convert<f64>(scatter[axis]));
                }),
                id_of_point(hash)};
    }

    std::array<F64<L>, results> operator()(const Position<L, Dims>& position) const {
        const Site site = of(array_of<Dims>([&](auto axis) {
            const LatticeAxis<L>& line = points_.lattice()[axis];
            const F64<L> cell = floor(line.zoomed(position[axis]));
            return spec_.is_tiled(axis) ? line.wrap(cell) : cell;
        }));
        return array_of<results>(
            [&](auto i) { return i < Dims ? site.position[i % Dims] : cast<f64>(site.id); });
    }

private:
    SourceSpec spec_;
    WorleyPoints<L, Dims> points_;
};

}  // namespace noisec::lanes
