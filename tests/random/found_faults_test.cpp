#include <gtest/gtest.h>

#include "noisec/jit.hpp"
#include "tests/random/runner/compare.hpp"
#include "tests/random/runner/processes.hpp"

// What random scripts have found, shrunk.
namespace noisec::test {
namespace {

/// On a small grid around the origin and a few points, in the interpreter and with `compilers`.
void expect_agreement(const std::string& script, std::initializer_list<Way::Kind> compilers) {
    constexpr Passes passes{.skipping = true, .guards = true};
    Case test{.script = {.main = {Sort::none, script}},
              .probes = {{{.size = {9, 3, 1}, .start = {-4, -1, 0}},
                          {{0, 0, 0}, {1, -1, 0}, {2, 0.5, 0}, {-3, 7, 0}},
                          {.threads = 1}}},
              .ways = {{Way::Kind::simd, passes}, {Way::Kind::scalar, {.reloading = true}}}};
    for (const Way::Kind kind : compilers) {
        if (kind != Way::Kind::jit || jit()) {
            test.ways.push_back({kind, passes});
        }
    }
    const Verdict verdict = compare(test, TemporaryFolder().path());
    EXPECT_FALSE(verdict.refusal) << *verdict.refusal;
    EXPECT_FALSE(verdict.fault) << verdict.fault->kind << ": " << verdict.fault->detail;
}

TEST(FoundFaults, TablesOfExportedCHoldInfinitiesAndNans) {
    expect_agreement(R"(
        output narrow = [f32(1), -1 / 0, 0 / 0, 1 / 0][i32(x)]
        output wide = [0.1, -1 / 0, 0 / 0, 1 / 0][i32(x)])",
                     {Way::Kind::tcc, Way::Kind::gcc});
}

TEST(FoundFaults, TautologiesRaiseNoWarningInExportedC) {
    expect_agreement(R"(
        param flag = false
        param count: u32 = 3
        output itself = i32(x) != i32(x) or (flag and not flag)
        output limits = count >= 0 and count <= 0xffffffff and i32(count) <= 0x7fffffff
        output masks = count & 4 == 3 or count | 4 == 3 or (count < 1 and count > 5)
        output by_zero = f32(count) / 0 + div(count, 0) + count % 0 + (count << 32))",
                     {Way::Kind::gcc});
}

TEST(FoundFaults, AnImageOfExportedCHasADefaultWithAFraction) {
    expect_agreement("param mask: image = 0.5 output a = pixels(mask)", {Way::Kind::tcc});
}

TEST(FoundFaults, ASurfaceThatIsTheSameEverywhereIsSavedWithinAnInterpolate) {
    expect_agreement("interpolate(surface(y, top: 8, bottom: 1), x: 1)", {Way::Kind::jit});
}

TEST(FoundFaults, TheGradientOfAReducedWarpCompiles) {
    expect_agreement("gradient(warp_offset(kind: simplex_reduced).x)",
                     {Way::Kind::jit, Way::Kind::tcc});
}

TEST(FoundFaults, ABodyThatCapturesACountOfOctavesIsPlannedWithoutCountingThem) {
    expect_agreement(
        "surface(ping_pong(simplex(), octaves: f32(seed) * 0 + 0.874, weighted_strength: 1, "
        "wavelength: 64, mean: cellular()) - y, top: 0, bottom: -8)",
        {Way::Kind::simd});
}

}  // namespace
}  // namespace noisec::test
