#include "tests/cli/cli_fixture.hpp"

namespace noisec::test {
namespace {

using Format = CliTest;

TEST_F(Format, RewritesEachFileInItsOwnManner) {
    write("plain.noise", "let a=1");
    write("windows.noise", "\xef\xbb\xbflet a=1\r\nlet b=2 # \xc3\xa9\r\n");
    write("latin.noise", "let a=1 # \xe9\n");
    write("wide.noise", std::string("\xff\xfex\0+\0y\0", 8));
    EXPECT_EQ(succeed({"format", "plain.noise", "windows.noise", "latin.noise", "wide.noise"}), "");
    EXPECT_EQ(read("plain.noise"), "let a = 1\n");
    EXPECT_EQ(read("windows.noise"), "\xef\xbb\xbflet a = 1\r\nlet b = 2  # \xc3\xa9\r\n");
    EXPECT_EQ(read("latin.noise"), "let a = 1  # \xe9\n");
    EXPECT_EQ(read("wide.noise"), std::string("\xff\xfex\0 \0+\0 \0y\0\n\0", 14));
    EXPECT_EQ(
        succeed({"format", "--check", "plain.noise", "windows.noise", "latin.noise", "wide.noise"}),
        "");
    EXPECT_EQ(succeed({"format", "-"}, {.input = "x*2"}), "x * 2\n");
}

TEST_F(Format, CheckingNamesTheLineAndChangesNothing) {
    write("a.noise", "let a = 1\nlet b=2\n");
    EXPECT_TRUE(
        fails(1, "a.noise:2: error: this is not formatted", {"format", "a.noise", "--check"}));
    EXPECT_EQ(read("a.noise"), "let a = 1\nlet b=2\n");
    write("a.noise", "let a = 1\rlet b=2\r");
    EXPECT_TRUE(fails(1, "a.noise:2:", {"format", "a.noise", "--check"}));
}

TEST_F(Format, LeavesWhatItCannotReadAndGoesOn) {
    write("broken.noise", "let a=(");
    write("good.noise", "let a=1");
    EXPECT_TRUE(fails(1, "broken.noise:1:", {"format", "broken.noise", "good.noise"}));
    EXPECT_EQ(read("broken.noise"), "let a=(");
    EXPECT_EQ(read("good.noise"), "let a = 1\n");
    EXPECT_TRUE(fails(1, "cannot read 'missing.noise'", {"format", "missing.noise"}));
    EXPECT_TRUE(fails(1, "source_bytes", {"format", "good.noise", "--limit", "source_bytes=4"}));
    succeed({"export", "-e", "x", "-o", "a.nprog"});
    EXPECT_TRUE(fails(1, "is a program file", {"format", "a.nprog"}));
    EXPECT_TRUE(fails(2, "a script is needed", {"format"}));
}

}  // namespace
}  // namespace noisec::test
