#pragma once

#include <limits>

#include "compiler/schedule/traversals/axis_records.hpp"
#include "compiler/schedule/traversals/per_sample.hpp"
#include "compiler/schedule/traversals/vertex_list.hpp"

namespace noisec::loops {

/// Simplex noise over a box, with the loop over vertices outside the loop over samples.
///
/// Sample by sample, most of the time goes into finding a sample's simplex and hashing its corners.
/// But `simplex(1 / 100)` on a 64² tile has only about six vertices in reach of its 4,096 samples.
/// So those are listed and hashed once, and each block of eight vectors adds up the terms of the
/// three or so that reach it, at seven operations for each vector.
///
/// It falls back to `sample_by_sample` if a block would meet too many vertices, as in a fine
/// octave, or if the positions turn back along an axis.
///
/// A block is two strips of rows. They lie in neighbouring planes, since a compact block meets the
/// fewest vertices, or one after the other if the box has a single plane.
template <class Kernel, std::size_t Dims>
class VertexMajor {
public:
    VertexMajor(const Kernel& kernel, const Box<Dims>& box, Locals& locals)
        : kernel_(kernel),
          box_(box),
          locals_(locals),
          axes_(split_axes(kernel, box, List::period, locals)),
          list_(locals),
          gaps_(
              array_of<Dims>([&](auto) { return locals.take<f32>(max_tile_extent * word_bits); })),
          reach_words_(locals.take<u32>(most_blocks * List::capacity / word_bits)),
          records_(box, List::capacity, locals),
          second_plane_(Dims >= 3 && !box.is_packed ? min(box.size[depth] - 1, Int(1)) : 0),
          second_row_(Dims >= 3 ? (1 - second_plane_) * i32{rows} : i32{rows}) {}

    void run() const {
        auto count = uniform_variable(Int(List::capacity + 1));
        when(is_worthwhile(), [&] {
            count.set(list_.find(array_of<Dims>([&](auto a) { return axes_[a].reach(); })));
        });
        when(
            count.get() <= List::capacity, [&] { add_up(count.get()); },
            [&] { sample_by_sample(kernel_, box_, axes_, box_.whole(), locals_); });
    }

private:
    using List = VertexList<Kernel, Dims>;
    using Block = std::array<Int, 3>;
    /// The rows of one strip.
    static constexpr std::size_t rows =
        Kernel::results == 1 || (Kernel::has_slopes && Kernel::results == 3) ? 4
        : Kernel::results <= 5                                               ? 2
                                                                             : 1;
    /// The axis of the planes, if there are any.
    static constexpr std::size_t depth = Dims == 2 ? 1 : 2;
    static constexpr int word_bits = 32;
    /// The columns of `records_`: an axis's share of the squared distance, and of the dot product,
    /// and for a kernel with slopes its lever.
    static constexpr std::size_t squares = 0;
    static constexpr std::size_t slopes = 1;
    static constexpr std::size_t levers = 2;

    /// The worst case is one lane, and one row in each plane.
    static constexpr int most_blocks = max_tile_samples;

    [[nodiscard]] Int block_length(std::size_t axis) const {
        return box_.is_along_lanes(axis) ? lane_count()
               : axis == 1               ? second_row_ + i32{rows}
               : axis == 2               ? second_plane_ + 1
                                         : 1;
    }

    /// Whether a block meets so few vertices that their terms cost less than finding each sample's
    /// own.
    [[nodiscard]] Bool is_worthwhile() const {
        constexpr f32 most_vertices =
            Kernel::is_wide ? (Dims == 2 ? 13 : 38) : lanes::for_dims<Dims>(9, 18, 26);

        Bool fits = true;
        for (const SplitAxis& axis : axes_) {
            const Reach reach = axis.reach();
            fits = fits & (reach.high - reach.low < List::longest_side) & axis.is_monotonic();
        }
        const Real vertices = List::expected(array_of<Dims>(
            [&](auto a) { return axes_[a].step() * lanes::convert<f32>(block_length(a) - 1); }));
        // A box with fewer rows than a block still pays for the whole block.
        const Real waste = lanes::convert<f32>(max(block_length(1), box_.size[1])) /
                           lanes::convert<f32>(box_.size[1]);
        return fits & (vertices * waste < most_vertices);
    }

    /// Runs `body(block, n)` for each block, with its number.
    void for_blocks(FunctionRef<void(const Block&, Int)> body) const {
        auto next = uniform_variable(Int(0));
        const auto plane = [&](Int k) {
            for_vectors(box_.size[0], [&](Int i) {
                for_range(0, box_.size[1], block_length(1), [&](Int j) {
                    body({i, j, k}, next.get());
                    next.set(next.get() + 1);
                });
            });
        };
        Dims >= 3 && !box_.is_packed ? for_range(0, box_.size[depth], block_length(2), plane)
                                     : plane(0);
    }

    /// For each block, a bit for each of the vertices from `first` that reach it.
    [[nodiscard]] Array<u32> reach_words(Int first) const {
        return reach_words_.from(first * (most_blocks / word_bits));
    }

    void add_up(Int count) const {
        box_.counters.add(Path::vertex_major);
        list_.hash(kernel_, array_of<Dims>([&](auto a) { return axes_[a].first_cell(); }), count);
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            record_shares(axis, count);
        }
        // All blocks are marked first, so that a mispredicted branch on a block's bits is found
        // early and costs little.
        for_range(0, count, word_bits, [&](Int first) {
            when(
                count - first <= word_bits / 2, [&] { mark_reach(first, count, word_bits / 2); },
                [&] { mark_reach(first, count, word_bits); });
        });
        if (const auto& mask = box_.sink.mask) {
            when(mask->is_given, [&] {
                for_blocks([&](const Block& block, Int n) { drop_unneeded(block, n, count); });
            });
        }
        for_blocks([&](const Block& block, Int n) { add_up_block(block, n, count); });
    }

    void record_shares(std::size_t axis, Int count) const {
        for_vectors(box_.size[axis], [&](Int i) {
            const Int position = List::position(axes_[axis].vector(i), axes_[axis].first_cell());
            for_range(0, count, 1, [&](Int v) {
                const Real offset = list_.offset(axis, v, position);
                records_.of(v, axis, squares, i).set_vector(0, Kernel::square_share(axis, offset));
                records_.of(v, axis, slopes, i).set_vector(0, list_.gradient(axis, v) * offset);
                if constexpr (Kernel::has_slopes) {
                    records_.of(v, axis, levers, i).set_vector(0, Kernel::lever(offset));
                }
            });
        });
    }

    /// Sets each block's `reach_words` for the `most` vertices from `first`.
    void mark_reach(Int first, Int count, int most) const {
        const auto gaps = [&](std::size_t axis, Int at) {
            return gaps_[axis].from(at * word_bits);
        };
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            for_vectors(most, [&](Int lane) {
                const Real place =
                    select(first + lane + lane_index() < count,
                           lanes::convert<f32>(list_.places(axis).vector(first + lane)),
                           std::numeric_limits<f32>::infinity());
                for_range(0, box_.size[axis], block_length(axis), [&](Int at) {
                    gaps(axis, at).set_vector(
                        lane, axes_[axis].reach(at, block_length(axis)).gap_squared(place));
                });
            });
        }
        for_blocks([&](const Block& block, Int n) {
            auto bits = uniform_variable(Word(0U));
            for_few_vectors(most, [&](Int lane) {
                const Real distance_squared = lanes::sum_over_axes(array_of<Dims>([&](auto a) {
                    return gaps(a, a < block.size() ? block.at(box_.is_along_lanes(a) ? 0 : a) : 0)
                        .vector(lane);
                }));
                bits.set(bits.get() | lane_bits(distance_squared < List::radius_squared)
                                          << lanes::bitcast<u32>(lane));
            });
            reach_words(first).set(n, bits.get());
        });
    }

    /// A block that no vertex reaches costs only its stores.
    void drop_unneeded(const Block& block, Int n, Int count) const {
        const auto offsets = array_of<2 * rows>([&](auto i) {
            const bool is_second = i >= rows;
            const Int row = static_cast<i32>(i % rows) + (is_second ? second_row_ : Int(0));
            return Indices{0, min(row, box_.size[1] - 1 - block[1]),
                           is_second && Dims >= 3
                               ? min(second_plane_, box_.size[depth] - 1 - block[2])
                               : Int(0)};
        });
        const Bool is_needed = box_.sink.is_needed(block, offsets);
        if (box_.counters.memory) {
            box_.counters.add(Path::unneeded, select(is_needed, Int(0), 1));
        }
        for_range(0, count, word_bits, [&](Int first) {
            reach_words(first).set(n, select(is_needed, reach_words(first)[n], 0U));
        });
    }

    void add_up_block(const Block& block, Int n, Int count) const {
        using Sum = lanes::Variable<Tracer, typename Kernel::Sum>;
        const std::array<Block, 2> strips{
            block, {block[0], block[1] + second_row_, block[2] + second_plane_}};
        auto sums = array_of<2 * rows>(
            [](auto) { return array_of<Kernel::results>([](auto) { return Sum(); }); });
        for_range(0, count, word_bits, [&](Int first) {
            for_bits(reach_words(first)[n], [&](Int bit) {
                const Int v = first + bit;
                const auto features = list_.features(v);
                for (std::size_t strip = 0; strip < strips.size(); ++strip) {
                    const auto row_squares =
                        records_.template rows<rows>(v, squares, strips[strip]);
                    const auto row_slopes = records_.template rows<rows>(v, slopes, strips[strip]);
                    const auto row_levers =
                        Kernel::has_slopes ? records_.template rows<rows>(v, levers, strips[strip])
                                           : row_slopes;
                    for (std::size_t row = 0; row < rows; ++row) {
                        const auto terms = kernel_.term(
                            features, {row_squares[row], row_slopes[row]}, row_levers[row]);
                        auto& own = sums[strip * rows + row];
                        unrolled<Kernel::results>(
                            [&](auto i) { own[i].set(own[i].get() + terms[i]); });
                    }
                }
            });
        });
        const auto put = [&](std::size_t strip) {
            box_.put_rows(strips[strip], rows, [&](std::size_t row) {
                return kernel_.finish(array_of<Kernel::results>(
                    [&](auto i) { return sums[strip * rows + row][i].get(); }));
            });
        };
        put(0);
        when((strips[1][1] < box_.size[1]) & (Dims >= 3 ? strips[1][2] < box_.size[depth] : true),
             [&] { put(1); });
    }

    const Kernel& kernel_;
    const Box<Dims>& box_;
    Locals& locals_;
    std::array<SplitAxis, Dims> axes_;
    List list_;
    std::array<Array<f32>, Dims> gaps_;
    Array<u32> reach_words_;
    AxisRecords<Dims, Kernel::has_slopes ? 3 : 2> records_;
    /// From a block's first strip to its second.
    Int second_plane_;
    Int second_row_;
};

}  // namespace noisec::loops
