#include <atomic>
#include <thread>

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/backend/backend.hpp"
#include "runtime/interpreter/interpreter.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/sanitizers.hpp"

namespace noisec::test {
namespace {

/// Large enough to be shared among threads.
constexpr Grid2 map{.size = {160, 160}};

/// Whether `work` returns true in a child of this process. The alarm ends a child that hangs.
bool works_in_a_child(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(300);
        _exit(work() ? 0 : 1);
    }
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

/// In the process that made it, a compile goes on until it is released or abandoned.
class EndlessJit final : public Backend {
public:
    std::atomic<int> compiles = 0;
    std::atomic<bool> is_released = false;

    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                              Layout layout) override {
        return make_interpreter(scalar_instructions)->compile(std::move(plan), layout);
    }

    std::shared_ptr<const TileKernel> compile_unless(const std::function<bool()>& is_abandoned,
                                                     std::shared_ptr<const Plan> plan,
                                                     Layout layout) override {
        ++compiles;
        compiles.notify_all();
        while (getpid() == parent_ && !is_released && !is_abandoned()) {
            std::this_thread::yield();
        }
        return compile(std::move(plan), layout);
    }

private:
    pid_t parent_ = getpid();
};

class Fork : public testing::Test {
protected:
    void SetUp() override {
#ifdef NOISEC_SANITIZER_ALLOCATES
        GTEST_SKIP() << "the sanitizer's own locks do not survive a fork";
#endif
    }

    /// What the stand-in makes is known by its back end.
    [[nodiscard]] bool is_compiled() const { return generator->backend(2) == BackendKind::scalar; }

    std::shared_ptr<EndlessJit> endless = std::make_shared<EndlessJit>();
    Program program = compile("fbm(simplex())");
    std::optional<Generator> generator = Engine(endless).load(program);
    std::vector<float> expected = filled(interpreted(program), map);
};

TEST_F(Fork, InMidCompileLetsTheChildPrepareAndTheParentGoOn) {
    EXPECT_FALSE(is_compiled());
    endless->compiles.wait(0);
    EXPECT_TRUE(works_in_a_child([&] {
        generator->prepare(2);
        return is_compiled() && same_bits(expected, filled(*generator, map));
    }));
    endless->is_released = true;
    generator->prepare(2);
    EXPECT_TRUE(is_compiled());
    EXPECT_EQ(endless->compiles, 1);
}

TEST_F(Fork, InMidCompileLetsTheChildCompileInTheBackground) {
    EXPECT_FALSE(is_compiled());
    endless->compiles.wait(0);
    EXPECT_TRUE(works_in_a_child([&] {
        while (!is_compiled()) {
            std::this_thread::yield();
        }
        return endless->compiles == 2;
    }));
}

TEST_F(Fork, InMidCompileLetsTheChildDropTheEngine) {
    EXPECT_FALSE(is_compiled());
    endless->compiles.wait(0);
    EXPECT_TRUE(works_in_a_child([&] {
        generator.reset();
        return true;
    }));
}

TEST_F(Fork, WhileAnotherThreadPreparesLetsTheChildPrepare) {
    const std::jthread preparing([&] { generator->prepare(2); });
    endless->compiles.wait(0);
    EXPECT_TRUE(works_in_a_child([&] {
        generator->prepare(2);
        return is_compiled();
    }));
    endless->is_released = true;
}

TEST_F(Fork, AtAnyMomentLeavesTheRealJitAndTheCompilerWorking) {
    const auto compile_and_fill = [&] {
        const Generator own = engine().load(compile("fbm(simplex())"));
        const std::vector<float> first = filled(own, map);
        own.prepare(2);
        return same_bits(expected, first) && same_bits(expected, filled(own, map));
    };
    ASSERT_TRUE(compile_and_fill());
    const std::jthread busy([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            EXPECT_TRUE(compile_and_fill());
        }
    });
    for (int round = 0; round < 12; ++round) {
        std::this_thread::sleep_for(std::chrono::milliseconds(round));
        ASSERT_TRUE(works_in_a_child(compile_and_fill));
    }
}

}  // namespace
}  // namespace noisec::test
