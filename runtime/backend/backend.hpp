#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "noisec/generator.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec {

/// No back end has wider vectors. Rows are padded to a multiple of this.
inline constexpr int max_lanes = 16;
inline constexpr int max_tile_extent = 64;
/// With its rows padded.
inline constexpr int max_tile_samples = 4096;
inline constexpr int max_tile_points = 512;

template <class T>
constexpr T round_up(T value, T multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// How many of `piece` it takes to cover `whole`.
constexpr std::int64_t pieces(std::int64_t whole, std::int64_t piece) {
    return (whole + piece - 1) / piece;
}

inline constexpr int max_span_extent = 512;

/// A box of a grid whose tiles run one after another, with the same scratch. They share the coarse
/// lattices of `interpolate`, and the maps under a volume. Generated code reads this struct by its
/// offsets.
struct TileSpan {
    /// The positions along each axis. A vector's worth past the last may be read.
    std::array<const f64*, 3> positions{};
    std::array<i32, 3> size{1, 1, 1};
    /// Where the tile starts in it.
    std::array<i32, 3> first{};
    /// 1 for the first of its tiles to run.
    i32 is_new = 1;
    /// One tile may do as much work ahead as this many samples take, and still be cancelled soon.
    f32 most_samples = 0;
};

/// One piece of a fill: a box of a grid, a run of points, or a single sample.
/// Generated code reads this struct by its offsets.
struct Tile {
    /// For a grid, the positions along each axis; for points, each point's. But for a single
    /// sample, they are aligned, and padded to `max_lanes` with copies of the last.
    std::array<const f64*, 3> coordinates{};
    /// Points count as a grid with one row.
    std::array<i32, 3> size{1, 1, 1};
    /// Values between neighbours along y and z in the outputs. Along x it is 1.
    i32 row_stride = 0;
    i32 plane_stride = 0;
    /// Each has the type of its step in the plan.
    void* const* outputs = nullptr;
    const Bits* inputs = nullptr;  ///< By `input_slot`.
    std::byte* scratch = nullptr;  ///< Aligned to 64 bytes.
    /// For a kernel that `needs_spans`.
    const TileSpan* span = nullptr;
};

/// A plan, ready to run. Any number of threads may run it at once.
class TileKernel {
public:
    TileKernel() = default;
    TileKernel(const TileKernel&) = delete;
    TileKernel& operator=(const TileKernel&) = delete;
    virtual ~TileKernel() = default;

    [[nodiscard]] virtual BackendKind backend() const = 0;
    [[nodiscard]] virtual std::size_t scratch_bytes() const = 0;
    [[nodiscard]] virtual bool needs_spans() const { return false; }
    /// The samples in one of its vectors.
    [[nodiscard]] virtual int lanes() const { return 1; }

    /// The caller holds an IeeeFloatMode.
    virtual void run(const Tile& tile) const = 0;
};

/// A narrow grid's plan has a packed shape, and its tiles are then like any other grid's.
constexpr Layout layout_of_tiles(Layout layout) {
    return layout == Layout::narrow ? Layout::grid : layout;
}

/// A way to run plans. Any number of threads may use it at once.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// Throws Error if this back end cannot run here.
    [[nodiscard]] virtual std::shared_ptr<const TileKernel> compile(
        std::shared_ptr<const Plan> plan, Layout layout) = 0;

    /// As `compile`, but it may throw Error as soon as `is_abandoned` returns true.
    [[nodiscard]] virtual std::shared_ptr<const TileKernel> compile_unless(
        const std::function<bool()>& /*is_abandoned*/, std::shared_ptr<const Plan> plan,
        Layout layout) {
        return compile(std::move(plan), layout);
    }

    /// The text of one of this back end's own stages, if it has one of that name.
    [[nodiscard]] virtual std::optional<std::string> dump(const Plan& /*plan*/, Layout /*layout*/,
                                                          std::string_view /*stage*/) {
        return std::nullopt;
    }
};

}  // namespace noisec
