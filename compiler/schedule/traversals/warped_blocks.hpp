#pragma once

#include <limits>

#include "compiler/schedule/traversals/per_sample.hpp"
#include "compiler/schedule/traversals/vertex_list.hpp"

namespace noisec::loops {

/// Simplex noise vertex by vertex, as in VertexMajor, for samples that each have their own
/// coordinates but mostly lie near their neighbours, as under a warp or a rotation. A block is 8
/// rows of one vector, or 4 if the kernel has several results.
///
/// For `rotate(simplex(1 / 100), 0.5)` on a 64² tile:
/// 1. `is_promising` looks at one block in the middle, and finds it small beside a lattice cell.
/// 2. `place_samples` converts every sample to an f32 offset from a common origin, and finds the
///    bounding box of each block and of the tile.
/// 3. The seven or so vertices in reach of the tile's box are listed and hashed once.
/// 4. Each block adds up the terms of the three or so that reach its own box.
///
/// It falls back to `scattered` if the blocks are too large, if the tile does not fit in one period
/// of the lattice, or if over 32 vertices reach it.
template <class Kernel, std::size_t Dims>
class WarpedBlocks {
public:
    WarpedBlocks(const Kernel& kernel, const Cloud<Dims>& cloud, Locals& locals)
        : kernel_(kernel),
          cloud_(cloud),
          locals_(locals),
          list_(locals),
          samples_(locals.take<f32>(int{Dims} * (max_tile_samples + rows * max_tile_extent))),
          bounds_(locals.take<f32>(2 * int{Dims} * most_blocks)),
          vertices_(array_of<Dims>([&](auto) { return locals.take<f32>(word_bits); })),
          reach_words_(locals.take<u32>(most_blocks)),
          // A list, or a tile of few rows, counts as one column of vectors.
          width_(select(cloud.rows < rows, lane_count(), cloud.width)),
          height_(select(cloud.rows < rows, whole_vectors(cloud.count()), cloud.rows)) {}

    void run() const {
        auto is_done = uniform_variable(Bool(false));
        when(height_ >= rows, [&] {
            when(is_promising(), [&] {
                const Windows windows = array_of<Dims>([&](auto a) { return window(a); });
                auto count = uniform_variable(Int(word_bits + 1));
                const Survey survey = place_samples(windows);
                when(survey.is_worthwhile, [&] { count.set(list_.find(survey.reach)); });
                is_done.set(count.get() <= word_bits);
                when(is_done.get(), [&] { add_up(windows, count.get()); });
            });
        });
        when(!is_done.get(), [&] { scattered(kernel_, cloud_, locals_); });
    }

private:
    using List = VertexList<Kernel, Dims>;
    using Region = std::array<Reach, Dims>;

    static constexpr int rows = Kernel::results == 1 ? 8 : 4;
    static constexpr int word_bits = 32;
    /// The worst case is one lane.
    static constexpr int most_blocks = max_tile_samples / rows + max_tile_extent;
    /// If a block meets more vertices than this, finding each sample's own costs less.
    static constexpr f32 most_vertices =
        Kernel::is_wide ? (Dims == 2 ? 6 : 15) : (Dims == 2 ? 4.5F : 7.5F);
    /// An f32 holds every fixed-point position that is nearer to the origin than this.
    static constexpr i32 exact_range = 1 << std::numeric_limits<f32>::digits;

    /// Up to this many periods from the origin, an f64 holds a window's shift exactly.
    static constexpr f64 farthest = 0x1p26;

    /// One period along an axis, around the middle sample. All the samples must lie in it.
    struct Window {
        /// Added to a position in place of the lattice's shift, it moves the window to [0, 1).
        Traced<f64> shift;
        /// The lattice period from whose corner `origin` and the vertices count.
        Word first_cell;
        /// A whole number near the middle, in fixed point. Samples are kept as f32 from there.
        Int origin;
        /// Where the window starts, from the origin and in fixed point.
        Int start;
    };
    using Windows = std::array<Window, Dims>;

    struct Survey {
        Region reach;
        Bool is_worthwhile;
    };

    /// The index of the first sample of the middle block.
    [[nodiscard]] Int middle() const {
        return ((height_ >> 1) & -rows) * width_ + (width_ >> 1 & -lane_count());
    }

    /// A quick test of three corners of one block, so that random points fall back at once.
    [[nodiscard]] Bool is_promising() const {
        Bool is_near = true;
        std::array<Real, Dims> sides;
        for (std::size_t a = 0; a < Dims; ++a) {
            const auto at = [&](Int offset) {
                return kernel_.lattice()[a].zoomed(cloud_.positions[a][middle() + offset]);
            };
            is_near = is_near & (abs(at(0)) < farthest);
            sides[a] = lanes::convert<f32>(abs(at(lane_count() - 1) - at(0)) +
                                           abs(at(width_ * (rows - 1)) - at(0))) *
                       f32{List::period};
        }
        return is_near & (List::expected(sides) < most_vertices);
    }

    [[nodiscard]] Window window(std::size_t axis) const {
        const lanes::LatticeAxis<Tracer>& line = kernel_.lattice()[axis];
        const auto at = uniformly([&] { return line.locate(cloud_.positions[axis][middle()]); });
        // The start is cleared of the low bits that an offset drops, so that measuring from it
        // rounds each sample exactly as the kernel does, which measures from a cell's corner.
        constexpr i32 kept_bits = -(1 << (lanes::fraction_bits - lanes::offset_bits));
        const Int fraction = (at.fraction - lanes::fixed_one / 2) & kept_bits;
        const Word first_cell = at.cell - 1U;
        const Int origin = List::position(at, first_cell) & -(1 << lanes::offset_bits);
        return {line.shift() - lanes::convert<f64>(lanes::bitcast<i32>(at.cell)) -
                    lanes::convert<f64>(fraction) * (1.0 / lanes::fixed_one),
                first_cell, origin, List::position({at.cell, fraction}, first_cell) - origin};
    }

    /// Runs `body(i, j, n)` for each block, with its first column and row, and its number.
    void for_blocks(FunctionRef<void(Int, Int, Int)> body) const {
        auto next = uniform_variable(Int(0));
        for_range(0, height_, rows, [&](Int j) {
            for_vectors(width_, [&](Int i) {
                body(i, j, next.get());
                next.set(next.get() + 1);
            });
        });
    }

    /// The coordinates of one row of block `n`, from the origin.
    [[nodiscard]] Array<f32> samples(Int n, Int row, std::size_t axis) const {
        return samples_.from(n * (rows * int{Dims} * lane_count()))
            .from((row * int{Dims} + static_cast<i32>(axis)) * lane_count());
    }

    [[nodiscard]] Array<f32> bounds(Int n, std::size_t axis) const {
        return bounds_.from(n * (2 * int{Dims})).from(2 * static_cast<i32>(axis));
    }

    [[nodiscard]] Survey place_samples(const Windows& windows) const {
        constexpr f32 far = std::numeric_limits<f32>::infinity();
        auto low = array_of<Dims>([](auto) { return uniform_variable(Real(far)); });
        auto high = array_of<Dims>([](auto) { return uniform_variable(Real(-far)); });
        auto spare_vertices = uniform_variable(Real(0));
        lanes::Variable<Tracer, u32> outside;
        for_blocks([&](Int i, Int j, Int n) {
            const Region block = place_block(windows, i, j, n, outside);
            for (std::size_t a = 0; a < Dims; ++a) {
                bounds(n, a).set(0, block[a].low);
                bounds(n, a).set(1, block[a].high);
                low[a].set(min(low[a].get(), block[a].low));
                high[a].set(max(high[a].get(), block[a].high));
            }
            // Placing the samples is paid for by now, and a fallback would repeat it. So going on
            // is worth 40% more vertices than `is_promising` allows.
            spare_vertices.set(spare_vertices.get() + 1.4F * most_vertices -
                               List::expected(array_of<Dims>(
                                   [&](auto a) { return block[a].high - block[a].low; })));
        });

        Survey survey{{}, !any(outside.get() != 0U) & (spare_vertices.get() > 0.0F)};
        for (std::size_t a = 0; a < Dims; ++a) {
            survey.is_worthwhile =
                survey.is_worthwhile &
                (max(-low[a].get(), high[a].get()) < lanes::from_fixed_offset(Int(exact_range)));
            const Real place = lanes::from_fixed_offset(windows[a].origin);
            survey.reach[a] = {low[a].get() + place, high[a].get() + place};
        }
        return survey;
    }

    /// Returns the block's box, from the origin, and sets bits of `outside` if it leaves a window.
    Region place_block(const Windows& windows, Int i, Int j, Int n,
                       lanes::Variable<Tracer, u32>& outside) const {
        using Bound = lanes::Variable<Tracer, i32>;
        auto low = array_of<Dims>([](auto) { return Bound(exact_range); });
        auto high = array_of<Dims>([](auto) { return Bound(-exact_range); });
        for_range(0, rows, 1, [&](Int row) {
            const Int index = min(j + row, height_ - 1) * width_ + i;
            for (std::size_t a = 0; a < Dims; ++a) {
                const lanes::ToFixed<Tracer> fixed(
                    kernel_.lattice()[a].zoomed(cloud_.positions[a].vector(index)),
                    windows[a].shift);
                const auto at = lanes::Coordinate<Tracer>::from(fixed.nearby());
                const Int place = List::within_period(at.fraction) + windows[a].start;
                samples(n, row, a).set_vector(0, lanes::from_fixed_offset(place));
                outside.set(outside.get() | at.cell);
                low[a].set(min(low[a].get(), place));
                high[a].set(max(high[a].get(), place));
            }
        });
        return array_of<Dims>([&](auto a) {
            return Reach{lanes::from_fixed_offset(least(low[a].get())),
                         lanes::from_fixed_offset(-least(-high[a].get()))};
        });
    }

    void add_up(const Windows& windows, Int count) const {
        cloud_.counters.add(Path::warped_blocks);
        list_.hash(kernel_, array_of<Dims>([&](auto a) { return windows[a].first_cell; }), count);
        for_vectors(count, [&](Int v) {
            for (std::size_t a = 0; a < Dims; ++a) {
                const Int place =
                    list_.places(a).vector(v) - (windows[a].origin >> lanes::offset_bits);
                vertices_[a].set_vector(v,
                                        select(v + lane_index() < count, lanes::convert<f32>(place),
                                               std::numeric_limits<f32>::infinity()));
            }
        });
        // All blocks are marked first, for the reason given in VertexMajor.
        for_blocks([&](Int /*i*/, Int /*j*/, Int n) { mark_reach(n, count); });
        if (const auto& mask = cloud_.sink.mask) {
            when(mask->is_given,
                 [&] { for_blocks([&](Int i, Int j, Int n) { drop_unneeded(i, j, n); }); });
        }
        for_blocks([&](Int i, Int j, Int n) { add_up_block(i, j, n); });
    }

    void mark_reach(Int n, Int count) const {
        auto bits = uniform_variable(Word(0U));
        for_vectors(count, [&](Int v) {
            const Real distance_squared = lanes::sum_over_axes(array_of<Dims>([&](auto a) {
                return Reach{bounds(n, a)[0], bounds(n, a)[1]}.gap_squared(vertices_[a].vector(v));
            }));
            bits.set(bits.get() | lane_bits(distance_squared < List::radius_squared)
                                      << lanes::bitcast<u32>(v));
        });
        reach_words_.set(n, bits.get());
    }

    void drop_unneeded(Int i, Int j, Int n) const {
        const auto offsets = array_of<rows>([&](auto row) {
            return Indices{min(j + static_cast<i32>(row), height_ - 1) * width_, 0, 0};
        });
        reach_words_.set(n, select(cloud_.sink.is_needed({i, 0, 0}, offsets), reach_words_[n], 0U));
    }

    void add_up_block(Int i, Int j, Int n) const {
        using Sum = lanes::Variable<Tracer, typename Kernel::Sum>;
        auto sums = array_of<rows>(
            [](auto) { return array_of<Kernel::results>([](auto) { return Sum(); }); });
        for_bits(reach_words_[n], [&](Int v) {
            const auto features = list_.features(v);
            const auto place = array_of<Dims>([&](auto a) { return vertices_[a][v]; });

            for (std::size_t row = 0; row < rows; ++row) {
                const auto offset = array_of<Dims>([&](auto a) {
                    return samples(n, static_cast<i32>(row), a).vector(0) - place[a];
                });
                const auto terms = kernel_.term(features, offset);
                unrolled<Kernel::results>(
                    [&](auto r) { sums[row][r].set(sums[row][r].get() + terms[r]); });
            }
        });
        for (std::size_t row = 0; row < rows; ++row) {
            const Int own = j + static_cast<i32>(row);
            when(own < height_, [&] {
                cloud_.sink.put({own * width_ + i, 0, 0}, {0, 0, 0},
                                kernel_.finish(array_of<Kernel::results>(
                                    [&](auto r) { return sums[row][r].get(); })));
            });
        }
    }

    const Kernel& kernel_;
    const Cloud<Dims>& cloud_;
    Locals& locals_;
    List list_;
    Array<f32> samples_;
    Array<f32> bounds_;
    std::array<Array<f32>, Dims> vertices_;
    Array<u32> reach_words_;
    Int width_;
    Int height_;
};

}  // namespace noisec::loops
