#pragma once

/// What the drivers of `nested` steps have in common. A driver cuts its step's work into *pieces*,
/// which are the tiles of the body's plan.

#include <array>
#include <bit>
#include <utility>

#include "runtime/backend/backend.hpp"
#include "runtime/lanes/unrolled.hpp"
#include "runtime/lanes/value.hpp"
#include "runtime/plan/nested.hpp"

namespace noisec::drivers {

template <class M>
using IntOf = lanes::I32<typename M::Lanes>;
template <class M>
using IndicesOf = std::array<IntOf<M>, 3>;
template <class M, class T>
using ArrayOf = typename M::template Array<T>;

/// A TileSpan, by the coordinates of its plan.
template <class M>
struct Span {
    std::array<ArrayOf<M, f64>, 3> positions{};
    IndicesOf<M> size{1, 1, 1};
    IndicesOf<M> first{0, 0, 0};
    /// Of the tile's box. It is the tile's size, unless that is packed.
    IndicesOf<M> extent{1, 1, 1};
    lanes::Mask<typename M::Lanes> is_new = true;
    lanes::F32<typename M::Lanes> most_samples = 0x1p30F;
};

template <class M>
struct Piece {
    /// Padded as those of a Tile are.
    std::array<ArrayOf<M, f64>, 3> coordinates{};
    IndicesOf<M> size{1, 1, 1};
    IntOf<M> row_stride = 0;
    IntOf<M> plane_stride = 0;
    /// Where the body's first value goes, and how many bytes on each further one does.
    typename M::Pointer outputs{};
    std::size_t output_bytes = 0;
    Span<M> span{};

    std::array<lanes::F64<typename M::Lanes>, 3> site{0.0, 0.0, 0.0};
    lanes::U32<typename M::Lanes> site_id = 0U;
    /// A capture that varies has, for the whole piece, its value at this index...
    IntOf<M> sample = 0;
    /// ...or else it is a map, and lies `map_bytes` after that of the capture before it.
    typename M::Pointer maps{};
};

inline constexpr std::size_t map_bytes = sizeof(f64) * (max_lanes + 1) * max_lanes;

/// One run of a `nested` step, as its driver sees it. The interpreter and the tracer each have one.
template <class M>
class Host {
public:
    using Pointer = typename M::Pointer;
    using Double = lanes::F64<typename M::Lanes>;

    Host(const Nested& own, const TileShape& own_shape) : nested(own), shape(own_shape) {}
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    const Nested& nested;
    /// Of the plan that has the step.
    const TileShape& shape;
    IndicesOf<M> size{1, 1, 1};
    Span<M> span{};
    /// `work_bytes` of them. If the step `lasts`, they are kept from one tile to the next.
    Pointer work{};
    /// Eight bytes for each operand before the captures, which hold its value if that is read along
    /// no axis.
    Pointer uniforms{};
    bool is_shared_by_span = false;

    /// The value of an operand that the driver reads along no axis.
    template <class T>
    [[nodiscard]] lanes::Value<typename M::Lanes, T> uniform(std::size_t operand) const {
        return ArrayOf<M, T>{uniforms.plus_bytes(operand * sizeof(Bits))}[0];
    }

    /// An operand's values along its `operand_axes`. The first axis is padded to whole vectors.
    [[nodiscard]] virtual Pointer values_of(std::size_t operand) const = 0;
    /// Room for a result, laid out in the same way.
    [[nodiscard]] virtual Pointer result(std::size_t index) const = 0;
    /// `own_uniforms` is `uniforms`, as the routine that calls this has it.
    [[nodiscard]] virtual Double follow(const Chain& chain, Pointer own_uniforms,
                                        Double coordinate) const = 0;
    virtual void run(const Piece<M>& piece) const = 0;

    /// Along the first of some axes of the tile.
    [[nodiscard]] IntOf<M> columns(Axes axes) const {
        return size.at(static_cast<std::size_t>(std::countr_zero(axes)));
    }

    /// Along all the others together.
    [[nodiscard]] IntOf<M> rows(Axes axes) const {
        IntOf<M> total = 1;
        for (auto axis = static_cast<std::size_t>(std::countr_zero(axes)) + 1; axis < size.size();
             ++axis) {
            total = (axes >> axis & 1) != 0 ? total * size.at(axis) : total;
        }
        return total;
    }
};

/// What the work that lasts in a driver's memory serves. It is the first i32 there.
namespace serves {
inline constexpr i32 nothing = 0;
inline constexpr i32 the_span = 1;
inline constexpr i32 one_tile = 2;
}  // namespace serves

/// Each tile must call it first for a step that `lasts`, whether or not it then runs the step.
template <class M>
void start_tile(typename M::Pointer work, lanes::Mask<typename M::Lanes> is_new_span) {
    M::when(is_new_span, [&] { ArrayOf<M, i32>{work}.set(0, serves::nothing); });
}

/// Lays out a driver's memory.
class WorkLayout {
public:
    explicit WorkLayout(std::size_t first_byte = 0)
        : bytes_(round_up<std::size_t>(first_byte, 64)) {}

    /// The offset of `count` values, after which two vectors may also be touched.
    std::size_t take(std::size_t count, std::size_t bytes_each) {
        return std::exchange(bytes_, bytes_ + room(count, bytes_each));
    }

    static constexpr std::size_t room(std::size_t count, std::size_t bytes_each) {
        return round_up<std::size_t>((count + std::size_t{2} * max_lanes) * bytes_each, 64);
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::size_t bytes_;
};

template <class M, class Body>
void for_vectors(IntOf<M> count, Body body) {
    M::for_range(0, count, M::lane_count(), body);
}

/// Follows `count` values with copies of the last, as far as any back end's vector reaches.
template <class M, class T>
void pad(ArrayOf<M, T> values, IntOf<M> count) {
    const auto last = values[count - 1];
    for_vectors<M>(max_lanes, [&](IntOf<M> i) { values.set_vector(count + i, last); });
}

template <class M, class T>
void copy_padded(ArrayOf<M, T> from, IntOf<M> count, ArrayOf<M, T> to) {
    for_vectors<M>(count, [&](IntOf<M> i) { to.set_vector(i, from.vector(i)); });
    pad<M, T>(to, count);
}

/// `whole / piece`, rounded up, for numbers that an f32 holds exactly.
template <class L>
lanes::I32<L> pieces_in(lanes::I32<L> whole, lanes::I32<L> piece) {
    return -lanes::convert<i32>(floor(lanes::convert<f32>(-whole) / lanes::convert<f32>(piece)));
}

}  // namespace noisec::drivers
