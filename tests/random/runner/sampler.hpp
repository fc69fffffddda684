#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "tests/random/runner/case.hpp"
#include "tests/random/runner/columns.hpp"

namespace noisec {
struct Plan;
}

namespace noisec::test {

/// One buffer for each output that is a field.
using Outputs = std::span<const TypedBuffer>;

/// A program that is ready to run in some way.
class Sampler {
public:
    Sampler() = default;
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    virtual ~Sampler() = default;

    virtual void fill(const Grid3& grid, Outputs out, const FillOptions& options) = 0;
    virtual void sample(std::span<const Point3> points, Outputs out,
                        const FillOptions& options) = 0;
    /// The first fields, as many as one call for a single sample gives. That may be none.
    virtual Columns sample(const Point3& point, const FillOptions& options) = 0;
    /// Of the output that is a scatter. In 2D, every z is 0.
    virtual ScatterPoints<3> scatter(const ScatterBox3& box, const FillOptions& options) = 0;
};

/// Changes a plan before a back end sees it.
using PlanEdit = std::function<void(Plan&)>;

/// An interpreter or the JIT.
std::unique_ptr<Sampler> backend_sampler(const Program& program, int dims, const Way& way,
                                         const PlanEdit& edit = {});

/// Exports C, compiles it in `folder` and loads it. It takes only dense grids, and of a call's
/// level of detail only the spacing, with the rest from `lod`.
std::unique_ptr<Sampler> c_sampler(const Program& program, int dims, const Way& way, const Lod& lod,
                                   const std::filesystem::path& folder);

inline Grid2 in_2d(const Grid3& grid) {
    const auto two = [](const auto& three) { return std::array{three[0], three[1]}; };
    return {two(grid.size), two(grid.origin), two(grid.step), two(grid.start),
            grid.strides ? std::optional(two(*grid.strides)) : std::nullopt};
}

}  // namespace noisec::test
