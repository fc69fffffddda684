#pragma once

#include "runtime/kernels/cellular.hpp"

namespace noisec::lanes {

/// Keeps the offsets to the nearest few of the points offered so far, by measure and then by hash.
template <class L, std::size_t Dims>
class RankedOffsets {
public:
    using Vector = std::array<F32<L>, Dims>;

    explicit RankedOffsets(const SourceSpec& spec) : count_(Nearest<L>::rank(spec)) {}

    [[nodiscard]] F32<L> reach() const {
        F32<L> measure = ranks_[0].reach();
        unrolled<3>([&](auto i) { measure = i + 1 < count_ ? ranks_[i + 1].reach() : measure; });
        return measure;
    }

    /// The offset to the last of them.
    [[nodiscard]] Vector result() const {
        Vector offset = ranks_[0].values();
        unrolled<3>([&](auto i) { offset = i + 1 < count_ ? ranks_[i + 1].values() : offset; });
        return offset;
    }

    void offer(F32<L> measure, U32<L> hash, Vector offset) {
        unrolled<4>([&](auto i) {
            if (i >= count_) {
                return;
            }
            // The loser goes on to the next rank.
            NearestPoint<L, f32, Dims>& rank = ranks_[i];
            const F32<L> held = rank.reach();
            const U32<L> held_hash = rank.hash();
            const Vector held_offset = rank.values();
            const Mask<L> wins = Nearest<L>::wins(measure, hash, held, held_hash);
            rank.offer(measure, hash, offset);
            if (i + 1 < count_) {
                measure = select(wins, held, measure);
                hash = select(wins, held_hash, hash);
                unrolled<Dims>(
                    [&](auto a) { offset[a] = select(wins, held_offset[a], offset[a]); });
            }
        });
    }

private:
    std::size_t count_;
    std::array<NearestPoint<L, f32, Dims>, 4> ranks_{};
};

/// The offset, in cells, from a sample to the farthest of the points that decide `cellular` there.
/// For a Euclidean `edge`, that is the point beyond the edge. Derivatives follow from these
/// offsets.
template <class L, std::size_t Dims>
class CellOffset {
public:
    using Points = WorleyPoints<L, Dims>;
    using Point = typename Points::Point;

    static constexpr std::size_t results = Dims;

    CellOffset(const SourceSpec& spec, const SourceArguments<L>& arguments)
        : spec_(spec), points_(spec, arguments) {}

    [[nodiscard]] const Points& points() const { return points_; }
    [[nodiscard]] const Lattice<L, Dims>& lattice() const { return points_.lattice(); }

    std::array<F32<L>, Dims> operator()(const Position<L, Dims>& position) const {
        return at(locate(lattice(), position));
    }

    [[nodiscard]] std::array<F32<L>, Dims> at(const Coordinates<L, Dims>& sample) const {
        if (Cellular<L, Dims>::needs_bisectors(spec_)) {
            NearestPoint<L, f32, Dims> beyond;
            search_edges<L, Dims>(
                points_, sample, [&] { return beyond.reach(); },
                [&](F32<L> plane, const Point& point) {
                    beyond.offer(plane, point.hash, point.offset);
                });
            return beyond.values();
        }
        RankedOffsets<L, Dims> nearest(spec_);
        points_.search(
            sample, [&] { return nearest.reach(); },
            [&](const Point& point) { nearest.offer(point.measure, point.hash, point.offset); });
        return nearest.result();
    }

private:
    SourceSpec spec_;
    Points points_;
};

}  // namespace noisec::lanes
