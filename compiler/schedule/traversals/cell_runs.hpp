#pragma once

#include "compiler/schedule/traversals/box.hpp"
#include "runtime/kernels/interpolated.hpp"

namespace noisec::loops {

/// Interpolated noise over a box, which reuses its work for as long as rows stay in one lattice
/// cell. A column is one vector wide, and a "run" is its consecutive rows in one cell.
///
/// Take `perlin(1 / 16)` on a tile of 64 rows. Sample by sample, each row would hash four corners,
/// blend twice along x and once along y. Here the rows form 4 runs of 16. Each run hashes and
/// blends along x once, and each of its rows only blends along y. In 3D, that blend in turn serves
/// all the planes in the cell. There is no fallback: at worst, each run has one row.
template <std::size_t Dims, class Shape>
class CellRuns {
public:
    using Kernel = lanes::Interpolated<Tracer, Dims, Shape>;

    CellRuns(const Kernel& kernel, const Box<Dims>& box, Locals& locals)
        : kernel_(kernel),
          box_(box),
          kept_rows_(locals.take<f32>(rows_together() > 1 ? max_tile_extent * row_floats : 0)) {
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            Axis& along = axes_[axis];
            along.cells = locals.take<u32>(max_tile_extent + 1);
            along.weights =
                array_of<weight_count>([&](auto) { return locals.take<f32>(max_tile_extent); });
            for_vectors(box.size[axis], [&](Int i) {
                const typename Kernel::Along at = kernel.along(
                    axis, kernel.lattice()[axis].locate(box.positions[axis].vector(i)));
                along.cells.set_vector(i, at.cell);
                unrolled<weight_count>(
                    [&](auto w) { along.weights[w].set_vector(i, at.weights[w]); });
            });
            // A sentinel in another cell ends the last run, which so needs no bounds test.
            along.cells.set(box.size[axis], along.cells[box.size[axis] - 1] + 1U);
        }
    }

    void run() const {
        if constexpr (Dims >= 3) {
            for_vectors(box_.size[0], [&](Int i) {
                const Column column = column_at(i);
                if (box_.is_packed) {
                    run_packed(column);
                } else {
                    for_runs(2,
                             [&](Int first, Word cell) { return run_slab(column, first, cell); });
                }
            });
        } else {
            const int together = columns_together();
            const Int grouped = box_.width() & (-together * lane_count());
            when(grouped > 0, [&] {
                for_range(0, grouped, together * lane_count(),
                          [&](Int i) { run_plane(i, together); });
            });
            when(grouped < box_.size[0], [&] {
                for_range(grouped, box_.size[0], lane_count(), [&](Int i) { run_plane(i, 1); });
            });
        }
    }

private:
    using Blend = typename Shape::Blend;
    using Weights = typename Shape::Weights;
    using Taps = std::array<Blend, Shape::taps>;
    static constexpr std::size_t weight_count = std::tuple_size_v<Weights>;

    static constexpr std::size_t blend_size = std::tuple_size_v<Blend>;
    static constexpr int row_floats = Shape::taps * blend_size * max_lanes;

    struct Axis {
        Array<u32> cells;
        std::array<Array<f32>, weight_count> weights;
    };
    /// It has the hashes and the weights of x, and of any w.
    struct Column {
        Int index;
        std::array<typename Kernel::Hashes, Dims> hashes{};
        std::array<Weights, Dims> weights{};
    };

    /// All columns of a plane have the same runs, so as many as fit in registers share one loop.
    static int columns_together() {
        const int most = Shape::results == 1 ? 4 : Shape::results <= Dims ? 2 : 1;
        return known_lanes() == max_lanes ? std::min(2 * most, 4) : most;
    }

    [[nodiscard]] Weights weights(std::size_t axis, Int i) const {
        return array_of<weight_count>([&](auto w) { return axes_[axis].weights[w][i]; });
    }

    [[nodiscard]] Weights weights_along_lanes(std::size_t axis, Int i) const {
        return array_of<weight_count>([&](auto w) { return axes_[axis].weights[w].vector(i); });
    }

    /// Runs `body(first, cell)` for each run of positions in one cell; it returns the run's end.
    void for_runs(std::size_t axis, FunctionRef<Int(Int, Word)> body) const {
        auto next = uniform_variable(Int(0));
        repeat([&] {
            const Int first = next.get();
            next.set(body(first, axes_[axis].cells[first]));
            return next.get() < box_.size[axis];
        });
    }

    /// Runs `body` for the positions from `first` that are in `cell`, and returns their end.
    Int for_run(std::size_t axis, Int first, Word cell, FunctionRef<void(Int)> body) const {
        auto next = uniform_variable(first);
        repeat([&] {
            const Int i = next.get();
            body(i);
            next.set(i + 1);
            return axes_[axis].cells[i + 1] == cell;
        });
        return next.get();
    }

    /// The blends along x, for each vertex along y of a cell. `outer` is the hash of z.
    [[nodiscard]] Taps along_x(const Column& column, Word y_cell, Word outer) const {
        const auto y_hashes = kernel_.hashes(1, y_cell);
        return array_of<Shape::taps>([&](auto tap) {
            return kernel_.template blend_up_to<0>(column.hashes, column.weights,
                                                   outer ^ y_hashes[tap]);
        });
    }

    void put(const Column& column, Int j, Int k, const Blend& blend) const {
        box_.sink.put({column.index, 0, 0}, {0, j, k}, Kernel::results_of(blend));
    }

    [[nodiscard]] Column column_at(Int i) const {
        Column column{i};
        column.hashes[0] = kernel_.hashes(0, axes_[0].cells.vector(i));
        column.weights[0] = weights_along_lanes(0, i);
        if constexpr (Dims == 4) {
            column.hashes[3] = kernel_.hashes(3, axes_[3].cells[0]);
            column.weights[3] = weights(3, 0);
        }
        return column;
    }

    void run_plane(Int first_column, int count) const {
        for_runs(1, [&](Int first, Word cell) {
            box_.counters.add(Path::cell_run, count);
            std::vector<std::pair<Column, Taps>> columns;
            for (int n = 0; n < count; ++n) {
                const Column column = column_at(first_column + n * lane_count());
                columns.emplace_back(column, along_x(column, cell, 0U));
            }
            return for_run(1, first, cell, [&](Int j) {
                const Weights along_y = weights(1, j);
                for (const auto& [column, taps] : columns) {
                    put(column, j, 0, kernel_.template blend<1>(taps, along_y));
                }
            });
        });
    }

    /// Runs `body(j, taps)` for each row of a column, with its blends for each vertex along z.
    void for_rows(const Column& column, Word z_cell,
                  FunctionRef<void(Int, const Taps&)> body) const {
        const auto z_hashes = kernel_.hashes(2, z_cell);
        for_runs(1, [&](Int first, Word cell) {
            box_.counters.add(Path::cell_run);
            const auto lines = array_of<Shape::taps>(
                [&](auto tap) { return along_x(column, cell, z_hashes[tap]); });
            return for_run(1, first, cell, [&](Int j) {
                const Weights along_y = weights(1, j);
                body(j, array_of<Shape::taps>([&](auto tap) {
                         return kernel_.template blend<1>(lines[tap], along_y);
                     }));
            });
        });
    }

    /// Fills a column whose lanes each have a z of their own.
    void run_packed(const Column& column) const {
        const Weights along_z = weights_along_lanes(2, column.index);
        for_rows(column, axes_[2].cells.vector(column.index), [&](Int j, const Taps& taps) {
            put(column, j, 0, kernel_.template blend<2>(taps, along_z));
        });
    }

    /// Fills a column in the planes from `first_plane` that are in `z_cell`; returns their end.
    [[nodiscard]] Int run_slab(const Column& column, Int first_plane, Word z_cell) const {
        const Int end_plane = for_run(2, first_plane, z_cell, [](Int /*k*/) {});
        const auto fill_rows = [&](Int first_row, std::span<const Taps> rows) {
            for_range(first_plane, end_plane, 1, [&](Int k) {
                const Weights along_z = weights(2, k);
                for (std::size_t r = 0; r < rows.size(); ++r) {
                    box_.sink.put({column.index, first_row, k}, {0, static_cast<i32>(r), 0},
                                  Kernel::results_of(kernel_.template blend<2>(rows[r], along_z)));
                }
            });
        };
        const int together = rows_together();
        if (together == 1) {
            for_rows(column, z_cell, [&](Int j, const Taps& taps) { fill_rows(j, {&taps, 1}); });
            return end_plane;
        }
        Taps usual;
        for_rows(column, z_cell, [&](Int j, const Taps& taps) { keep_row(j, usual = taps); });
        const auto fill_groups = [&](Int first, Int end, int count) {
            when(first < end, [&] {
                for_range(first, end, count, [&](Int j) {
                    std::vector<Taps> rows(static_cast<std::size_t>(count));
                    std::ranges::generate(
                        rows, [&, r = 0]() mutable { return kept_row(j + r++, usual); });
                    fill_rows(j, rows);
                });
            });
        };
        const Int grouped = box_.size[1] & -together;
        fill_groups(0, grouped, together);
        fill_groups(grouped, box_.size[1], 1);
        return end_plane;
    }

    /// As many rows as fit in registers share the loop over a slab's planes, and its weights.
    static int rows_together() {
        return Dims == 2 || Shape::results > 1 || Shape::taps > 2 ? 1
               : known_lanes() == max_lanes                       ? 4
                                                                  : 2;
    }

    [[nodiscard]] Array<f32> place_of(Int row, std::size_t tap, std::size_t part) const {
        return kept_rows_.from(row * (i32{Shape::taps * blend_size} * lane_count()))
            .from(static_cast<i32>(tap * blend_size + part) * lane_count());
    }

    void keep_row(Int row, const Taps& taps) const {
        for (std::size_t tap = 0; tap < taps.size(); ++tap) {
            for (std::size_t part = 0; part < blend_size; ++part) {
                if (!is_constant(taps[tap][part])) {
                    place_of(row, tap, part).set_vector(0, taps[tap][part]);
                }
            }
        }
    }

    /// `usual` is any row, and shows which parts are constants.
    [[nodiscard]] Taps kept_row(Int row, const Taps& usual) const {
        return array_of<Shape::taps>([&](auto tap) {
            return array_of<blend_size>([&](auto part) {
                return is_constant(usual[tap][part]) ? usual[tap][part]
                                                     : place_of(row, tap, part).vector(0);
            });
        });
    }

    const Kernel& kernel_;
    const Box<Dims>& box_;
    std::array<Axis, Dims> axes_;
    /// For each row of a column, its blends for each vertex along z.
    Array<f32> kept_rows_;
};

}  // namespace noisec::loops
