#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <iostream>

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

/// As consoles and hardened systems do. It lasts as long as this process.
bool deny_executable_memory() {
    std::array filter = std::to_array<sock_filter>({
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    });
    const sock_fprog program{filter.size(), filter.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

[[noreturn]] void fill_without_executable_memory() {
    if (!deny_executable_memory()) {
        std::cerr << "this system cannot deny executable memory";
        std::_Exit(2);
    }
    const Engine own(jit());
    const Program program = compile("fbm(simplex(), 3)");
    const Grid2 grid{.size = {20, 20}};

    const Generator automatic = own.load(program);
    automatic.prepare(2);
    const bool has_fallen_back =
        automatic.backend(2) == BackendKind::simd &&
        same_bits(filled(interpreted(program), grid), filled(automatic, grid));
    try {
        filled(own.load(program, {.backend = BackendKind::jit}), grid);
    } catch (const Error& error) {
        std::cerr << error.what();
    }
    std::_Exit(has_fallen_back ? 0 : 1);
}

TEST(DeniedExecutableMemoryDeathTest, LeavesAutoInterpretingAndTheJitSayingWhy) {
    if (!jit()) {
        GTEST_SKIP() << "built without the JIT";
    }
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(fill_without_executable_memory(), testing::ExitedWithCode(0),
                "the JIT cannot run: this process is denied executable memory .Permission denied.");
}

}  // namespace
}  // namespace noisec::test
