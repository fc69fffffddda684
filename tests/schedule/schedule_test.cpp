#include "compiler/schedule/schedule.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "compiler/schedule/tracing/tile_kernel.hpp"
#include "runtime/program/program_data.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/large_scripts.hpp"

namespace noisec::test {
namespace {

using loops::Source;
using loops::Stage;
using loops::Sweep;
using loops::Traversal;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Axes x = 1;
constexpr Axes y = 2;
constexpr Axes z = 4;

/// The schedule of all the outputs of a script.
class Scheduled {
public:
    explicit Scheduled(const std::string& script, int dims = 2, Layout layout = Layout::grid,
                       const loops::ScheduleOptions& options = {})
        : plan(plan_of(compile(script), dims)), schedule(make_schedule(*plan, layout, options)) {}

    template <class Work>
    [[nodiscard]] std::vector<Work> all() const {
        std::vector<Work> found;
        for_each_stage(schedule.stages, [&](const Stage& stage) {
            if (const auto* const work = std::get_if<Work>(&stage.work)) {
                found.push_back(*work);
            }
        });
        return found;
    }

    [[nodiscard]] Source last_source() const { return all<Source>().at(all<Source>().size() - 1); }

    /// Those of each sweep that computes `op`.
    [[nodiscard]] std::vector<Axes> axes_computing(Op op) const {
        std::vector<Axes> found;
        for (const Sweep& sweep : all<Sweep>()) {
            if (std::ranges::any_of(sweep.steps,
                                    [&](StepId id) { return plan->steps[id].op == op; })) {
                found.push_back(sweep.axes);
            }
        }
        return found;
    }

    [[nodiscard]] std::size_t routines() const { return tile_kernel(schedule, {}).routines.size(); }

    std::shared_ptr<const Plan> plan;
    loops::Schedule schedule;

private:
    static std::shared_ptr<const Plan> plan_of(const Program& program, int dims) {
        std::vector<std::size_t> outputs(program.outputs().size());
        std::iota(outputs.begin(), outputs.end(), 0);
        return plan_outputs(*program.data(), outputs, dims, true);
    }
};

TEST(Schedule, ChoosesTheTraversalOfEachKernel) {
    using enum Traversal;
    struct Case {
        const char* script;
        Traversal on_a_grid;
        Traversal in_a_list;
    };
    for (const auto& [script, on_a_grid, in_a_list] : {
             Case{"simplex()", vertex_major, warped_blocks},
             Case{"simplex_smooth()", vertex_major, warped_blocks},
             Case{"warp(x, kind: simplex)", vertex_major, warped_blocks},
             Case{"perlin()", cell_runs, scattered},
             Case{"value()", cell_runs, scattered},
             Case{"value_cubic()", cell_runs, scattered},
             Case{"white()", cell_runs, scattered},
             Case{"warp(x, kind: grid)", cell_runs, scattered},
             Case{"cellular()", culled_points, scattered},
             Case{"cellular(returns: edge, distance: manhattan)", culled_points, scattered},
             Case{"cellular(returns: edge, distance: euclidean)", culled_points, scattered},
             Case{"cellular(points: poisson)", culled_points, scattered},
             Case{"cellular(returns: edge, points: poisson)", sample_by_sample, scattered},
             Case{"cell_center().x", culled_points, scattered},
             Case{"cell_center(rank: 2).x", vector_by_vector, scattered},
         }) {
        for (const int dims : {2, 3}) {
            SCOPED_TRACE(std::string(script) + " in " + std::to_string(dims) + "D");
            EXPECT_EQ(Scheduled(script, dims).last_source().traversal, on_a_grid);
            EXPECT_EQ(Scheduled(script, dims, Layout::points).last_source().traversal, in_a_list);
            EXPECT_EQ(Scheduled(script, dims, Layout::single).last_source().traversal, single);
        }
    }
}

TEST(Schedule, SharesWorkOnlyWhileEachCoordinateFollowsOneAxis) {
    for (const char* script :
         {"translate(scale(perlin(), 3), 5, 7)", "at(perlin(), sin(x), y * y)",
          "at(perlin(), x, y, 7)", "fbm(perlin())", "tile(perlin(), x: 500)"}) {
        EXPECT_EQ(Scheduled(script).last_source().traversal, Traversal::cell_runs) << script;
    }
    for (const char* script : {"rotate(perlin(), 1)", "warp(perlin())", "at(perlin(), y, x)"}) {
        EXPECT_EQ(Scheduled(script).last_source().traversal, Traversal::scattered) << script;
    }
    EXPECT_EQ(Scheduled("at(perlin(), 1, 2) + x").last_source().traversal, Traversal::single);
}

TEST(Schedule, ComputesEachStepOnlyAlongItsOwnAxes) {
    const Scheduled scheduled("param a = 1\nsin(x) * cos(z) + y - exp(a)", 3);
    EXPECT_THAT(scheduled.axes_computing(Op::sin), ElementsAre(x));
    EXPECT_THAT(scheduled.axes_computing(Op::cos), ElementsAre(z));
    EXPECT_THAT(scheduled.axes_computing(Op::multiply), ElementsAre(x | z));
    EXPECT_THAT(scheduled.axes_computing(Op::add), ElementsAre(x | y | z));
    EXPECT_THAT(scheduled.axes_computing(Op::exp), ElementsAre());
}

TEST(Schedule, ComputesAMapUnderAVolumeForOnePlane) {
    const Scheduled scheduled("flat(fbm(simplex())) - y", 3);
    EXPECT_THAT(scheduled.all<Source>(), testing::IsEmpty());
    const loops::Nest map = scheduled.all<loops::Nest>().at(0);
    EXPECT_EQ(scheduled.schedule.axes_of(map.step), x | z);
    EXPECT_TRUE(scheduled.plan->is_shared_by_span(map.step));
    EXPECT_THAT(map.body->to_string(), HasSubstr("source x y: simplex 2D by vertex_major"));
}

TEST(Schedule, KeepsTheArithmeticAfterASourceInOneSweep) {
    const Scheduled scheduled("sqrt(abs(perlin()) * 3 + 1) - 2");
    const Sweep last = scheduled.all<Sweep>().back();
    EXPECT_EQ(last.steps.size(), 5);
    ASSERT_EQ(last.stores.size(), 1);
    EXPECT_EQ(last.stores[0].kind, Sweep::Store::Kind::output);
}

TEST(Schedule, ChoosesAmongManySidesInOneSweep) {
    const Scheduled scheduled(
        "param n: i32 = 0\noutput f = [perlin(), simplex(), value(), cellular(), white()][n]");
    EXPECT_EQ(scheduled.all<Sweep>().back().steps.size(), 4);
}

TEST(Schedule, FusesTheSumOfAFractalOrAWarpIntoItsSource) {
    for (const char* script : {"fbm(simplex())", "fbm(cellular())", "fbm(rotate(perlin(), 1))",
                               "warp(x + y, octaves: 3)"}) {
        for (const Layout layout : {Layout::grid, Layout::points}) {
            const Scheduled scheduled(script, 3, layout);
            const Source source = scheduled.last_source();
            EXPECT_TRUE(source.fused) << script;
            EXPECT_FALSE(scheduled.schedule.buffer_of[source.step + 1]) << script;
        }
    }
}

TEST(Schedule, FusesOnlyWhereItPays) {
    // The first is too long, and the second would need a buffer of its own.
    for (const char* script : {"fbm(abs(simplex()))", "simplex() * 2 + 1"}) {
        EXPECT_FALSE(Scheduled(script).last_source().fused) << script;
    }
}

TEST(Schedule, FusesAnySweepThatIsCorrectToFuseIfLongOnesAreAllowed) {
    const auto is_fused = [](const char* script) {
        return Scheduled(script, 2, Layout::grid, {.max_fused_steps = 100})
            .last_source()
            .fused.has_value();
    };
    for (const char* script : {"fbm(abs(simplex()))", "ridged(perlin())", "fbm(value() * perlin())",
                               "fbm(simplex(), weighted_strength: 0.5)"}) {
        EXPECT_TRUE(is_fused(script)) << script;
    }
    // These read a value of another layout, and store a test for the whole tile.
    for (const char* script : {"fbm(simplex() * x)", "fbm(if perlin() > 0 then value() else 0)"}) {
        EXPECT_FALSE(is_fused(script)) << script;
    }
}

TEST(Schedule, LetsTheLastSourceWriteTheOutput) {
    for (const char* script : {"simplex()", "fbm(perlin())"}) {
        for (const int dims : {2, 3}) {
            const Scheduled scheduled(script, dims);
            EXPECT_TRUE(scheduled.last_source().writes_output) << script;
            EXPECT_TRUE(scheduled.all<Sweep>().back().is_fallback) << script;
        }
    }
    for (const char* script :
         {"simplex() + 1", "at(simplex(), x, y)", "rotate(simplex(), 1)",
          "output a = simplex()\noutput b = a", "fbm(simplex() * 3e38 * 3e38)"}) {
        const Scheduled scheduled(script, 3);
        EXPECT_FALSE(scheduled.last_source().writes_output) << script;
        EXPECT_FALSE(scheduled.all<Sweep>().back().is_fallback) << script;
    }
}

TEST(Schedule, GuardsASourceThatATileMayNotNeed) {
    const Scheduled scheduled("if x > 0 then simplex() else 0");
    const loops::Stages& stages = scheduled.schedule.stages;
    const auto source = std::ranges::find_if(
        stages, [](const Stage& stage) { return std::holds_alternative<Source>(stage.work); });
    ASSERT_NE(source, stages.end());
    EXPECT_NE(source->guard, always);
}

TEST(Schedule, ReusesBuffersAsTheirValuesDie) {
    const auto bytes = [](int layers) {
        return Scheduled(repeated("abs(fbm(perlin(1 / @))) + ", layers) + "0")
            .schedule.buffer_bytes;
    };
    EXPECT_GT(bytes(4), bytes(1));
    EXPECT_EQ(bytes(40), bytes(4));
}

TEST(Schedule, KeepsABufferThroughALoopThatReadsIt) {
    // Each round reads the warped positions early, and then takes more buffers of their size.
    const Scheduled scheduled("warp(fbm(rotate(perlin(), 1) + rotate(value(), 2)))");
    const loops::Schedule& schedule = scheduled.schedule;
    const loops::Loop loop = scheduled.all<loops::Loop>().back();
    std::set<loops::BufferId> written;
    std::set<loops::BufferId> from_before;
    for (const Stage& stage : loop.body) {
        for (const loops::BufferId buffer : schedule.reads(stage)) {
            if (!written.contains(buffer)) {
                from_before.insert(buffer);
            }
        }
        std::ranges::copy(schedule.writes(stage), std::inserter(written, written.end()));
    }
    EXPECT_GE(from_before.size(), 3);
    for (const loops::BufferId kept : from_before) {
        for (const loops::BufferId other : written) {
            EXPECT_TRUE(kept == other ||
                        schedule.buffers[kept].offset != schedule.buffers[other].offset);
        }
    }
}

TEST(Schedule, WritesManyOutputsAFewAtATime) {
    const auto with = [](int outputs) {
        return Scheduled(repeated("output o@ = white(seed: @)\n", outputs));
    };
    const Scheduled many = with(1000);
    EXPECT_EQ(many.schedule.buffer_bytes, with(100).schedule.buffer_bytes);
    std::vector<int> stores(1000);
    for (const Sweep& sweep : many.all<Sweep>()) {
        EXPECT_LE(sweep.stores.size(), 32);
        for (const Sweep::Store& store : sweep.stores) {
            if (store.kind == Sweep::Store::Kind::output) {
                ++stores.at(store.target);
            }
        }
    }
    EXPECT_THAT(stores, Each(1));
}

TEST(Schedule, EndsASweepThatReadsOrStoresManyValues) {
    const Scheduled scheduled(large_script("live_values").text(300), 3);
    for (const Sweep& sweep : scheduled.all<Sweep>()) {
        EXPECT_LT(sweep.inputs.size() + sweep.stores.size(), 130);
    }
}

TEST(Schedule, GivesManySweepsThatDifferInConstantsOneRoutine) {
    const auto routines = [](int terms) {
        return Scheduled(repeated("white(seed: @) * @.5 + ", terms) + "0").routines();
    };
    EXPECT_GT(routines(10), 10);
    EXPECT_LT(routines(300), 10);
}

TEST(Schedule, IsADumpStage) {
    const Scheduled scheduled("fbm(perlin(), octaves: 3)");
    const std::string text = scheduled.schedule.to_string();
    EXPECT_THAT(text, HasSubstr("\nloop %"));
    EXPECT_THAT(text,
                HasSubstr("\n  source x y: perlin 2D by cell_runs, fused, writes the output"));
    EXPECT_THAT(text, HasSubstr("\nsweep x y  unless the output is written\n"));
    if (jit()) {
        EXPECT_EQ(engine().load(compile("fbm(perlin(), octaves: 3)")).dump("schedule", 2), text);
    }
}

}  // namespace
}  // namespace noisec::test
