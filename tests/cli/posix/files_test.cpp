#include <chrono>
#include <csignal>
#include <thread>

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "noisec/error.hpp"
#include "tests/cli/cli_fixture.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using Writing = CliTest;

TEST_F(Writing, AFailedWriteLeavesAnEarlierFileAlone) {
    using Case = std::pair<std::string, std::string>;
    for (const auto& [name, size] : {Case{"old.f32", "512x512"},
                                     {"old.npy", "512x512"},
                                     {"old.r16", "512x512"},
                                     {"old.tif", "512x512"},
                                     {"old.exr", "512x512"},
                                     {"old.exr", "100x100"},
                                     {"old.png", "512x512"},
                                     {"old.png", "2000x2000"},
                                     {"old.png", "40x40x40"},
                                     {"old.vox", "40x40x40"}}) {
        write(name, "earlier");
        EXPECT_TRUE(fails(1, "cannot write '" + name + "': File too large",
                          {"render", "-e", "white(frequency: 1)", "-o", name, "--size", size},
                          {.file_size_limit = 20000}));
        EXPECT_EQ(read(name), "earlier");
        EXPECT_THAT(files(), ElementsAre(name));
        fs::remove(path(name));
    }
}

TEST_F(Writing, AnInterruptLeavesAnEarlierFileAlone) {
    using namespace std::chrono_literals;
    write("old.png", "earlier");
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const Process process = start({"render", "-e", "fbm(simplex(0.02), octaves: 6)", "-o",
                                       "old.png", "--size", "20000x20000"});
        for (int waits = 0; !is_writing(process) && waits < 6000; ++waits) {
            std::this_thread::sleep_for(10ms);
        }
        ::kill(static_cast<pid_t>(process), signal);
        const Outcome outcome = finish(process);
        EXPECT_EQ(outcome.status, -signal);
        EXPECT_EQ(outcome.err.find("interrupted") != std::string::npos, signal != SIGKILL);
        EXPECT_EQ(read("old.png"), "earlier");
        EXPECT_THAT(files(), ElementsAre("old.png"));
    }
}

TEST_F(Writing, ReplacingAFileKeepsItsLinksAndPermissions) {
    const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    write("target.f32", "a longer earlier file");
    fs::permissions(path("target.f32"), owner_only);
    fs::create_symlink("target.f32", path("link.f32"));
    succeed({"render", "-e", "7", "-o", "link.f32", "--size", "1x1"});
    EXPECT_TRUE(fs::is_symlink(path("link.f32")));
    EXPECT_THAT(read_floats("target.f32"), ElementsAre(7));
    EXPECT_EQ(fs::status(path("target.f32")).permissions(), owner_only);
    EXPECT_THAT(files(), ElementsAre("link.f32", "target.f32"));
}

TEST_F(Writing, TheNamedFileOfAKilledProcessIsRemovedByTheNext) {
    constexpr auto named = TemporaryFile::Naming::named;
    write("mine.part", "");
    const TemporaryFile in_use(path(""), named);
    const pid_t child = ::fork();
    if (child == 0) {
        const TemporaryFile abandoned(path(""), named);
        std::raise(SIGKILL);
    }
    ASSERT_EQ(::waitpid(child, nullptr, 0), child);
    ASSERT_EQ(files().size(), 3U);
    TemporaryFile(path(""), named).move_to(path("a"));
    EXPECT_THAT(files(), ElementsAre(in_use.path().filename().string(), "a", "mine.part"));
}

TEST_F(Writing, ToAFileAndALinkToItIsRefused) {
    write("a", "earlier");
    fs::create_symlink("a", path("b"));
    OutputFile file(path("a"));
    OutputFile link(path("b"));
    EXPECT_THAT(([&] { OutputFile::commit_together({&file, &link}); }),
                testing::ThrowsMessage<Error>(testing::HasSubstr("the same file")));
    EXPECT_EQ(read("a"), "earlier");
}

using Devices = CliTest;

TEST_F(Devices, UnwritableOutputIsAFailedJob) {
    EXPECT_TRUE(fails(1, "No space left", {"sample", "-e", "x", "--at", "1,2"},
                      {.output_path = "/dev/full"}));
}

TEST_F(Devices, NothingEndlessIsReadWhole) {
    EXPECT_TRUE(fails(1, "past the limit source_bytes", {"check", "/dev/zero"}));
    EXPECT_TRUE(fails(1, "/dev/zero:1: this line has more than 65536 bytes",
                      {"sample", "-e", "x", "--points", "/dev/zero"}));
}

}  // namespace
}  // namespace noisec::test
