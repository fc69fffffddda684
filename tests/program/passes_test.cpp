#include "runtime/program/passes.hpp"

#include <map>

#include <gmock/gmock.h>

#include "runtime/graph/regions.hpp"
#include "tests/program/programs.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::array<std::size_t, 1> first_output{0};

/// One test is worth keeping. The other guards `perlin`, which the sum needs anyway.
Program branching() {
    return compile(
        "param gain = 2\n"
        "output a = gain * (if y < 0 then simplex() else 1) + (if x < 0 then perlin() else 1) + "
        "perlin()",
        {.fixed_parameters = {{"gain", 3}}});
}

std::size_t count_of(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos;
         at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

TEST(Passes, EachShowsItsWorkInItsDump) {
    std::vector<std::string_view> order;
    std::map<std::string_view, std::string> after;
    const auto note = [&](std::string_view pass, std::string text) {
        order.push_back(pass);
        after[pass] = std::move(text);
    };
    const Plan plan = run_passes(*branching().data(), first_output, 2, {.dump = note});

    EXPECT_THAT(order,
                ElementsAre("select_outputs", "specialize", "share_derivatives", "settle_early",
                            "add_skip_tests", "prune_skip_tests", "order_steps", "assign_axes",
                            "assign_guards", "find_last_uses"));
    EXPECT_THAT(after["select_outputs"], HasSubstr("parameter 0"));
    EXPECT_THAT(after["specialize"], AllOf(Not(HasSubstr("parameter 0")), Not(HasSubstr("= any"))));
    EXPECT_EQ(count_of(after["add_skip_tests"], "= any"), 2U);
    EXPECT_EQ(count_of(after["prune_skip_tests"], "= any"), 1U);
    EXPECT_THAT(after["order_steps"], Not(HasSubstr("f32 x y")));
    EXPECT_THAT(after["assign_axes"], AllOf(HasSubstr("f32 x y"), Not(HasSubstr("when"))));
    EXPECT_THAT(after["assign_guards"], HasSubstr("when"));
    EXPECT_EQ(after["assign_guards"], plan.to_string());
    EXPECT_EQ(count_of(after["find_last_uses"], "until"), plan.steps.size());
}

TEST(Passes, ATargetsOwnRunsBeforeTestsAreAdded) {
    const auto keep_one_term = [](const Fields& fields) {
        EXPECT_THAT(fields.to_string(), Not(HasSubstr("= any")));
        return Fields{fields.graph, {fields.graph[fields.roots[0]].operands[0]}};
    };
    const Program program = branching();
    const std::string text =
        dump_passes(*program.data(), first_output, 2, {.for_target = keep_one_term});
    EXPECT_THAT(text, HasSubstr("-- after for_target --"));
    // Without the last term, `perlin` is worth a test too.
    const Plan plan = run_passes(*program.data(), first_output, 2, {.for_target = keep_one_term});
    EXPECT_EQ(std::ranges::count(plan.steps, Op::any, &Step::op), 2);
}

TEST(Passes, AGeneratorDumpsThoseThatItRuns) {
    const auto passes_on = [](BackendKind backend) {
        return engine().load(compile("simplex()"), {.backend = backend}).dump("passes", 2);
    };
    EXPECT_THAT(passes_on(BackendKind::simd),
                AllOf(HasSubstr("-- after prune_skip_tests --"),
                      HasSubstr("-- after assign_guards --\n(no change)\n")));
    EXPECT_THAT(passes_on(BackendKind::scalar),
                AllOf(HasSubstr("-- after order_steps --"), Not(HasSubstr("skip_tests"))));
}

const char* const nested = "fbm(fbm(simplex(), octaves: 2) * perlin(), octaves: 3)";

TEST(Regions, OfAGraphHoldTheirBodiesAndCaptureTheRest) {
    const Graph graph = select_outputs(*compile(nested).data(), first_output, 2).graph;
    Regions regions(graph);
    std::vector<std::string> bodies;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (!is_region(graph[id].op)) {
            continue;
        }
        std::string& text = bodies.emplace_back();
        const GraphRegion& region = regions.of(id);
        for (const NodeId inner : region.body) {
            if (has_results(graph[inner].op)) {
                text += is_region(graph[inner].op)
                            ? "loop "
                            : describe_immediate(Op::source, Type::f32, graph[inner].immediate);
            }
            for (const NodeId needed : regions.needs(inner)) {
                EXPECT_EQ(std::ranges::count(region.body, needed) +
                              std::ranges::count(region.captures, needed),
                          1);
            }
        }
    }
    EXPECT_THAT(bodies,
                ElementsAre("[simplex 2D]", AllOf(HasSubstr("loop"), HasSubstr("[perlin 2D]"),
                                                  Not(HasSubstr("simplex")))));
}

TEST(Regions, OfAPlanNest) {
    const Plan plan = run_passes(*compile(nested).data(), first_output, 2, {});
    ASSERT_EQ(plan.regions.size(), 2U);
    const PlanRegion& outer = plan.regions[0];
    const PlanRegion& inner = plan.regions[1];
    EXPECT_EQ(outer.parent, no_region);
    EXPECT_EQ(inner.parent, 0U);
    EXPECT_EQ(plan.steps[outer.count].immediate, 3U);
    EXPECT_EQ(plan.steps[inner.count].immediate, 2U);
    for (StepId id = 0; id < plan.steps.size(); ++id) {
        const auto has = [&](const PlanRegion& own) { return own.first <= id && id <= own.exit; };
        EXPECT_EQ(plan.steps[id].region, has(inner) ? 1 : has(outer) ? 0 : no_region) << id;
    }
    for (const PlanRegion& region : plan.regions) {
        EXPECT_EQ(region.carried.size(), region.entry - region.first);
        for (const auto& [value, initial, next] : region.carried) {
            EXPECT_LT(initial, region.first);
            EXPECT_GT(next, region.entry);
            EXPECT_GE(plan.steps[value].last_use, region.exit);
        }
    }
    // The inner count is read in each round of the outer loop.
    EXPECT_GE(plan.steps[inner.count].last_use, outer.exit);
}

TEST(Passes, PollBetweenThoseOfTrialPlansToo) {
    int polls = 0;
    int dumps = 0;
    (void)run_passes(*branching().data(), first_output, 2,
                     {.dump = [&](auto&&...) { ++dumps; }, .poll = [&] { ++polls; }});
    EXPECT_GT(dumps, 0);
    EXPECT_GT(polls, dumps);
}

}  // namespace
}  // namespace noisec::test
