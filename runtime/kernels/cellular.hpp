#pragma once

#include <array>
#include <cstddef>

#include "runtime/kernels/worley_points.hpp"

namespace noisec::lanes {

/// The least measures among the points offered so far, in order. The order of offers is immaterial.
template <class L>
class Nearest {
public:
    /// Keeps what `spec` needs.
    explicit Nearest(const SourceSpec& spec)
        : spec_(spec),
          count_(rank(spec)),
          measures_(array_of<4>([](auto) { return Variable<L, f32>(unreached); })) {}

    /// How many of the nearest points decide the result.
    static constexpr std::size_t rank(const SourceSpec& spec) {
        switch (spec.returns) {
            case Returns::f1:
            case Returns::cell_value: return 1;
            case Returns::f3: return 3;
            case Returns::f4: return 4;
            default: return 2;
        }
    }

    /// Points beyond this measure change nothing.
    [[nodiscard]] F32<L> reach() const {
        F32<L> last = measures_[0].get();
        unrolled<3>([&](auto i) { last = i + 1 < count_ ? measures_[i + 1].get() : last; });
        return last;
    }

    void offer(F32<L> measure, U32<L> hash) {
        if (spec_.returns == Returns::cell_value) {
            hash_.set(
                select(wins(measure, hash, measures_[0].get(), hash_.get()), hash, hash_.get()));
        }
        unrolled<3>([&](auto i) {
            constexpr std::size_t place = 3 - i;
            if (place < count_) {
                measures_[place].set(
                    max(min(measure, measures_[place].get()), measures_[place - 1].get()));
            }
        });
        measures_[0].set(min(measure, measures_[0].get()));
    }

    /// A tie goes to the lower hash, whichever point came first.
    static Mask<L> wins(F32<L> measure, U32<L> hash, F32<L> best, U32<L> best_hash) {
        return (measure < best) | ((measure == best) & (hash < best_hash));
    }

    [[nodiscard]] F32<L> result() const {
        const auto f = [&](const Variable<L, f32>& measure) {
            return spec_.distance == Distance::euclidean ? sqrt(measure.get()) : measure.get();
        };
        const auto& [first, second, third, fourth] = measures_;
        switch (spec_.returns) {
            case Returns::f1: return f(first);
            case Returns::f2: return f(second);
            case Returns::f3: return f(third);
            case Returns::f4: return f(fourth);
            case Returns::f2_add_f1: return f(second) + f(first);
            case Returns::f2_sub_f1: return f(second) - f(first);
            case Returns::f2_mul_f1: return f(second) * f(first);
            case Returns::f1_div_f2: return select(second.get() > 0.0F, f(first) / f(second), 1.0F);
            case Returns::cell_value: return signed_unit(mix(hash_.get()));
            case Returns::edge: break;
        }
        // Where cells are not bounded by planes, this still is 0 exactly on their edges.
        return (f(second) - f(first)) * 0.5F;
    }

private:
    SourceSpec spec_;
    std::size_t count_;
    std::array<Variable<L, f32>, 4> measures_;
    Variable<L, u32> hash_{0U};
};

/// Keeps `Count` values of type T that belong to the nearest point.
template <class L, class T, std::size_t Count>
class NearestPoint {
public:
    using Values = std::array<Value<L, T>, Count>;

    [[nodiscard]] F32<L> reach() const { return measure_.get(); }
    [[nodiscard]] U32<L> hash() const { return hash_.get(); }

    [[nodiscard]] Values values() const {
        return array_of<Count>([&](auto i) { return values_[i].get(); });
    }

    void offer(F32<L> measure, U32<L> hash, const Values& values) {
        const Mask<L> wins = Nearest<L>::wins(measure, hash, measure_.get(), hash_.get());
        measure_.set(select(wins, measure, measure_.get()));
        hash_.set(select(wins, hash, hash_.get()));
        unrolled<Count>([&](auto i) { values_[i].set(select(wins, values[i], values_[i].get())); });
    }

private:
    Variable<L, f32> measure_{unreached};
    Variable<L, u32> hash_{0U};
    std::array<Variable<L, T>, Count> values_ =
        array_of<Count>([](auto) { return Variable<L, T>(); });
};

/// From a sample to the plane halfway between the points at two offsets. It is `unreached` if they
/// are one.
template <class L, std::size_t Dims>
F32<L> to_bisector(const std::array<F32<L>, Dims>& own, const std::array<F32<L>, Dims>& other) {
    F32<L> along = 0;
    F32<L> length_squared = 0;
    unrolled<Dims>([&](auto i) {
        const F32<L> apart = other[i] - own[i];
        along = along + (other[i] + own[i]) * apart;
        length_squared = length_squared + apart * apart;
    });
    return select(length_squared > 0.0F, max(along * 0.5F / sqrt(length_squared), F32<L>(0)),
                  unreached);
}

/// Calls `visit(distance, point)` for the planes halfway between the nearest point and others: all
/// within `least()`, which may shrink meanwhile. Where there is no such plane, it is `unreached`.
template <class L, std::size_t Dims, class Least, class Visit>
void search_edges(const WorleyPoints<L, Dims>& points, const Coordinates<L, Dims>& at, Least least,
                  Visit visit) {
    using Point = typename WorleyPoints<L, Dims>::Point;
    NearestPoint<L, f32, Dims> nearest;
    points.search(
        at, [&] { return nearest.reach(); },
        [&](const Point& point) { nearest.offer(point.measure, point.hash, point.offset); });
    const auto own = nearest.values();
    const F32<L> own_distance = sqrt(nearest.reach());

    // A point at distance d has its plane at least (d - F1) / 2 away; the rest is for rounding.
    const auto reach = [&] {
        const F32<L> distance = own_distance + least() * 2.0F + 0x1p-10F;
        return distance * distance;
    };
    points.search(at, reach, [&](const Point& point) {
        visit(select(point.measure < unreached, to_bisector(own, point.offset), unreached), point);
    });
}

template <class L, std::size_t Dims>
class Cellular {
public:
    using Points = WorleyPoints<L, Dims>;
    using Point = typename Points::Point;
    static constexpr std::size_t results = 1;

    Cellular(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : spec_(spec), points_(spec, arguments) {}

    [[nodiscard]] const Points& points() const { return points_; }

    /// Whether the result needs more than the least measures.
    static constexpr bool needs_bisectors(const SourceSpec& spec) {
        return spec.returns == Returns::edge && (spec.distance == Distance::euclidean ||
                                                 spec.distance == Distance::euclidean_squared);
    }

    [[nodiscard]] const Lattice<L, Dims>& lattice() const { return points_.lattice(); }

    std::array<F32<L>, 1> operator()(const Position<L, Dims>& position) const {
        return at(locate(lattice(), position));
    }

    [[nodiscard]] std::array<F32<L>, 1> at(const Coordinates<L, Dims>& sample) const {
        if (needs_bisectors(spec_)) {
            Variable<L, f32> least(unreached);
            search_edges<L, Dims>(
                points_, sample, [&] { return least.get(); },
                [&](F32<L> plane, const Point& /*other*/) { least.set(min(plane, least.get())); });
            const F32<L> edge = least.get();
            return {spec_.distance == Distance::euclidean ? edge : edge * edge};
        }
        Nearest<L> nearest(spec_);
        points_.search(
            sample, [&] { return nearest.reach(); },
            [&](const Point& point) { nearest.offer(point.measure, point.hash); });
        return {nearest.result()};
    }

private:
    SourceSpec spec_;
    Points points_;
};

}  // namespace noisec::lanes
