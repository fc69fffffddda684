// The work of the JIT's compile, counted in allocations: ours and LLVM's both make them all along,
// and unlike time, their number does not depend on the machine's load.

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/backend/backend.hpp"
#include "runtime/program/program_data.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/counted_allocations.hpp"
#include "tests/support/large_scripts.hpp"

namespace noisec::test {
namespace {

struct Work {
    int total = 0;
    /// From the start to the first poll, between two polls, or from the last to the end.
    int longest_without_poll = 0;
};

/// `kernel` keeps the code.
Work work_to_compile(const std::string& script, Backend& backend = *jit(),
                     std::shared_ptr<const TileKernel>* kernel = nullptr) {
    const Program program = compile(script);
    std::vector<std::size_t> outputs(program.outputs().size());
    std::iota(outputs.begin(), outputs.end(), 0);
    const auto plan = plan_outputs(*program.data(), outputs, 3, true);

    Work work;
    const auto poll = [&, last = allocations]() mutable {
        const int since = allocations - std::exchange(last, allocations);
        work = {work.total + since, std::max(work.longest_without_poll, since)};
        return false;
    };
    const std::function<bool()> is_abandoned = poll;
    const auto made = backend.compile_unless(is_abandoned, plan, Layout::grid);
    if (kernel != nullptr) {
        *kernel = made;
    }
    is_abandoned();
    return work;
}

class CompileWork : public testing::Test {
protected:
    void SetUp() override {
        if (!jit()) {
            GTEST_SKIP() << "built without the JIT";
        }
        // The first compile also sets LLVM up.
        (void)work_to_compile("x");
        small_kernel = work_to_compile("fbm(simplex_smooth())").total;
    }

    int small_kernel = 0;
};

TEST_F(CompileWork, BetweenTwoPollsIsLessThanForOneSmallKernel) {
    for (const auto& [name, size] : {std::pair{"branching_rounds", 200},
                                     {"unlike_rounds", 150},
                                     {"unequal_outputs", 600},
                                     {"powers", 60}}) {
        const Work work = work_to_compile(large_script(name).text(size));
        EXPECT_GT(work.total, 2 * small_kernel) << name;
        EXPECT_LT(work.longest_without_poll, small_kernel) << name;
    }
}

TEST_F(CompileWork, AfterAnEditIsLittleWhileTheOldCodeLives) {
    const auto script = [](const char* number) {
        return std::string("fbm(simplex_smooth()) + ") + number + " * warp(cellular())";
    };
    const std::shared_ptr<Backend> backend = jit();
    std::shared_ptr<const TileKernel> kernel;
    const int first = work_to_compile(script("2"), *backend, &kernel).total;
    EXPECT_LT(work_to_compile(script("3"), *backend, &kernel).total, first / 2);
    kernel.reset();
    EXPECT_GT(work_to_compile(script("4"), *backend).total, first * 3 / 4);
}

TEST_F(CompileWork, CodeThatAnEditReusesOutlivesTheOldProgram) {
    const Engine own(jit());
    const Grid3 grid{.size = {20, 9, 5}, .step = {7, 7, 7}};
    std::optional<Generator> generator;
    for (const char* table : {"[1, 2, 3]", "[1, 2, 4]", "[5, 2, 4]", "[1, 2, 3]"}) {
        const Program program = compile(std::string("fbm(simplex()) * ") + table + "[i32(x) % 3]");
        const Generator next = own.load(program, {.backend = BackendKind::jit});
        next.prepare(3);
        generator = next;
        EXPECT_TRUE(same_bits(filled(interpreted(program), grid), filled(*generator, grid)))
            << table;
    }
}

TEST_F(CompileWork, DISABLED_GrowsWithTheScriptButNotBetweenPolls) {
    for (const LargeScript& script : large_scripts()) {
        const Work tenth = work_to_compile(script.text(script.full_size / 10));
        const Work full = work_to_compile(script.text(script.full_size));
        EXPECT_LT(full.total, 15 * tenth.total) << script.name;
        // The schedule is made without a poll, and takes little time for its many allocations.
        EXPECT_LT(full.longest_without_poll, std::max(small_kernel, full.total / 10))
            << script.name;
    }
}

}  // namespace
}  // namespace noisec::test
