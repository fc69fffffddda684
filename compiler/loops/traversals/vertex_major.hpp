#pragma once

#include <limits>

#include "compiler/loops/traversals/axis_records.hpp"
#include "compiler/loops/traversals/per_sample.hpp"
#include "compiler/loops/traversals/vertex_list.hpp"

namespace noisec::loops {

/// Simplex noise over a box, vertex by vertex. Each block of a few rows adds up the terms of the
/// listed vertices that reach it, at eight operations for each vector.
template <class Kernel, std::size_t Dims>
class VertexMajor {
public:
    VertexMajor(const Kernel& kernel, const Box<Dims>& box, Locals& locals)
        : kernel_(kernel),
          box_(box),
          locals_(locals),
          axes_(array_of<Dims>([&](auto a) {
              return SplitAxis(kernel.lattice()[a], box.turns[a], box.size[a], false, List::period,
                               locals);
          })),
          list_(locals),
          gaps_(array_of<Dims>(
              [&](auto) { return locals.take<f32>(max_tile_extent * List::capacity); })),
          reach_words_(
              locals.take<u32>(max_tile_samples / lane_count() * List::capacity / word_bits)),
          records_(box, List::capacity, locals) {}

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
    static constexpr std::size_t rows = Kernel::results == 1 ? 8 : 4;
    static constexpr int word_bits = 32;
    static constexpr std::size_t squares = 0;
    static constexpr std::size_t slopes = 1;

    static int block_length(std::size_t axis) {
        return axis == 0 ? lane_count() : axis == 1 ? int{rows} : 1;
    }

    /// Whether a block meets so few vertices that their terms cost less than a walk from each
    /// sample.
    [[nodiscard]] Bool is_worthwhile() const {
        // The side of a box as large as a vertex's reach, and the space for each vertex.
        const f32 side = std::sqrt(Kernel::radius_squared) * (Dims == 2 ? 1.77F : 1.61F);
        constexpr f32 space = Dims == 2 ? 15 : 108;
        constexpr f32 most_vertices =
            Kernel::is_wide ? (Dims == 2 ? 13 : 38) : (Dims == 2 ? 9 : 18);

        Bool fits = true;
        Real vertices = lanes::convert<f32>(padded(box_.size[1], rows)) /
                        lanes::convert<f32>(box_.size[1]) / space;
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            const Reach reach = axes_[axis].reach();
            fits =
                fits & (reach.high - reach.low < List::longest_side) & axes_[axis].is_monotonic();
            vertices =
                vertices * (side + axes_[axis].step() * static_cast<f32>(block_length(axis) - 1));
        }
        return fits & (vertices < most_vertices);
    }

    void add_up(Int count) const {
        list_.hash(kernel_, array_of<Dims>([&](auto a) { return axes_[a].first_cell(); }), count);
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            record_shares(axis, count);
            record_gaps(axis, count);
        }
        // In a pass of their own, so that a CPU knows a block's branches long before its terms.
        for_words(count, [&](const std::array<Int, 3>& block, const Words& words) {
            words([&](Int first, Array<u32> word) { word.set(0, in_reach(block, first, count)); });
        });
        for_words(count, [&](const std::array<Int, 3>& block, const Words& words) {
            add_up_block(block, words);
        });
    }

    /// Calls its argument with each word of a block's bits for vertices, and the vertex of its
    /// first.
    using Words = std::function<void(const std::function<void(Int, Array<u32>)>&)>;

    void for_words(Int count,
                   const std::function<void(const std::array<Int, 3>&, const Words&)>& body) const {
        auto next = uniform_variable(Int(0));
        box_.whole().for_blocks(rows, [&](const std::array<Int, 3>& block) {
            body(block, [&](const auto& visit) {
                for_range(0, count, word_bits, [&](Int first) {
                    visit(first, reach_words_.from(next.get()));
                    next.set(next.get() + 1);
                });
            });
        });
    }

    [[nodiscard]] Word in_reach(const std::array<Int, 3>& block, Int first, Int count) const {
        Word bits = 0U;
        for (int lane = 0; lane < word_bits; lane += lane_count()) {
            const Real distance_squared = lanes::sum_over_axes(array_of<Dims>(
                [&](auto a) { return gaps(a, block[a], count).from(first).vector(lane); }));
            bits = bits | lane_bits(distance_squared < List::radius_squared) << lane;
        }
        return bits;
    }

    void record_shares(std::size_t axis, Int count) const {
        for_vectors(box_.size[axis], [&](Int i) {
            const Int position = List::position(axes_[axis].vector(i), axes_[axis].first_cell());
            for_range(0, count, 1, [&](Int v) {
                const Real offset = list_.offset(axis, v, position);
                records_.of(v, axis, squares, i).set_vector(0, offset * offset);
                records_.of(v, axis, slopes, i).set_vector(0, list_.gradient(axis, v) * offset);
            });
        });
    }

    /// The square of the gap from each vertex to the block at `first` along `axis`.
    [[nodiscard]] Array<f32> gaps(std::size_t axis, Int first, Int count) const {
        return gaps_[axis].from(
            (first >> std::countr_zero(static_cast<unsigned>(block_length(axis)))) *
            padded(count, word_bits));
    }

    void record_gaps(std::size_t axis, Int count) const {
        for_vectors(padded(count, word_bits), [&](Int v) {
            const Real place =
                select(v + lane_index() < count, lanes::convert<f32>(list_.places(axis).vector(v)),
                       std::numeric_limits<f32>::infinity());
            for_range(0, box_.size[axis], block_length(axis), [&](Int first) {
                const Real gap = axes_[axis].reach(first, block_length(axis)).gap(place);
                gaps(axis, first, count).set_vector(v, gap * gap);
            });
        });
    }

    void add_up_block(const std::array<Int, 3>& block, const Words& words) const {
        auto sums = array_of<rows>([](auto) {
            return array_of<Kernel::results>([](auto) { return lanes::Variable<Tracer, i32>(0); });
        });
        words([&](Int first, Array<u32> word) {
            for_bits(word[0], [&](Int bit) {
                const Int v = first + bit;
                const auto push = list_.push(v);
                const auto row_squares = records_.template rows<rows>(v, squares, block);
                const auto row_slopes = records_.template rows<rows>(v, slopes, block);
                for (std::size_t row = 0; row < rows; ++row) {
                    const auto terms = Kernel::term(push, {row_squares[row], row_slopes[row]});
                    unrolled<Kernel::results>(
                        [&](auto i) { sums[row][i].set(sums[row][i].get() + terms[i]); });
                }
            });
        });
        box_.put_rows(block, rows, [&](std::size_t row) {
            return array_of<Kernel::results>(
                [&](auto i) { return Kernel::finish(sums[row][i].get()); });
        });
    }

    const Kernel& kernel_;
    const Box<Dims>& box_;
    Locals& locals_;
    std::array<SplitAxis, Dims> axes_;
    List list_;
    std::array<Array<f32>, Dims> gaps_;
    Array<u32> reach_words_;
    AxisRecords<Dims, 2> records_;
};

}  // namespace noisec::loops
