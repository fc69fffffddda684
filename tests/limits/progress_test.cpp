#include <algorithm>
#include <cmath>
#include <thread>

#include <gmock/gmock.h>

#include "tests/c_api/handles.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

struct Cancelled {};

/// Far too slow to finish between two reports.
constexpr const char* slow = "param k = 1; k * fbm(cellular(), octaves: 32)";

Generator slow_generator() {
    return engine().load(compile(slow), {.backend = BackendKind::scalar});
}

class ConcurrentProgress : public testing::TestWithParam<int> {};

TEST_P(ConcurrentProgress, CancelsAFillOrAList) {
    const Generator generator = slow_generator();
    int calls = 0;
    const FillOptions options{.threads = GetParam(), .progress = [&](double /*done*/) {
                                  ++calls;
                                  throw Cancelled();
                              }};
    std::vector<float> values(std::size_t{4096} * 4096, NAN);
    const auto written = [&] {
        return std::ranges::count_if(values, [](float v) { return !std::isnan(v); });
    };
    EXPECT_THROW(generator.fill(Grid2{.size = {4096, 4096}}, values, options), Cancelled);
    EXPECT_THROW(generator.sample(std::vector<Point2>(values.size() / 4), values, options),
                 Cancelled);
    EXPECT_EQ(calls, 2);
    EXPECT_LT(written(), std::ssize(values) / 8);
}

TEST_P(ConcurrentProgress, RisesOnTheCallersThreadAndMayFillAsItDoes) {
    const Generator generator = slow_generator();
    const Generator other = interpreted(compile("param a = 1 param b = 2; x * a + y * b"));
    const Grid2 grid{.size = {256, 128}};
    const std::thread::id caller = std::this_thread::get_id();
    std::vector<double> shares;
    FillOptions options{.seed = 5, .parameters = {{"k", 3}}, .threads = GetParam()};
    const std::vector<float> expected = filled(generator, grid, options);

    options.progress = [&](double done) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        EXPECT_EQ(filled(other, Grid2{.size = {3, 3}, .origin = {9, 9}}, {.threads = 1}).back(),
                  33);
        shares.push_back(done);
    };
    EXPECT_TRUE(same_bits(expected, filled(generator, grid, options)));
    ASSERT_FALSE(shares.empty());
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_GT(shares.front(), 0);
    EXPECT_LE(shares.back(), 1);
}

INSTANTIATE_TEST_SUITE_P(, ConcurrentProgress, testing::Values(1, 0),
                         [](const auto& test) { return test.param == 1 ? "OneThread" : "All"; });

TEST(Progress, CancelsThroughAnAcceleratorWithoutFallingBack) {
    class Reporting final : public Accelerator {
        std::optional<std::string> fill(const Offer& offer) override {
            offer.options.progress(0.5);
            return "it is not reached";
        }
    };
    const Generator generator = Engine(nullptr, {.accelerator = std::make_shared<Reporting>()})
                                    .load(compile("x"), {.backend = BackendKind::gpu});
    EXPECT_THROW(
        filled(generator, Grid2{.size = {4, 4}}, {.progress = [](double) { throw Cancelled(); }}),
        Cancelled);
    EXPECT_EQ(generator.accelerator_report().cpu_fills, 0);
}

TEST(Progress, CancelsFromC) {
    const CGenerator generator = c_load(c_compile(slow));
    int calls = 0;
    auto options = sized<noisec_fill_options>();
    options.user_data = &calls;
    options.progress = [](void* count, double /*done*/) -> int32_t {
        return ++*static_cast<int*>(count) == 2 ? 1 : 0;
    };
    const noisec_grid grid = c_grid(4096, 4096);
    std::vector<float> values(std::size_t{4096} * 4096);
    EXPECT_TRUE(
        fails(noisec_generator_fill(generator, &grid, &options, values.data(), values.size()),
              NOISEC_ERROR_CANCELLED, "cancelled"));
    EXPECT_EQ(calls, 2);
}

TEST(Limits, AreSetFromC) {
    auto limits = sized<noisec_limits>();
    limits.sample_cost = 100;
    auto options = sized<noisec_compile_options>();
    options.limits = &limits;
    CProgram program;
    EXPECT_TRUE(
        fails(noisec_compile(slow, NOISEC_ZERO_TERMINATED, &options, program.out(), nullptr),
              NOISEC_ERROR_SCRIPT, "the limit sample_cost = 100"));

    CBlob saved;
    ok(noisec_program_save(c_compile(slow), saved.out()));
    const std::string file = text_of(saved);
    EXPECT_TRUE(fails(noisec_program_load(file.data(), file.size(), &limits, program.out()),
                      NOISEC_ERROR_FILE, "the limit sample_cost = 100"));
    limits.imports = -1;
    EXPECT_TRUE(fails(noisec_program_load(file.data(), file.size(), &limits, program.out()),
                      NOISEC_ERROR_ARGUMENT, "'imports' must be from 1"));
}

}  // namespace
}  // namespace noisec::test
