#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/buffers.hpp"
#include "noisec/grid.hpp"
#include "noisec/options.hpp"
#include "noisec/program.hpp"
#include "noisec/scatter.hpp"
#include "noisec/visibility.h"

namespace noisec {

struct AcceleratorReport;

/// How samples are computed. Every back end gives the same bits.
enum class BackendKind {
    automatic,  ///< The interpreter at once, and the JIT as soon as its code is ready.
    scalar,     ///< The interpreter, one sample at a time: the reference.
    simd,       ///< The interpreter, in the CPU's vectors.
    jit,        ///< Machine code made for this program and this CPU.
    gpu,        ///< The engine's accelerator, and `automatic` for what that does not take.
};

/// "auto", "scalar", "simd", "jit" or "gpu".
[[nodiscard]] NOISEC_API std::string_view to_string(BackendKind backend);

/// The ways to ask for samples. The JIT makes separate code for each.
enum class Layout {
    grid,
    points,
    single,
    /// Faster code for a 3D grid whose width is not a multiple of 16, such as 17 × 17 × 17. Without
    /// it, such a grid uses the code of `grid`.
    narrow,
};

/// Computes some outputs of a program. It is immutable and cheap to copy, and any number of threads
/// may use it at once. A call with a wrong argument throws Error and writes nothing.
///
///     std::vector<float> density(16 * 16 * 16);
///     terrain.fill(noisec::Grid3::chunk({4, 0, -7}, 16), density, {.seed = 42});
///     float height = terrain.sample(12.5, -3.0, {.seed = 42});
class NOISEC_API Generator {
public:
    /// For noisec's own libraries. Get a generator from Engine::load.
    struct NOISEC_HIDDEN State;
    explicit Generator(std::shared_ptr<State> state);

    /// The components of a vector are interleaved, so its buffer needs that many values for each
    /// sample, and the grid's strides count whole vectors.
    void fill(const Grid2& grid, const Buffers& out, const FillOptions& options = {}) const;
    void fill(const Grid3& grid, const Buffers& out, const FillOptions& options = {}) const;

    /// Writes the value at `points[i]` to element i of each buffer.
    void sample(std::span<const Point2> points, const Buffers& out,
                const FillOptions& options = {}) const;
    void sample(std::span<const Point3> points, const Buffers& out,
                const FillOptions& options = {}) const;

    /// One sample of a generator with one output, which is not a vector.
    [[nodiscard]] float sample(double x, double y, const FillOptions& options = {}) const;
    /// A template, so that the `{}` of `sample(x, y, {})` is the options and not a z of 0.
    template <std::convertible_to<double> Number>
    [[nodiscard]] float sample(double x, double y, Number z,
                               const FillOptions& options = {}) const {
        return sample_3d(x, y, static_cast<double>(z), options);
    }

    /// The points in `box` of a generator whose one output is a `scatter`.
    ///
    ///     auto [positions, ids] = trees.scatter(noisec::ScatterBox2{{0, 0}, {16, 16}});
    [[nodiscard]] ScatterPoints<2> scatter(const ScatterBox2& box,
                                           const FillOptions& options = {}) const;
    [[nodiscard]] ScatterPoints<3> scatter(const ScatterBox3& box,
                                           const FillOptions& options = {}) const;

    /// Bounds of what `fill` would write to the buffer of index `output`, at a fraction of its
    /// cost.
    ///
    ///     if (density.range(chunk, options).max < 0) { /* all air */ }
    [[nodiscard]] Range range(const Grid2& grid, const FillOptions& options = {},
                              std::size_t output = 0) const;
    [[nodiscard]] Range range(const Grid3& grid, const FillOptions& options = {},
                              std::size_t output = 0) const;

    /// Returns when the fastest code for such calls is ready, making it on this thread if need be.
    void prepare(int dims, Layout layout = Layout::grid) const;

    /// The back end that such a call would run on now; never `automatic`. It is `gpu` unless the
    /// accelerator turned down the last offer. Single samples always stay on the CPU.
    [[nodiscard]] BackendKind backend(int dims, Layout layout = Layout::grid) const;

    /// Where the fills of a `gpu` generator and its copies ran, and why. See accelerator.hpp.
    [[nodiscard]] AcceleratorReport accelerator_report() const;

    /// One stage of the code for such calls, as text for people: "passes", "plan", and with
    /// the JIT "schedule", "loops", "llvm" and "asm". Their form may change between releases.
    [[nodiscard]] std::string dump(std::string_view stage, int dims,
                                   Layout layout = Layout::grid) const;

private:
    [[nodiscard]] float sample_3d(double x, double y, double z, const FillOptions& options) const;

    std::shared_ptr<State> state_;
};

}  // namespace noisec
