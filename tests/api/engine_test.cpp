#include <cstdio>
#include <cstdlib>
#include <optional>

#include <gmock/gmock.h>

#include "tests/api/fake_jit.hpp"
#include "tests/api/terrain.hpp"
#include "tests/support/examples.hpp"

namespace noisec::test {
namespace {

using namespace std::chrono_literals;

constexpr Grid2 map{.size = {20, 9}, .origin = {-7, 300}};

/// Time for another thread to do what it should not. No test fails for its being too short.
void give_others_a_chance() {
    std::this_thread::sleep_for(30ms);
}

class WithFakeJit : public ::testing::Test {
protected:
    [[nodiscard]] ::testing::AssertionResult fills_right(const Generator& generator) const {
        return same_bits(expected_, filled(generator, map));
    }

    std::shared_ptr<FakeJit> fake = std::make_shared<FakeJit>();
    Program program = compile("min(fbm(simplex()), 0.01 * x)");

private:
    std::vector<float> expected_ = filled(interpreted(program), map);
};

using ConcurrentCompile = WithFakeJit;

TEST_F(ConcurrentCompile, AutoInterpretsUntilTheJitIsDone) {
    fake->hold();
    const Generator generator = Engine(fake).load(program);
    EXPECT_TRUE(fills_right(generator));
    fake->await_compiles(1);
    EXPECT_NE(fake->last_thread.load(), std::this_thread::get_id());
    EXPECT_TRUE(fills_right(generator));
    EXPECT_EQ(generator.backend(2), BackendKind::simd);

    fake->release();
    await_switch(generator, 2);
    EXPECT_TRUE(fills_right(generator));
    EXPECT_EQ(fake->compiles, 1);
}

TEST_F(ConcurrentCompile, FillsOnManyThreadsKeepTheirBitsAcrossTheSwitch) {
    fake->hold();
    const Generator generator = Engine(fake).load(program);
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (bool has_switched = false; !has_switched; std::this_thread::sleep_for(100us)) {
                has_switched = generator.backend(2) == BackendKind::jit;
                EXPECT_TRUE(fills_right(generator));
            }
        });
    }
    fake->await_compiles(1);
    fake->release();
    threads.clear();
    EXPECT_EQ(fake->compiles, 1);
}

TEST_F(ConcurrentCompile, PrepareWaitsForTheCompileThatHasBegun) {
    fake->hold();
    const Generator generator = Engine(fake).load(program);
    EXPECT_TRUE(fills_right(generator));
    fake->await_compiles(1);
    const std::jthread releaser([&] {
        give_others_a_chance();
        fake->release();
    });
    generator.prepare(2);
    EXPECT_EQ(generator.backend(2), BackendKind::jit);
    EXPECT_EQ(fake->compiles, 1);
}

TEST_F(ConcurrentCompile, CanBeForbidden) {
    const Generator generator = Engine(fake, {.background_compile = false}).load(program);
    EXPECT_TRUE(fills_right(generator));
    give_others_a_chance();
    EXPECT_EQ(generator.backend(2), BackendKind::simd);
    EXPECT_EQ(fake->compiles, 0);

    generator.prepare(2);
    EXPECT_EQ(fake->last_thread.load(), std::this_thread::get_id());
    EXPECT_EQ(generator.backend(2), BackendKind::jit);
    EXPECT_EQ(generator.backend(2, Layout::points), BackendKind::simd);
    EXPECT_TRUE(fills_right(generator));
}

TEST_F(ConcurrentCompile, ThatFailsLeavesAutoInterpreting) {
    fake->fails = true;
    const Generator generator = Engine(fake).load(program);
    EXPECT_TRUE(fills_right(generator));
    fake->await_compiles(1);
    generator.prepare(2);
    const int attempts = fake->compiles;
    EXPECT_TRUE(fills_right(generator));
    EXPECT_EQ(generator.backend(2), BackendKind::simd);
    give_others_a_chance();
    EXPECT_EQ(fake->compiles, attempts) << "fills should not keep trying";
}

TEST_F(ConcurrentCompile, IsAwaitedByTheEngineAsItIsDestroyed) {
    fake->hold();
    std::optional<Engine> owner(fake);
    const auto start = [&](int dims) { return owner->load(program).backend(dims); };
    EXPECT_EQ(start(2), BackendKind::simd);
    fake->await_compiles(1);
    EXPECT_EQ(start(3), BackendKind::simd);
    std::atomic<bool> is_released = false;
    const std::jthread releaser([&] {
        give_others_a_chance();
        is_released = true;
        fake->release();
    });
    owner.reset();
    EXPECT_TRUE(is_released);
    EXPECT_EQ(fake->live_kernels, 0);
}

TEST_F(ConcurrentCompile, IsNotBegunForAProgramThatWasDropped) {
    fake->hold();
    const Engine owner(fake);
    {
        const Generator begun = owner.load(compile("value()"));
        EXPECT_EQ(begun.backend(2), BackendKind::simd);
        fake->await_compiles(1);
    }
    EXPECT_EQ(owner.load(compile("perlin()")).backend(2), BackendKind::simd);
    const Generator last = owner.load(program);
    EXPECT_EQ(last.backend(2), BackendKind::simd);
    fake->release();
    await_switch(last, 2);
    EXPECT_EQ(fake->compiles, 2);
    EXPECT_EQ(fake->live_kernels, 1);
}

using NamedJit = WithFakeJit;

TEST_F(NamedJit, ReportsAFailureAndTriesAgain) {
    fake->fails = true;
    const Generator generator = Engine(fake).load(program, {.backend = BackendKind::jit});
    const auto reports = ::testing::ThrowsMessage<Error>(::testing::HasSubstr("may be executed"));
    EXPECT_THAT([&] { generator.prepare(2); }, reports);
    EXPECT_THAT([&] { filled(generator, map); }, reports);
    fake->fails = false;
    EXPECT_TRUE(fills_right(generator));
}

using KernelCache = WithFakeJit;

TEST_F(KernelCache, ServesASecondLoad) {
    const Engine owner(fake);
    owner.load(program).prepare(2);
    EXPECT_EQ(owner.load(program).backend(2), BackendKind::jit);
    EXPECT_TRUE(fills_right(owner.load(Program(program), {.backend = BackendKind::jit})));
    EXPECT_EQ(fake->compiles, 1);
}

TEST_F(KernelCache, KeepsOnlyTheMostRecentlyUsed) {
    const Engine owner(fake, {.cache_capacity = 2});
    const Program three = compile("output a = x output b = y output c = x * y");
    const auto needs_compile = [&](const std::string& output) {
        const int before = fake->compiles;
        owner.load(three, {{output}}).prepare(2);
        EXPECT_LE(fake->live_kernels, 2);
        return fake->compiles > before;
    };
    EXPECT_TRUE(needs_compile("a"));
    EXPECT_TRUE(needs_compile("b"));
    EXPECT_FALSE(needs_compile("a"));
    EXPECT_TRUE(needs_compile("c"));
    EXPECT_FALSE(needs_compile("a"));
    EXPECT_TRUE(needs_compile("b"));
}

TEST_F(KernelCache, WithNoRoomLeavesGeneratorsTheirKernels) {
    const Engine owner(fake, {.cache_capacity = 0});
    {
        const Generator generator = owner.load(program);
        await_switch(generator, 2);
        EXPECT_TRUE(fills_right(generator));
    }
    EXPECT_EQ(owner.load(program).backend(2), BackendKind::simd);
}

TEST_F(KernelCache, FreesCodeWhenItsProgramAndGeneratorsAreDropped) {
    const Engine owner(fake);
    std::optional<Program> dropped = compile("value()");
    owner.load(*dropped).prepare(2);
    std::optional<Generator> generator = owner.load(*dropped);
    generator->prepare(3);
    owner.load(program).prepare(2);
    dropped.reset();
    EXPECT_EQ(fake->live_kernels, 3);
    generator.reset();
    EXPECT_EQ(fake->live_kernels, 1);
}

enum class Owner : std::uint8_t { stack, heap, static_storage };

[[noreturn]] void exit_while_compiling(Owner owner, std::chrono::milliseconds delay) {
    const auto fake = std::make_shared<FakeJit>();
    const auto load = [&] { return Engine(fake).load(compile_example("planet.noise")); };
    const auto exit_with = [&](const Generator& generator) {
        static_cast<void>(generator.backend(2));
        fake->await_compiles(1);
        std::this_thread::sleep_for(delay);
        std::exit(0);  // NOLINT(concurrency-mt-unsafe): that is what is tested
    };
    if (owner == Owner::static_storage) {
        static const Generator lasting = load();
        exit_with(lasting);
    }
    if (owner == Owner::heap) {
        // Never destroyed, but in reach, so that a leak checker has nothing to report.
        static const Generator* volatile const never_freed = new Generator(load());
        exit_with(*never_freed);
    }
    exit_with(load());
    std::abort();
}

// NOLINTBEGIN(readability-function-cognitive-complexity): it is all in EXPECT_EXIT
TEST(ExitDeathTest, IsCleanWhileLlvmIsAtWork) {
    if (!jit()) {
        GTEST_SKIP() << "built without the JIT";
    }
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    for (const auto& [owner, delay] :
         {std::pair{Owner::stack, 0ms}, std::pair{Owner::static_storage, 20ms},
          std::pair{Owner::heap, 100ms}, std::pair{Owner::stack, 400ms}}) {
        EXPECT_EXIT(exit_while_compiling(owner, delay), ::testing::ExitedWithCode(0), "^$");
    }
}

/// Exits with 0 if the exit waits for a compile that is held up, and with 1 if it goes ahead.
[[noreturn]] void exit_during_a_held_compile() {
    static const auto fake = std::make_shared<FakeJit>();
    static std::atomic<bool> is_released = false;
    static const Generator generator = Engine(fake).load(compile("x"));
    static_cast<void>(std::atexit([] { std::_Exit(is_released ? 0 : 1); }));
    fake->hold();
    static_cast<void>(generator.backend(2));
    fake->await_compiles(1);
    std::thread([] {
        give_others_a_chance();
        is_released = true;
        fake->release();
    }).detach();
    std::exit(2);  // NOLINT(concurrency-mt-unsafe): that is what is tested
}

/// The same from another thread, in the second compile. The handler stands for a static that LLVM
/// made in the first.
[[noreturn]] void exit_on_another_thread() {
    static const auto fake = std::make_shared<FakeJit>();
    static std::atomic<bool> is_released = false;
    static const Generator generator = Engine(fake).load(compile("x"));
    fake->hold();
    static_cast<void>(generator.backend(2));
    fake->await_compiles(1);
    static_cast<void>(std::atexit([] { std::_Exit(is_released ? 0 : 1); }));
    fake->release();
    await_switch(generator, 2);

    fake->hold();
    static_cast<void>(generator.backend(3));
    fake->await_compiles(2);
    std::thread leaver([] { std::exit(2); });  // NOLINT(concurrency-mt-unsafe): as above
    give_others_a_chance();
    is_released = true;
    fake->release();
    leaver.join();
    std::abort();
}

TEST(ExitDeathTest, WaitsOnAnyThreadAfterTheFirstCompile) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_on_another_thread(), ::testing::ExitedWithCode(0), "");
}

TEST(ExitDeathTest, WaitsForTheCompileBeforeAnyStaticIsDestroyed) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_during_a_held_compile(), ::testing::ExitedWithCode(0), "");
}

TEST(ExitDeathTest, WaitsInTheChildOfAForkToo) {
    await_switch(Engine(std::make_shared<FakeJit>()).load(compile("y")), 2);
    GTEST_FLAG_SET(death_test_style, "fast");
    EXPECT_EXIT(exit_during_a_held_compile(), ::testing::ExitedWithCode(0), "");
}
// NOLINTEND(readability-function-cognitive-complexity)

}  // namespace
}  // namespace noisec::test
