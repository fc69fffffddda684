#include "runtime/fill/tiles.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/backend/tile_extent.hpp"
#include "runtime/fill/list_tiles.hpp"
#include "runtime/fill/progress.hpp"
#include "runtime/fill/threads.hpp"
#include "runtime/fill/workspace.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/lanes/scalar.hpp"
#include "runtime/lanes/unrolled.hpp"
#include "runtime/support/thread_memory.hpp"

namespace noisec {
namespace {

using Extent = std::array<std::int64_t, 3>;

/// How a fill is cut. A *unit* is what one thread runs in one go: a tile, or a span of them.
struct Tiling {
    std::int64_t units;
    std::int64_t tiles;
    std::int64_t samples;
    /// Of each channel in one tile, or 0 if kernels write straight to the caller's buffers.
    std::size_t staged_bytes = 0;
    /// If another kernel than the job's runs too, the scratch of that.
    std::size_t other_scratch_bytes = 0;
};

/// Calls `run(workspace, tile, index, progress)` for some units in a row, which share a copy of
/// `run`.
template <class Run>
void run_units(const Job& job, const Tiling& tiling, std::int64_t first, std::int64_t last, Run run,
               Progress* progress = nullptr) {
    const ThreadMemory<Workspace> workspace;
    Tile tile = workspace->prepare(std::max(job.kernel.scratch_bytes(), tiling.other_scratch_bytes),
                                   job.inputs, job.channels.size(), tiling.staged_bytes);
    for (std::int64_t index = first; index < last; ++index) {
        run(*workspace, tile, index, progress);
    }
}

/// Each unit gives its workspace back before its last tile is counted, so a host that fills in its
/// callback seldom needs a second one.
template <class Run>
[[gnu::noinline]] void run_with_progress(const Job& job, const Tiling& tiling, int threads,
                                         Run run) {
    Progress progress(job.options.progress, tiling.tiles);
    parallel_ranges(tiling.units, threads, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t index = first; index < last && !progress.is_cancelled(); ++index) {
            const IeeeFloatMode mode;
            run_units(job, tiling, index, index + 1, run, &progress);
            if (!progress.is_cancelled()) {
                progress.count_tile();
            }
        }
    });
    progress.finish();
}

int threads_for(const Job& job, std::int64_t samples) {
    return samples < job.options.parallel_threshold ? 1 : job.options.threads;
}

template <class Run>
void for_each_unit(const Job& job, const Tiling& tiling, Run run) {
    const int threads = threads_for(job, tiling.samples);
    if (job.options.progress && tiling.tiles > 1) {
        run_with_progress(job, tiling, threads, run);
    } else if (threads == 1) {
        run_units(job, tiling, 0, tiling.units, run);
    } else {
        parallel_ranges(tiling.units, threads, [&](std::int64_t first, std::int64_t last) {
            const IeeeFloatMode mode;
            run_units(job, tiling, first, last, run);
        });
    }
}

/// The most samples of a tile for which a cancelled fill still stops soon. It waits for two tiles:
/// the one before the host is asked, and the one that another thread has begun by then.
std::int64_t samples_between_reports(const Job& job) {
    constexpr f64 most_seconds = 0.08;
    constexpr f64 scalar_slowdown = 8;
    const f64 seconds =
        job.sample_seconds * (job.kernel.backend() == BackendKind::scalar ? scalar_slowdown : 1);
    constexpr std::int64_t plenty = std::int64_t{1} << 30;
    return seconds * plenty <= most_seconds
               ? plenty
               : std::max<std::int64_t>(static_cast<std::int64_t>(most_seconds / seconds), 1);
}

/// The most samples of a tile for which staging all its outputs takes little memory.
std::int64_t samples_to_stage(const Job& job) {
    constexpr std::int64_t most_values = 1 << 20;
    return std::max<std::int64_t>(most_values / std::ssize(job.channels), 1);
}

std::size_t staged_bytes(const Job& job, std::int64_t samples) {
    const bool is_wide = std::ranges::count(job.channels, ValueType::f64, &Channel::type) > 0;
    return static_cast<std::size_t>(samples) * (is_wide ? sizeof(f64) : sizeof(f32));
}

bool has_direct_types(const Job& job) {
    return std::ranges::all_of(job.channels, [&](const Channel& channel) {
        return channel.is_direct(job.buffers[channel.buffer].type);
    });
}

/// Runs the kernel on a tile whose coordinates are laid out, and whose samples belong at
/// `placement`.
void run_tile(const Job& job, const TileKernel& kernel, Workspace& workspace, Tile& tile,
              bool is_direct, const Placement& placement) {
    tile.row_stride = is_direct ? static_cast<i32>(placement.strides[1]) : tile.size[0];
    tile.plane_stride =
        is_direct ? static_cast<i32>(placement.strides[2]) : tile.size[0] * tile.size[1];
    for (std::size_t i = 0; i < job.channels.size(); ++i) {
        workspace.set_output(i, is_direct
                                    ? static_cast<f32*>(job.buffers[i].values) + placement.offset
                                    : workspace.staging(i));
    }
    kernel.run(tile);
    if (!is_direct) {
        deliver(job.channels, workspace.staged(), placement, job.buffers);
    }
}

/// A CPU cannot foresee stores to rows that lie far apart, and would wait for each in turn.
void prefetch_rows(const Job& job, const Placement& placement) {
    const auto& [size, offset, strides] = placement;
    for (std::size_t i = 0; i < job.channels.size(); ++i) {
        // The tile before has touched the start of each row.
        const f32* const last =
            static_cast<const f32*>(job.buffers[i].values) + offset + size[0] - 1;
        for (std::int64_t k = 0; k < size[2]; ++k) {
            for (std::int64_t j = 0; j < size[1]; ++j) {
                __builtin_prefetch(last + k * strides[2] + j * strides[1]);
            }
        }
    }
}

std::int64_t product(const Extent& extent) {
    return extent[0] * extent[1] * extent[2];
}

using noisec::pieces;

Extent pieces(const Extent& whole, const Extent& piece) {
    return lanes::array_of<3>([&](auto axis) { return pieces(whole[axis], piece[axis]); });
}

std::array<lanes::F64<lanes::Scalar>, 3> as_numbers(const Extent& extent) {
    return lanes::array_of<3>(
        [&](auto axis) { return lanes::F64<lanes::Scalar>(static_cast<f64>(extent[axis])); });
}

Extent as_extent(const std::array<lanes::F64<lanes::Scalar>, 3>& numbers) {
    return lanes::array_of<3>(
        [&](auto axis) { return static_cast<std::int64_t>(numbers[axis].raw); });
}

/// The corner of a box of `extent`, by its number among `counts` of them.
Extent corner_of(std::int64_t index, const Extent& counts, const Extent& extent) {
    return {index % counts[0] * extent[0], index / counts[0] % counts[1] * extent[1],
            index / counts[0] / counts[1] * extent[2]};
}

Extent tile_extent(const Extent& size, std::int64_t most_samples) {
    // A chunk is often one tile, and the divisions that find that out would be a part of its time.
    const Extent whole{round_up<std::int64_t>(size[0], max_lanes), size[1], size[2]};
    const bool is_one_tile =
        std::ranges::max(whole) <= max_tile_extent && product(whole) <= max_tile_samples;
    Extent extent = is_one_tile ? whole : as_extent(lanes::tile_extent(as_numbers(size)));
    while (extent[0] * extent[1] * extent[2] > most_samples) {
        // Rows stay whole vectors for as long as there are several.
        const std::size_t across = extent[2] > extent[1] ? 2 : 1;
        if (extent[0] > std::max<std::int64_t>(extent[across], max_lanes)) {
            extent[0] = round_up<std::int64_t>(extent[0] / 2, max_lanes);
        } else {
            std::int64_t& length = extent[extent[across] > 1 ? across : 0];
            length = pieces(length, 2);
        }
    }
    return extent;
}

/// Smaller spans share less, but several threads need several of them.
Extent span_extent(const Job& job, const Volume& volume, const Extent& tile) {
    constexpr std::int64_t enough_spans = 64;
    constexpr std::int64_t least_tiles = 8;
    Extent tiles =
        pieces(as_extent(lanes::span_extent(as_numbers(volume.size), as_numbers(tile))), tile);
    while (threads_for(job, volume.samples) != 1 && product(tiles) >= 2 * least_tiles &&
           product(pieces(pieces(volume.size, tile), tiles)) < enough_spans) {
        std::int64_t& longest = *std::ranges::max_element(tiles);
        longest = pieces(longest, 2);
    }
    return {tiles[0] * tile[0], tiles[1] * tile[1], tiles[2] * tile[2]};
}

/// Runs the tiles of one grid.
class GridTiles {
public:
    GridTiles(const Job& job, const Volume& volume, const Extent& extent, bool is_direct)
        : job_(job), volume_(volume), extent_(extent), is_direct_(is_direct) {}

    void run(Workspace& workspace, Tile& tile, const Extent& first) {
        Placement placement{.strides = volume_.strides};
        for (std::size_t axis = 0; axis < static_cast<std::size_t>(volume_.dims); ++axis) {
            placement.offset += first[axis] * volume_.strides[axis];
            placement.size[axis] = std::min(extent_[axis], volume_.size[axis] - first[axis]);
            // Tiles in a row have the same coordinates along y and z.
            if (std::exchange(laid_out_[axis], first[axis]) != first[axis]) {
                tile.size[axis] = static_cast<i32>(placement.size[axis]);
                volume_.positions(
                    axis, first[axis],
                    {workspace.coordinates(axis), static_cast<std::size_t>(tile.size[axis])});
                workspace.pad(axis, tile.size[axis]);
            }
        }
        // A volume that no nearby cache holds, whose tiles have short rows.
        constexpr std::int64_t many_samples = 1 << 19;
        if (is_direct_ && volume_.samples >= many_samples && tile.size[0] <= max_lanes) {
            prefetch_rows(job_, placement);
        }
        run_tile(job_, job_.kernel, workspace, tile, is_direct_, placement);
    }

    /// It counts all its tiles but the last.
    void run_span(Workspace& workspace, Tile& tile, const Extent& first, const Extent& longest,
                  Progress* progress) {
        TileSpan span{.most_samples = static_cast<f32>(samples_between_reports(job_))};
        Extent size{};
        for (std::size_t axis = 0; axis < size.size(); ++axis) {
            size[axis] = std::min(longest[axis], volume_.size[axis] - first[axis]);
            span.size[axis] = static_cast<i32>(size[axis]);
            span.positions[axis] = workspace.span_positions(axis);
            volume_.positions(
                axis, first[axis],
                {workspace.span_positions(axis), static_cast<std::size_t>(size[axis])});
        }
        tile.span = &span;
        const Extent tiles = pieces(size, extent_);
        for (std::int64_t index = 0; index < product(tiles); ++index) {
            if (progress != nullptr && index > 0) {
                // The host's callback may change the floating-point mode.
                const IeeeFloatMode mode;
                progress->count_tile();
                if (progress->is_cancelled()) {
                    break;
                }
            }
            const Extent within = corner_of(index, tiles, extent_);
            std::ranges::transform(within, span.first.begin(),
                                   [](std::int64_t own) { return static_cast<i32>(own); });
            span.is_new = index == 0 ? 1 : 0;
            run(workspace, tile,
                {first[0] + within[0], first[1] + within[1], first[2] + within[2]});
        }
        tile.span = nullptr;
    }

private:
    const Job& job_;
    const Volume& volume_;
    Extent extent_;
    bool is_direct_;
    Extent laid_out_{-1, -1, -1};
};

template <std::size_t Dims>
void transpose(const Point<Dims>* __restrict points, const Placement& placement,
               f64* __restrict columns) {
    const auto [size, offset, strides] = placement;
    for (std::int64_t k = 0; k < size[2]; ++k) {
        for (std::int64_t j = 0; j < size[1]; ++j, columns += size[0]) {
            const Point<Dims>* const row = points + offset + j * strides[1] + k * strides[2];
            for (std::size_t i = 0; i < static_cast<std::size_t>(size[0]); ++i) {
                lanes::unrolled<Dims>(
                    [&](auto axis) { columns[axis * max_tile_points + i] = row[i][axis]; });
            }
        }
    }
}

}  // namespace

void run_grid(const Job& job, const Volume& whole, const std::optional<MarginJob>& margin) {
    // A margin's tiles are never cut down, so a fill that needs small ones does without.
    const bool has_margin =
        margin && std::min(samples_between_reports(job), samples_to_stage(job)) >= max_tile_samples;
    const std::optional<MarginTiles> margin_tiles =
        has_margin ? std::optional(MarginTiles(whole, margin->margin)) : std::nullopt;
    Volume volume = whole;
    volume.size[0] = has_margin ? margin->margin.first : whole.size[0];
    const Extent& strides = volume.strides;
    constexpr std::int64_t max_stride = std::numeric_limits<i32>::max() / (4 * max_tile_extent);
    const bool is_direct =
        strides[0] == 1 && std::max(strides[1], strides[2]) <= max_stride && has_direct_types(job);
    const Extent extent =
        volume.size[0] == 0 ? Extent{1, 1, 1}
                            : tile_extent(volume.size, std::min(samples_between_reports(job),
                                                                is_direct ? max_tile_samples
                                                                          : samples_to_stage(job)));
    const bool has_spans = job.kernel.needs_spans() && volume.size[0] > 0;
    const Extent unit = has_spans ? span_extent(job, volume, extent) : extent;
    const Extent units = pieces(volume.size, unit);

    const auto run = [&, tiles = GridTiles(job, volume, extent, is_direct)](
                         Workspace& workspace, Tile& tile, std::int64_t index,
                         Progress* progress) mutable {
        if (index >= product(units)) {
            const Placement placement =
                margin_tiles->lay_out(index - product(units), workspace, tile);
            run_tile(job, margin->kernel, workspace, tile, false, placement);
            return;
        }
        const Extent first = corner_of(index, units, unit);
        has_spans ? tiles.run_span(workspace, tile, first, unit, progress)
                  : tiles.run(workspace, tile, first);
    };
    Tiling tiling{product(units), product(has_spans ? pieces(volume.size, extent) : units),
                  volume.samples, is_direct ? 0 : staged_bytes(job, product(extent))};
    if (has_margin) {
        tiling.units += margin_tiles->count();
        tiling.tiles += margin_tiles->count();
        tiling.staged_bytes = staged_bytes(job, max_tile_samples);
        tiling.other_scratch_bytes = margin->kernel.scratch_bytes();
    }
    for_each_unit(job, tiling, run);
}

template <std::size_t Dims>
void run_points(const Job& job, std::span<const Point<Dims>> points) {
    const std::int64_t count = std::ssize(points);
    const bool is_direct = has_direct_types(job);
    const auto length =
        std::min<std::int64_t>({max_tile_points, samples_between_reports(job),
                                is_direct ? max_tile_points : samples_to_stage(job)});
    // Only generated code shares work between the points of a list.
    const bool likes_blocks = job.kernel.backend() == BackendKind::jit &&
                              length == max_tile_points && samples_to_stage(job) >= max_tile_points;
    const std::int64_t row_length = likes_blocks ? row_length_of(points) : 0;
    const ListTiles tiles(count, length, row_length, job.kernel.lanes());
    const auto run = [&](Workspace& workspace, Tile& tile, std::int64_t index,
                         Progress* /*progress*/) {
        const Placement placement = tiles[index];
        tile.size[0] = static_cast<i32>(product(placement.size));
        transpose(points.data(), placement, workspace.coordinates(0));
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            workspace.pad(axis, tile.size[0]);
        }
        run_tile(job, job.kernel, workspace, tile, is_direct && placement.size[0] == tile.size[0],
                 placement);
    };
    const std::size_t staged = is_direct && row_length == 0 ? 0 : staged_bytes(job, length);
    for_each_unit(job, {tiles.count(), tiles.count(), count, staged}, run);
}

template void run_points(const Job&, std::span<const Point2>);
template void run_points(const Job&, std::span<const Point3>);

float run_single(const TileKernel& kernel, std::span<const Bits> inputs, const Point3& point,
                 ValueType type) {
    const auto run = [&](std::byte* scratch) {
        float value = 0;
        alignas(f64) std::array<std::byte, sizeof(f64)> typed;
        void* const output = type == ValueType::f32 ? static_cast<void*>(&value) : typed.data();
        kernel.run({.coordinates = {point.data(), &point[1], &point[2]},
                    .outputs = &output,
                    .inputs = inputs.data(),
                    .scratch = scratch});
        if (type != ValueType::f32) {
            deliver(std::array{Channel{.type = type}}, {output}, {}, std::span(&value, 1));
        }
        return value;
    };
    alignas(64) std::array<std::byte, 2048> scratch;
    return kernel.scratch_bytes() <= scratch.size()
               ? run(scratch.data())
               : run(ThreadMemory<Workspace>()
                         ->prepare(kernel.scratch_bytes(), inputs, 0, 0)
                         .scratch);
}

}  // namespace noisec
