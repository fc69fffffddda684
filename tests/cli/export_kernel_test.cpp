// The files and the refusals of `noisec export --format c` and `object`. tests/export/ and
// tests/golden/ build the kernels and run them.
#include <gmock/gmock.h>

#include "tests/cli/cli_fixture.hpp"

namespace noisec::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ExportKernel : public CliTest {
protected:
    void SetUp() override {
        CliTest::SetUp();
        write("w.noise",
              "param k = 2 in [0, 9]\noutput height = fbm(value()) * k\noutput depth = z + k\n");
    }

    [[nodiscard]] std::string header_with(const Arguments& options) const {
        succeed(joined({"export", "w.noise", "-o", "w.c"}, options));
        return read("w.h");
    }
};

TEST_F(ExportKernel, TakesTheFirstOutputInTheFewestDimensions) {
    EXPECT_THAT(header_with({}), HasSubstr("double x, double y, float* height);"));
    EXPECT_THAT(files(), ElementsAre("w.c", "w.h", "w.noise"));
    EXPECT_THAT(header_with({"--field", "depth"}), HasSubstr("double z, float* depth);"));
    EXPECT_THAT(header_with({"--dims", "3"}), HasSubstr("#define W_DIMS 3"));
}

TEST_F(ExportKernel, WhatIsBakedInIsNoOption) {
    EXPECT_THAT(header_with({}),
                testing::AllOf(HasSubstr("double k;"), HasSubstr("double lod_spacing;")));
    EXPECT_THAT(header_with({"--set", "k=1"}), Not(HasSubstr("double k;")));
    EXPECT_THAT(header_with({"--lod-spacing", "8"}), Not(HasSubstr("double lod_spacing;")));
}

TEST_F(ExportKernel, AProgramFileGivesTheSameKernel) {
    const std::string header = header_with({});
    succeed({"export", "w.noise", "-o", "w.nprog"});
    succeed({"export", "w.nprog", "-o", "w.c"});
    EXPECT_EQ(read("w.h"), header);
}

TEST_F(ExportKernel, AScriptsNameStaysInertInItsMessages) {
    if (is_windows) {
        GTEST_SKIP() << "no file can have such a name";
    }
    write("*?\"\\.noise", "param g = 1\noutput o = fbm(value(), gain: g)");
    succeed({"export", "*?\"\\.noise", "-o", "9 lives.c"});
    EXPECT_THAT(read("9 lives.h"), HasSubstr(R"(at *\077\042\134.noise:2)"));
    EXPECT_THAT(read("9 lives.h"), HasSubstr("int32_t noise_9_lives_fill("));
}

TEST_F(ExportKernel, AWrongCallLeavesNoFile) {
    const Arguments call{"export", "w.noise", "-o", "w.c"};
    EXPECT_TRUE(fails(2, "must be a letter and then", joined(call, {"--name", "a-b"})));
    EXPECT_TRUE(fails(2, "--dims must be 2 or 3", joined(call, {"--dims", "4"})));
    EXPECT_TRUE(fails(2, "has no 2D samples", joined(call, {"--dims", "2", "--field", "depth"})));
    EXPECT_TRUE(fails(2, "only for --format object", joined(call, {"--cpu", "native"})));
    EXPECT_TRUE(fails(2, "are for kernels", {"export", "w.noise", "-o", "w.nprog", "--dims", "2"}));
    EXPECT_TRUE(fails(2, "cannot include a header", {"export", "w.noise", "-o", "a\"b.c"}));
    EXPECT_TRUE(fails(1, "the same file", {"export", "w.noise", "-o", "w.h", "--format", "c"}));
    EXPECT_TRUE(fails(1, "missing/w.c", {"export", "w.noise", "-o", "missing/w.c"}));
    EXPECT_TRUE(fails(1, "missing/w.d", joined(call, {"--depfile", "missing/w.d"})));
    if (!is_windows) {
        // Room for the header alone.
        EXPECT_TRUE(fails(1, "cannot write", call, {.file_size_limit = 8192}));
    }
    EXPECT_THAT(files(), ElementsAre("w.noise"));
}

TEST_F(ExportKernel, AWrongTargetLeavesNoFile) {
    const Arguments call{"export", "w.noise", "-o", "w.o"};
#if NOISEC_JIT
    for (const std::string triple : {"z80", "riscv64-linux-gnu", "x86_64-ibm-aix", "x86_64",
                                     "x86_64-pc-linux-macho", "wasm32-pc-windows"}) {
        EXPECT_TRUE(
            fails(2, "no target '" + triple + "'; there are", joined(call, {"--target", triple})));
    }
    const Arguments x86 = joined(call, {"--target", "x86_64-linux-gnu", "--cpu"});
    EXPECT_TRUE(fails(2, "did you mean 'haswell'", joined(x86, {"haswel"})));
    EXPECT_TRUE(fails(2, "no CPU 'apple-m1'", joined(x86, {"apple-m1"})));
    EXPECT_TRUE(fails(2, "cannot run 64-bit code", joined(x86, {"i686"})));
    EXPECT_TRUE(
        fails(2, "is this machine's", joined(call, {"--target", "wasm32", "--cpu", "native"})));
#else
    EXPECT_TRUE(fails(2, "needs LLVM", call));
#endif
    EXPECT_THAT(files(), ElementsAre("w.noise"));
}

}  // namespace
}  // namespace noisec::test
