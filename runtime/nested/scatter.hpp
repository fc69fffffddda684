#pragma once

#include "runtime/kernels/cell_points.hpp"
#include "runtime/nested/formulas.hpp"

namespace noisec::drivers {

/// The most that `apart` can be, in cells.
inline constexpr f64 max_cells_apart = 8;

/// The places of a scatter's settings among the further nodes of its Root.
namespace scatter_setting {
inline constexpr std::size_t frequency = 0;
inline constexpr std::size_t salt = 1;
inline constexpr std::size_t jitter = 2;
inline constexpr std::size_t apart = 3;
inline constexpr std::array types{Type::f64, Type::u32, Type::f32, Type::f64};
}  // namespace scatter_setting

/// The points of a `scatter` in a box, before `keep` is read. Whether a point is among them depends
/// only on the cells around it, so that any cut of a box lists the same points.
template <class M, std::size_t Dims>
class Scatter {
public:
    using L = typename M::Lanes;
    using Bool = lanes::Mask<L>;
    using Word = lanes::U32<L>;
    using Double = lanes::F64<L>;
    using Doubles = std::array<Double, Dims>;

    struct Settings {
        Double frequency;
        Word salt;
        lanes::F32<L> jitter;
        Double apart;
    };

    Scatter(const Settings& settings, const lanes::U64Pair<L>& seed, const Doubles& low,
            const Doubles& high)
        : settings_(settings),
          low_(low),
          high_(high),
          kernel_(
              {Kernel::cell_site, Dims},
              {1.0, seed.low, seed.high, settings.salt, settings.jitter, {0.0, 0.0, 0.0, 0.0}}) {}

    /// A program file may hold any settings.
    [[nodiscard]] Bool has_valid_settings() const {
        return (settings_.frequency > 0.0) & (settings_.apart >= 0.0) &
               (settings_.apart * settings_.frequency <= max_cells_apart);
    }

    /// Whether the box is finite, and near enough for its cells to hold points.
    [[nodiscard]] Bool is_in_reach() const {
        Bool is_near = true;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            is_near = is_near & (abs(low_[axis] * settings_.frequency) < formulas::farthest_cell) &
                      (abs(high_[axis] * settings_.frequency) < formulas::farthest_cell);
        }
        return is_near;
    }

    /// Those that may have a point in the box.
    [[nodiscard]] Double cells() const {
        Double count = 1.0;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            count = count *
                    select(low_[axis] < high_[axis], last_cell(axis) - first_cell(axis) + 1.0, 0.0);
        }
        return count;
    }

    /// Calls `visit(position, id)` for each point, and `after_cell()` after each cell, of which
    /// there
    /// must be at least one.
    template <class Visit, class AfterCell>
    void for_each(Visit visit, AfterCell after_cell) const {
        Doubles cell = low_;
        const auto first = lanes::array_of<Dims>([&](auto axis) { return first_cell(axis); });
        const auto last = lanes::array_of<Dims>([&](auto axis) { return last_cell(axis); });
        for_cells<Dims - 1>(first, last, cell, [&] {
            const Point point = point_of(cell);
            Bool is_inside = true;
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                is_inside = is_inside & (low_[axis] <= point.position[axis]) &
                            (point.position[axis] < high_[axis]);
            }
            auto is_listed = M::uniform(is_inside);
            M::when(is_inside & (settings_.apart > 0.0),
                    [&] { is_listed.set(stands_apart(cell, point)); });
            M::when(is_listed.get(), [&] { visit(point.position, point.id); });
            after_cell();
            return Bool(true);
        });
    }

    /// Whether the point with this id survives a chance of `keep`.
    static Bool is_kept(Word id, lanes::F32<L> keep) {
        return lanes::convert<f32>(lanes::bitcast<i32>(lanes::mix(id ^ 0x6b656570U) >> 8)) *
                   0x1p-24F <
               keep;
    }

private:
    struct Point {
        Doubles position;
        Word id;
    };

    /// More than the rounding of a position in cells.
    static constexpr f64 slack = 0x1p-10;

    [[nodiscard]] Double first_cell(std::size_t axis) const {
        return floor(low_[axis] * settings_.frequency + (kernel_.shift(axis) - slack));
    }
    [[nodiscard]] Double last_cell(std::size_t axis) const {
        return floor(high_[axis] * settings_.frequency + (kernel_.shift(axis) + slack));
    }

    [[nodiscard]] Point point_of(const Doubles& cell) const {
        const auto site = kernel_.of(cell);
        return {lanes::array_of<Dims>(
                    [&](auto axis) { return site.position[axis] / settings_.frequency; }),
                site.id};
    }

    /// Goes on for as long as `body` returns true, and returns what it last did.
    template <std::size_t Axis, class Body>
    static Bool for_cells(const Doubles& first, const Doubles& last, Doubles& cell, Body body) {
        auto next = M::uniform(first[Axis]);
        auto goes_on = M::uniform(Bool(true));
        M::repeat([&] {
            const Double own = cell[Axis] = next.get();
            if constexpr (Axis == 0) {
                goes_on.set(body());
            } else {
                goes_on.set(for_cells<Axis - 1>(first, last, cell, body));
            }
            next.set(own + 1.0);
            return goes_on.get() & (own < last[Axis]);
        });
        return goes_on.get();
    }

    /// Of two points that are too near each other, the one with the lower rank gives way.
    [[nodiscard]] Bool stands_apart(const Doubles& own_cell, const Point& own) const {
        const auto rank = [](Word id) { return lanes::mix(id ^ 0x72616e6bU); };
        const auto bound = [&](f64 side) {
            return lanes::array_of<Dims>([&](auto axis) {
                return floor((own.position[axis] + settings_.apart * side) * settings_.frequency +
                             (kernel_.shift(axis) + slack * side));
            });
        };
        Doubles cell = own_cell;
        return for_cells<Dims - 1>(bound(-1), bound(1), cell, [&] {
            const Point other = point_of(cell);
            Bool is_itself = true;
            Double square = 0.0;
            for (std::size_t axis = 0; axis < Dims; ++axis) {
                const Double offset = other.position[axis] - own.position[axis];
                square = square + offset * offset;
                is_itself = is_itself & (cell[axis] == own_cell[axis]);
            }
            return is_itself | (rank(other.id) < rank(own.id)) | (sqrt(square) >= settings_.apart);
        });
    }

    Settings settings_;
    Doubles low_;
    Doubles high_;
    lanes::CellSite<L, Dims> kernel_;
};

}  // namespace noisec::drivers
