// Few random scripts meet a C compiler with vectors, so here the kernels with derivatives and those
// in 4D each meet one, on grids that take each of their traversals.
#include <gtest/gtest.h>

#include "tests/random/runner/compare.hpp"
#include "tests/random/runner/processes.hpp"

namespace noisec::test {
namespace {

struct Export {
    const char* name;
    int dims;
    const char* field;
};

class ExportedC : public testing::TestWithParam<Export> {};

TEST_P(ExportedC, GivesTheBitsOfScalar) {
    constexpr Passes passes{.skipping = true, .guards = true};
    const auto [name, dims, field] = GetParam();
    Case test{.script = {.main = {Sort::none, std::string("param t = 37.5 output a = ") + field}},
              .dims = dims,
              .ways = {{Way::Kind::tcc, passes}, {Way::Kind::gcc, passes}}};
    test.ways[1].flags = {"-O1", "-march=native"};
    const Grid3::Indices size = dims == 2 ? Grid3::Indices{67, 21, 1} : Grid3::Indices{19, 17, 5};
    for (const double step : {0.3, 4.0, -17.0, 300.0}) {
        test.probes.push_back(
            {{.size = size, .origin = {-50.5, 7, 1e9}, .step = {step, step, step}},
             {{0, 0, 0}, {step, -1, 5}, {1e12, 0.5, -step}},
             {.seed = 5, .threads = 1}});
    }
    const Verdict verdict = compare(test, TemporaryFolder().path());
    EXPECT_FALSE(verdict.refusal) << *verdict.refusal;
    EXPECT_FALSE(verdict.fault) << verdict.fault->kind << ": " << verdict.fault->detail;
}

INSTANTIATE_TEST_SUITE_P(
    , ExportedC,
    testing::Values(
        Export{"simplex_gradient_2d", 2, "gradient(fbm(simplex()))"},
        Export{"simplex_gradient_3d", 3, "gradient(fbm(simplex()) + simplex_smooth())"},
        Export{"cubic_gradients_2d", 2,
               "gradient(perlin() + value() + value_cubic() + cellular())"},
        Export{"cubic_gradients_3d", 3, "gradient(perlin() + value() + cellular())"},
        Export{"warped_gradient_2d", 2, "gradient(warp(simplex() + perlin()))"},
        Export{"second_derivatives_2d", 2, "gradient(gradient(simplex() * perlin()).y)"},
        Export{"noise_in_4d", 3,
               "at(fbm(simplex()) + perlin() + value() + white() + cellular(), x, y, z, t)"},
        Export{"gradient_in_4d", 2,
               "at(gradient(warp(perlin(), kind: grid) + simplex()).xyw, x, t, t, y)"}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace noisec::test
