// Holds every kernel to what its row in kernel_list.hpp says, so that a new one is checked too.
#include <algorithm>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "runtime/interpreter/evaluate_source.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/ranges/source_bounds.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

std::vector<SourceSpec> every_spec() {
    std::vector<SourceSpec> specs;
    for (const KernelRow& row : kernel_rows) {
        const auto most = static_cast<std::uint8_t>(row.costs.max_dims);
        for (std::uint8_t dims = 2; dims <= most; ++dims) {
            specs.push_back({row.kernel, dims});
            if (row.is_smooth()) {
                for (const std::uint8_t order : {SourceSpec::with_gradient, SourceSpec::along(0),
                                                 SourceSpec::along(dims - 1U)}) {
                    specs.push_back({.kernel = row.kernel, .dims = dims, .derivatives = order});
                }
            }
            if (row.settings == KernelRow::Settings::points_and_returns) {
                specs.push_back(
                    {.kernel = row.kernel, .dims = dims, .returns = Returns::cell_value});
            }
            if (row.settings != KernelRow::Settings::no_settings) {
                // The farthest points, by the distances that reach farthest along an axis.
                for (const Distance distance : {Distance::manhattan, Distance::chebyshev}) {
                    specs.push_back({row.kernel, dims, 0, distance, Returns::f4});
                }
            }
        }
    }
    return specs;
}

const SourceUniforms uniforms{.zoom = 1, .seed_low = 11, .seed_high = 22, .salt = 3, .jitter = 1};

/// The values at random places in the cube from `low` to `high`. Their count is no multiple of a
/// batch.
std::vector<SourceResults> values_in(const SourceSpec& spec, f64 low, f64 high) {
    Random random(5);
    std::vector<SourcePosition> positions(4001);
    for (SourcePosition& position : positions) {
        std::ranges::generate(position, [&] { return random.between(low, high); });
    }
    std::vector<SourceResults> values(positions.size());
    evaluate_source(spec, uniforms, positions, values);
    return values;
}

SourceBounds bounds_in(const SourceSpec& spec, f64 low, f64 high) {
    const SourceOperands at = spec.operands();
    std::vector<Interval> operands(at.count, Interval::exactly(Type::f64, 0));
    std::fill_n(&operands[at.position], spec.dims, Interval{low, high});
    operands[at.zoom] = Interval::exactly(Type::f64, to_bits(uniforms.zoom));
    operands[at.seed_low] = Interval::exactly(Type::u32, uniforms.seed_low);
    operands[at.seed_high] = Interval::exactly(Type::u32, uniforms.seed_high);
    operands[at.salt] = Interval::exactly(Type::u32, uniforms.salt);
    operands[at.jitter] = Interval::exactly(Type::f32, to_bits(uniforms.jitter));
    return bound_source(spec, operands);
}

TEST(KernelRows, BoundEveryValue) {
    const IeeeFloatMode mode;
    for (const SourceSpec& spec : every_spec()) {
        for (const auto& [low, high] : {std::pair{-900.0, 900.0}, {7.31, 7.33}}) {
            const SourceBounds bounds = bounds_in(spec, low, high);
            const std::vector<SourceResults> values = values_in(spec, low, high);
            for (std::size_t i = 0; i < spec.result_count(); ++i) {
                EXPECT_TRUE(std::ranges::all_of(
                    values, [&](const SourceResults& own) { return bounds[i].contains(own[i]); }))
                    << to_string(spec) << ", value " << i << ", from " << low;
            }
        }
    }
}

TEST(KernelRows, SayWhichAreSymmetric) {
    const IeeeFloatMode mode;
    for (const SourceSpec& spec : every_spec()) {
        f64 sum = 0;
        f64 size = 0;
        for (const SourceResults& own : values_in(spec, 0, 900)) {
            sum += own[0];
            size += std::abs(own[0]);
        }
        EXPECT_EQ(std::abs(sum) < size / 10, is_symmetric(spec)) << to_string(spec);
    }
}

TEST(EvaluateSource, GivesTheBitsOfAFill) {
    const std::vector<Point3> points = Random(9).points(37, 100);
    std::vector<SourcePosition> positions(points.size());
    std::ranges::transform(points, positions.begin(),
                           [](const Point3& at) { return SourcePosition{at[0], at[1], at[2]}; });
    const FillOptions options{.seed = std::uint64_t{22} << 32 | 11};

    for (const auto& [script, spec, result] :
         {std::tuple{"perlin(1, seed: 3)", SourceSpec{Kernel::perlin, 2}, 0U},
          {"cellular(1, seed: 3)", SourceSpec{Kernel::cellular, 3}, 0U},
          {"cell_center(1, seed: 3).z", SourceSpec{Kernel::cell_center, 3}, 2U},
          {"f32(cell_id(1, seed: 3))", SourceSpec{Kernel::cell_id, 2}, 0U}}) {
        const std::vector<float> expected =
            sampled_in(spec.dims, interpreted(compile(script)), points, options);
        const IeeeFloatMode mode;
        std::vector<SourceResults> values(points.size());
        evaluate_source(spec, uniforms, positions, values);
        for (std::size_t i = 0; i < points.size(); ++i) {
            EXPECT_EQ(static_cast<f32>(values[i][result]), expected[i]) << script;
        }
    }
}

// `cell_site` has no built-in: `over_cells` and `scatter` find their points with it.
TEST(CellSite, IsThePointThatIsNearestToItselfAndHasItsId) {
    const IeeeFloatMode mode;
    for (const std::uint8_t dims : {std::uint8_t{2}, std::uint8_t{3}}) {
        const std::vector<SourceResults> sites = values_in({Kernel::cell_site, dims}, -900, 900);
        std::vector<SourcePosition> positions(sites.size());
        for (std::size_t i = 0; i < sites.size(); ++i) {
            std::copy_n(sites[i].begin(), dims, positions[i].begin());
        }
        std::vector<SourceResults> centers(sites.size());
        std::vector<SourceResults> ids(sites.size());
        evaluate_source({Kernel::cell_center, dims}, uniforms, positions, centers);
        evaluate_source({Kernel::cell_id, dims}, uniforms, positions, ids);
        for (std::size_t i = 0; i < sites.size(); ++i) {
            ASSERT_TRUE(std::equal(sites[i].begin(), sites[i].begin() + dims, centers[i].begin()));
            ASSERT_EQ(sites[i][dims], ids[i][0]);
        }
    }
}

TEST(SourceOperands, HaveRoomForAFourthAxis) {
    const SourceOperands at(4);
    EXPECT_EQ(at.zoom - at.position, 4U);
    EXPECT_EQ(at.count - at.periods, 4U);
    EXPECT_EQ(to_string(SourceSpec{Kernel::perlin, 4, 0b1001}), "perlin 4D tiled xw");
}

}  // namespace
}  // namespace noisec::test
