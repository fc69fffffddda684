#include <array>
#include <limits>

#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

constexpr const char* script =
    "param share = 1\n"
    "output trees = scatter(frequency: 1 / 8, apart: 4, keep: share)\n"
    "output height = x";

template <std::size_t Dims>
void expect_the_points_of_cpp(const ScatterBox<Dims>& wanted) {
    const auto expected =
        interpreted(compile(script)).scatter(wanted, {.seed = 5, .parameters = {{"share", 0.5}}});
    auto box = sized<noisec_scatter_box>();
    box.dims = Dims;
    std::ranges::copy(wanted.min, box.min);
    std::ranges::copy(wanted.max, box.max);
    const noisec_value share{"share", 0.5};
    auto options = sized<noisec_fill_options>();
    options.seed = 5;
    options.parameters = &share;
    options.parameter_count = 1;

    CScatter scatter;
    ok(noisec_generator_scatter(c_load(c_compile(script)), &box, &options, scatter.out()));
    const double* positions = nullptr;
    const uint32_t* ids = nullptr;
    uint64_t count = 0;
    ok(noisec_scatter_points(scatter, &positions, &ids, &count));
    ASSERT_GT(count, 10);
    ASSERT_EQ(std::vector(ids, ids + count), expected.ids);
    for (std::size_t i = 0; i < count * Dims; ++i) {
        EXPECT_EQ(positions[i], expected.positions[i / Dims][i % Dims]);
    }
}

TEST(Scatter, ListsThePointsOfCpp) {
    expect_the_points_of_cpp(ScatterBox2{{-30, 5}, {70, 90}});
    expect_the_points_of_cpp(ScatterBox3{{-30, 5, 100}, {20, 40, 140}});
}

TEST(Scatter, AnEmptyBoxHasNoPoints) {
    const noisec_scatter_box box{sizeof box, 2, {}, {}, 0};
    CScatter scatter;
    ok(noisec_generator_scatter(c_load(c_compile(script)), &box, nullptr, scatter.out()));
    uint64_t count = 9;
    ok(noisec_scatter_points(scatter, nullptr, nullptr, &count));
    EXPECT_EQ(count, 0);
}

TEST(Scatter, WrongCallsAreRefused) {
    const CProgram program = c_compile(script);
    const auto refused = [&](const char* output, const noisec_scatter_box& box, const char* cause) {
        CScatter scatter;
        const noisec_status status =
            noisec_generator_scatter(c_load(program, {output}), &box, nullptr, scatter.out());
        EXPECT_EQ(static_cast<noisec_scatter*>(scatter), nullptr);
        return fails(status, NOISEC_ERROR_ARGUMENT, cause);
    };
    constexpr uint32_t size = sizeof(noisec_scatter_box);
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(refused("height", {size, 2, {}, {8, 8, 0}, 0}, "scatter"));
    EXPECT_TRUE(refused("trees", {size, 1, {}, {8, 8, 0}, 0}, "'dims'"));
    EXPECT_TRUE(refused("trees", {size, 2, {}, {nan, 8, 0}, 0}, "box"));
    EXPECT_TRUE(refused("trees", {size, 2, {}, {1e9, 1e9, 0}, 0}, "cells"));
    EXPECT_TRUE(refused("trees", {size, 2, {}, {80, 80, 0}, 50}, "cells"));

    const noisec_grid grid = c_grid(2, 2);
    std::array<float, 4> values{};
    EXPECT_TRUE(fails(noisec_generator_fill(c_load(program), &grid, nullptr, values.data(), 4),
                      NOISEC_ERROR_ARGUMENT, "scatter"));
}

}  // namespace
}  // namespace noisec::test
