#include "tests/random/runner/run.hpp"

#include <csignal>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "runtime/plan/nested.hpp"
#include "runtime/support/internal_error.hpp"
#include "tests/random/runner/compare.hpp"
#include "tests/random/runner/shrink.hpp"

namespace noisec::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

const std::vector<Way::Kind> compilers{Way::Kind::jit, Way::Kind::tcc, Way::Kind::gcc,
                                       Way::Kind::clang};

Case interpreted_case(std::uint64_t seed) {
    Case test = random_case(seed);
    std::erase_if(test.ways, [](const Way& way) { return way.kind > Way::Kind::simd; });
    return test;
}

/// Calls `act` on each `atan2` of a plan that varies with position.
PlanEdit at_atan2(const std::function<void(Step&)>& act) {
    return [act](Plan& plan) {
        for (Step& step : plan.steps) {
            if (step.op == Op::atan2 && step.axes != 0) {
                act(step);
            }
        }
    };
}

const PlanEdit swaps_operands =
    at_atan2([](Step& step) { std::swap(step.operands[0], step.operands[1]); });

/// The first seed with a long script that shows that fault.
std::uint64_t failing_seed() {
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        const Case test = interpreted_case(seed);
        const std::string text = test.script.text();
        if (text.size() > 600 && text.find("atan2") != std::string::npos &&
            compare(test, {}, swaps_operands).fault) {
            return seed;
        }
    }
    throw std::logic_error("no seed shows the planted fault");
}

TEST(Shrinking, LeavesLittleButAPlantedFault) {
    const auto fails = [](const Case& test) {
        return compare(test, {}, swaps_operands).fault.has_value();
    };
    const Case small = shrunk(interpreted_case(failing_seed()), fails);
    SCOPED_TRACE(small.text());
    EXPECT_TRUE(fails(small));
    EXPECT_FALSE(compare(small, {}).fault);
    EXPECT_THAT(small.script.text(), ContainsRegex("atan2\\([1xy], [1xy]\\)"));
    EXPECT_LT(small.script.text().size(), 60);
    ASSERT_EQ(small.ways.size(), 1);
    EXPECT_EQ(small.ways[0].layouts.size(), 1);
    ASSERT_EQ(small.probes.size(), 1);
    EXPECT_LE(small.probes[0].grid.buffer_size(), 1);
    EXPECT_LE(small.probes[0].points.size(), 1);
}

/// Runs that seed and the next, and returns what is printed.
std::string report_of(const PlanEdit& plant, const std::string& kind) {
    const std::uint64_t seed = failing_seed();
    std::ostringstream out;
    const Tally tally = run_seeds({seed, 2, compilers, 3, plant}, out);
    EXPECT_EQ(tally.faults, 1);
    EXPECT_EQ(tally.passed, 1);
    EXPECT_THAT(out.str(), HasSubstr("seed " + std::to_string(seed) + ": " + kind));
    EXPECT_THAT(out.str(), HasSubstr("./dev random 1 " + std::to_string(seed)));
    return out.str();
}

TEST(Runs, ReportOtherBitsWithTheSeedAndTheShrunkScript) {
    EXPECT_THAT(report_of(swaps_operands, "simd gives other bits"),
                ContainsRegex("atan2\\([1xy], [1xy]\\).*should be"));
}

TEST(Runs, ReportAnInternalError) {
    EXPECT_THAT(report_of(at_atan2([](Step&) { throw InternalError("planted"); }), "simd fails"),
                HasSubstr("internal error in noisec: planted"));
}

TEST(Runs, ShrinkACrashAndGoOn) {
    EXPECT_THAT(report_of(at_atan2([](Step&) { std::raise(SIGKILL); }), "a crash"),
                ContainsRegex("atan2\\([1xy], [1xy]\\)"));
}

TEST(Runs, StopAHangAndGoOn) {
    const auto spin = [](Step&) {
        for (volatile bool forever = true; forever;) {
        }
    };
    EXPECT_THAT(report_of(at_atan2(spin), "a hang"), HasSubstr("atan2"));
}

// A call whose value is the same everywhere, or is never needed, would reach none.
TEST(Runs, ReachEachDriverByBoxesAndWithinAnother) {
    std::set<Op> by_boxes;
    std::set<Op> within_another;
    const auto note = [&](Plan& plan) {
        for (const auto& outer : plan.nested) {
            if (outer->is_by_boxes) {
                by_boxes.insert(outer->op);
            }
            for (const auto& inner : outer->body.nested) {
                within_another.insert(inner->op);
            }
        }
    };
    const std::set regions{Op::interpolate, Op::over_cells, Op::descend};
    const std::set all{Op::interpolate, Op::over_cells, Op::descend, Op::map};
    for (std::uint64_t seed = 0; seed < 500 && (by_boxes != all || within_another != regions);
         ++seed) {
        Case test = interpreted_case(seed);
        test.ways.resize(1);
        test.probes.resize(1);
        (void)compare(test, {}, note);
    }
    EXPECT_EQ(by_boxes, all);
    EXPECT_EQ(within_another, regions);
}

TEST(Runs, DoNotTakeARefusedScriptForAFault) {
    Case test = interpreted_case(0);
    test.script.main = {Sort::none, "simplex(frequency: -1)"};
    const Verdict verdict = compare(test, {});
    EXPECT_THAT(verdict.refusal.value_or(""), HasSubstr("'frequency' of simplex"));
    EXPECT_FALSE(verdict.fault);
}

}  // namespace
}  // namespace noisec::test
