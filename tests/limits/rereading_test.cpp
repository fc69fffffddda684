// The built-ins that read a field many times for one sample are paid for, and can be cancelled.

#include <ctime>

#include <gmock/gmock.h>

#include "tests/support/backends.hpp"
#include "tests/support/sanitizers.hpp"

namespace noisec::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// One read of it in 3D costs 4,000, which is much beside the work around it.
const std::string costly = "cellular(points: poisson)";
constexpr std::int64_t cost_of_a_read = 4000;

Limits for_reads(std::int64_t reads) {
    return {.sample_cost = reads * cost_of_a_read};
}

TEST(Rereading, CostsEachReadOfTheField) {
    const std::vector<std::pair<std::string, std::int64_t>> cases{
        {"interpolate(f, 4)", 8},
        {"interpolate(f, y: 4)", 2},
        {"interpolate(f, 4, filter: constant)", 1},
        {"interpolate(f, 4, filter: cubic)", 64},
        {"interpolate(interpolate(f, 16), x: 4, z: 4)", 32},
        {"over_cells(f * site.x)", 125},
        {"over_cells(f * site.x, width: 2)", 729},
        {"over_cells(f * site.x, combine: sum)", 27},
        {"over_cells(f * site.x, combine: max, radius: 7.5)", 4913},
        {"surface(f, top: 99, bottom: 0)", 100},
        {"surface(f, top: 99, bottom: 0, step: 11, refine: 20)", 30},
        {"fbm(interpolate(f, 4), octaves: 3)", 24},
    };
    const auto past_the_limit = HasSubstr("the limit sample_cost");
    for (const auto& [field, reads] : cases) {
        SCOPED_TRACE(field);
        const std::string script =
            std::string("let f = ").append(costly).append("; ").append(field);
        const Limits too_low = for_reads(reads);
        const std::vector<std::byte> file =
            compile(script, {.limits = for_reads(reads + reads / 8 + 1)}).save();
        EXPECT_THAT([&] { (void)compile(script, {.limits = too_low}); },
                    ThrowsMessage<ScriptError>(past_the_limit));
        EXPECT_THAT([&] { (void)Program::load(file, too_low); },
                    ThrowsMessage<Error>(past_the_limit));
    }
}

TEST(Rereading, CostsOnceWhatASurfaceReadsAtEveryHeight) {
    EXPECT_NO_THROW((void)compile("surface(flat(" + costly + ") - y, top: 99, bottom: 0)",
                                  {.limits = for_reads(1)}));
}

/// Whether a parameter of `value` is kept from making a sample cost more than the limit.
testing::AssertionResult is_stopped(const std::string& script, double value) {
    try {
        const Generator generator = interpreted(compile(script, {.limits = for_reads(200)}));
        (void)generator.sample(0, 0, 0, {.parameters = {{"k", value}}});
        return testing::AssertionFailure() << "it runs";
    } catch (const Error& error) {
        const std::string message = error.what();
        return testing::AssertionResult(message.find("limit") != std::string::npos) << message;
    }
}

TEST(Rereading, CannotPassTheLimitThroughAParameterOrTheSeed) {
    const std::string start = "param k = 1 let f = " + costly + " - 9; ";
    EXPECT_TRUE(is_stopped(start + "over_cells(f * site.x, combine: sum, radius: k)", 8));
    EXPECT_TRUE(is_stopped(start + "over_cells(f * site.x, width: k)", 2));
    EXPECT_TRUE(is_stopped(start + "surface(f, top: k, bottom: 0)", 1000));
    EXPECT_TRUE(is_stopped(start + "surface(f, top: 1, bottom: 0, step: k)", 1e-3));
    EXPECT_TRUE(is_stopped(start + "surface(f, top: k + f64(seed | 1024), bottom: 0)", 1));
}

struct Cancelled {};

/// The seconds of CPU time until `work` ends, if its first report of progress cancels it.
double seconds_to_cancel(const std::function<void(const FillOptions&)>& work) {
    const std::clock_t start = std::clock();
    EXPECT_THROW(work({.threads = 1, .progress = [](double /*done*/) { throw Cancelled(); }}),
                 Cancelled);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

constexpr double prompt = is_sanitized ? 5 : 0.5;

// Each is near the limit of cost, and its samples are too far apart to share any work.
TEST(Rereading, IsCancelledPromptly) {
    const Grid3 grid{
        .size = {64, 64, 64}, .origin = {0.5, 0.5, 0.5}, .step = {1001.1, 1001.1, 1001.1}};
    std::vector<float> values(grid.buffer_size());
    const std::vector<Point3> points(values.size(), {0.5, 0.5, 0.5});
    for (const char* const script :
         {"interpolate(interpolate(interpolate(interpolate(simplex(), 2), 3), 5), 7)",
          "over_cells(simplex(seed: site_id), combine: sum, radius: 7)",
          "surface(simplex() * value() - 0.999, top: 4000, bottom: 0)"}) {
        for (const auto& [name, each] : on_every_backend(compile(script))) {
            SCOPED_TRACE(name + ": " + script);
            const Generator& generator = each;
            generator.prepare(3, Layout::grid);
            generator.prepare(3, Layout::points);
            EXPECT_LT(seconds_to_cancel(
                          [&](const auto& options) { generator.fill(grid, values, options); }),
                      prompt);
            EXPECT_LT(seconds_to_cancel(
                          [&](const auto& options) { generator.sample(points, values, options); }),
                      prompt);
        }
    }
}

TEST(Rereading, ByAScatterIsCancelledPromptly) {
    for (const char* const arguments :
         {"apart: 8", "apart: 8, keep: fbm(fbm(cellular(), 16), 32)"}) {
        const Generator generator = interpreted(
            compile(std::string("output o = scatter(frequency: 1, ") + arguments + ")"));
        EXPECT_LT(seconds_to_cancel([&](const FillOptions& options) {
                      (void)generator.scatter(ScatterBox3{{0, 0, 0}, {300, 300, 300}}, options);
                  }),
                  prompt)
            << arguments;
    }
}

}  // namespace
}  // namespace noisec::test
