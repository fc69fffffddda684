#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "tests/kernels/fields.hpp"

namespace noisec::test {
namespace {

class Statistics : public ::testing::TestWithParam<Field> {
protected:
    static std::string call(double frequency) {
        return GetParam().call("frequency: " + std::to_string(frequency));
    }

    static CompiledField at_frequency(double frequency) {
        return {GetParam().dims, call(frequency)};
    }

    static std::vector<float> fill(const CompiledField& field, const Grid4& grid,
                                   std::uint64_t seed = 0) {
        return field.on(grid, {.seed = seed});
    }
};

TEST_P(Statistics, HasMeanZeroAndUsesItsRange) {
    const CompiledField generator = at_frequency(1);
    for (const std::uint64_t seed : {0U, 1U, 2U}) {
        const std::vector<float> values = fill(generator, many_cells(GetParam().dims), seed);
        const auto [least, most] = std::ranges::minmax(values);
        EXPECT_GE(least, -1);
        EXPECT_LE(most, 1);
        // 3D value_cubic is the narrowest: it needs 64 values to agree to come near its bound.
        EXPECT_LT(least, -0.6);
        EXPECT_GT(most, 0.6);
        EXPECT_NEAR(mean(values), 0, 0.006);
    }
}

TEST_P(Statistics, TheOriginDependsOnTheSeed) {
    const CompiledField generator = at_frequency(0.01);
    std::vector<float> values(1000);
    for (std::size_t seed = 0; seed < values.size(); ++seed) {
        values[seed] = fill(generator, {}, seed)[0];
    }
    EXPECT_GT(std::set(values.begin(), values.end()).size(), 900U);
    EXPECT_NEAR(mean(values), 0, 0.08);
    const auto [least, most] = std::ranges::minmax(values);
    EXPECT_GT(most - least, 0.8);
}

// Positions that had lost digits would make stairs, whose steps add up to more in squares, or
// plains, which add up to nothing.
TEST_P(Statistics, IsAsCrispFarAwayAsAtTheOrigin) {
    const CompiledField generator = at_frequency(0.3);
    const auto roughness = [&](double origin) {
        constexpr std::size_t width = 1024;
        constexpr std::array<std::int64_t, 3> heights{512, 64, 8};
        const Grid4 grid{.size = {width, heights.at(GetParam().dims - 2), 8, 8},
                         .origin = {origin, origin, origin, origin},
                         .step = {1.0 / 64, 7.1, 7.3, 7.7}};
        const std::vector<float> values = fill(generator, grid);
        double sum = 0;
        for (std::size_t i = 1; i < values.size(); ++i) {
            const double rise = i % width == 0 ? 0 : values[i] - values[i - 1];
            sum += rise * rise;
        }
        return std::sqrt(sum);
    };
    const double near = roughness(0);
    EXPECT_NEAR(roughness(1e12) / near, 1, 0.1);
    EXPECT_NEAR(roughness(-1e12) / near, 1, 0.1);
}

TEST_P(Statistics, StaysInRangeAtAnyDistance) {
    for (const double frequency : {0.01, 1000.0}) {
        const CompiledField generator = at_frequency(frequency);
        for (const double far : {1e17, -1e17, 1e308, -1e308}) {
            const Grid4 grid{.size = {16, 16, 4, 3},
                             .origin = {far, -far, far, -far},
                             .step = {far / 37, far / 41, -far / 43, far / 47}};
            for (const float value : fill(generator, grid)) {
                ASSERT_LE(std::abs(value), 1) << "near " << far;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, Statistics, ::testing::ValuesIn(every_field()), field_name);

std::vector<Field> fields_that_are(bool smooth) {
    std::vector<Field> fields = every_field();
    std::erase_if(fields, [&](const Field& field) { return field.is_smooth != smooth; });
    return fields;
}

using SmoothField = Statistics;

// A jump shows at its full height in the second difference, where the slope cancels.
TEST_P(SmoothField, HasNoJumps) {
    // A unit is one period, and positions are short binary fractions, so that none is rounded.
    const std::string field = call(GetParam().cells_per_period);
    const std::size_t dims = GetParam().dims;
    constexpr std::int64_t half = 1 << 16;
    // Where the cell number wraps, signed or not, and where a simplex vertex's coordinate does.
    const double vertex_wrap = std::floor(0x1p32 / static_cast<double>(9 + 3 * dims));
    Random random(1);
    for (const double center : {0.0, 100.0, -777.0, 0x1p31, -0x1p31, 0x1p32, vertex_wrap}) {
        std::string line = "at(" + field;
        for (std::size_t axis = 0; axis < dims; ++axis) {
            line.append(", ").append(std::to_string(center)).append(axis == 1 ? " - " : " + ");
            line.append(std::to_string(std::round(random.between(24, 64)))).append(" / 64 * x");
        }
        const Grid4 grid{.size = {2 * half, 1, 1, 1}, .step = {0x1p-14}, .start = {-half}};
        const std::vector<float> values = fill({2, line + ")"}, grid, random.bits());
        float worst = 0;
        for (std::size_t i = 2; i < values.size(); ++i) {
            worst = std::max(worst, std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
        }
        EXPECT_LT(worst, 1e-5) << "near " << center;
        EXPECT_GT(std::ranges::max(values) - std::ranges::min(values), 0.1) << "near " << center;
    }
}

INSTANTIATE_TEST_SUITE_P(, SmoothField, ::testing::ValuesIn(fields_that_are(true)), field_name);

using SteppedField = Statistics;

TEST_P(SteppedField, IsUniformAloneAndWithItsNeighbours) {
    const CompiledField generator = at_frequency(1);
    const std::size_t dims = GetParam().dims;
    // A Worley region may hold samples of several cells, so they are kept further apart.
    const double apart = GetParam().name == "white" ? 1 : 3;
    Grid4 grid = many_cells(dims);
    grid.step.fill(2 * apart);
    std::vector<std::vector<float>> columns{fill(generator, grid)};
    EXPECT_TRUE(jointly_uniform(columns, 1024));

    for (std::size_t axis = 0; axis < dims; ++axis) {
        Grid4 next = grid;
        next.origin[axis] += apart;
        columns.push_back(fill(generator, next));
    }
    EXPECT_TRUE(jointly_uniform(columns, 8));
}

INSTANTIATE_TEST_SUITE_P(, SteppedField, ::testing::ValuesIn(fields_that_are(false)), field_name);

TEST(WarpStatistics, PushesNoFurtherThanTheAmplitudeAndFavoursNoDirection) {
    for (const std::string kind : {"simplex", "simplex_reduced", "grid"}) {
        const std::string push =
            "let push = warp_offset(amplitude: 1, frequency: 1, kind: " + kind + ")";
        for (const std::size_t dims : all_dims) {
            SCOPED_TRACE(kind + " in " + std::to_string(dims) + "D");
            const auto fill = [&](const std::string& field) {
                return CompiledField(dims, field, push).on(many_cells(dims));
            };
            const float longest = std::ranges::max(fill("length(push)"));
            EXPECT_LE(longest, 1);
            EXPECT_GT(longest, 0.75);

            std::vector<std::vector<float>> parts(dims);
            for (std::size_t axis = 0; axis < dims; ++axis) {
                parts[axis] = fill("push." + axis_letter(axis));
            }
            const auto power = [&](std::size_t axis) {
                return std::inner_product(parts[axis].begin(), parts[axis].end(),
                                          parts[axis].begin(), 0.0);
            };
            for (std::size_t axis = 0; axis < dims; ++axis) {
                const std::size_t next = (axis + 1) % dims;
                EXPECT_NEAR(mean(parts[axis]), 0, 0.006);
                for (std::size_t other = 0; other < axis; ++other) {
                    EXPECT_NEAR(correlation(parts[axis], parts[other]), 0, 0.02);
                }
                EXPECT_NEAR(power(axis) / power(next), 1, 0.03);
            }
        }
    }
}

}  // namespace
}  // namespace noisec::test
