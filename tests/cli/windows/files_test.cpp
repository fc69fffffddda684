#include <bit>
#include <chrono>
#include <fstream>
#include <thread>

#include <gmock/gmock.h>
#include <windows.h>

#include "tests/cli/cli_fixture.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using namespace std::chrono_literals;
using Writing = CliTest;

TEST_F(Writing, AKilledProcessLeavesOnlyTheEarlierFile) {
    write("old.png", "earlier");
    const Process process = start({"render", "-e", "fbm(simplex(0.02), octaves: 6)", "-o",
                                   "old.png", "--size", "20000x20000"});
    for (int waits = 0; !is_writing(process) && waits < 6000; ++waits) {
        std::this_thread::sleep_for(10ms);
    }
    // Its bytes come after it is marked for removal.
    std::this_thread::sleep_for(200ms);
    TerminateProcess(std::bit_cast<HANDLE>(process), 9);
    EXPECT_EQ(finish(process).status, 9);
    EXPECT_EQ(read("old.png"), "earlier");
    EXPECT_THAT(files(), ElementsAre("old.png"));
}

TEST_F(Writing, WaitsForAReaderThatSoonLeaves) {
    write("a", "earlier");
    OutputFile file(path("a").string());
    file.write(std::as_bytes(std::span("new", 3)));
    const std::jthread reader([open = std::ifstream(path("a"))]() mutable {
        std::this_thread::sleep_for(50ms);
        open.close();
    });
    file.commit();
    EXPECT_EQ(read("a"), "new");
}

TEST_F(Writing, OverAFileThatStaysOpenFailsAndKeepsIt) {
    write("a.f32", "earlier");
    const std::ifstream open(path("a.f32"));
    EXPECT_TRUE(fails(1, "cannot write 'a.f32'", {"render", "-e", "x", "-o", "a.f32"}));
    EXPECT_EQ(read("a.f32"), "earlier");
    EXPECT_THAT(files(), ElementsAre("a.f32"));
}

TEST_F(Writing, FormatExpandsWildcardsWhichTheShellDoesNot) {
    for (const char* const name : {"mods/a.noise", "mods/б.noise", "mods/c.txt"}) {
        write(name, "let a=1");
    }
    succeed({"format", "mods\\*.noise"});
    EXPECT_EQ(read("mods/a.noise") + read("mods/б.noise"), "let a = 1\nlet a = 1\n");
    EXPECT_EQ(read("mods/c.txt"), "let a=1");
    EXPECT_TRUE(fails(1, "*.none", {"format", "*.none"}));
}

TEST_F(Writing, OverAReadOnlyFileIsRefused) {
    write("a.f32", "earlier");
    fs::permissions(path("a.f32"), fs::perms::owner_read);
    EXPECT_TRUE(fails(1, "Permission denied", {"render", "-e", "x", "-o", "a.f32"}));
    fs::permissions(path("a.f32"), fs::perms::owner_all);
    EXPECT_EQ(read("a.f32"), "earlier");
}

}  // namespace
}  // namespace noisec::test
