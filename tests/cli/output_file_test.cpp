#include "tools/common/output_file.hpp"

#include <gmock/gmock.h>

#include "noisec/error.hpp"
#include "tests/cli/cli_fixture.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class FilesTogether : public CliTest {
protected:
    /// Writes "new" to the files a, b and c, with `meanwhile` just before their commit.
    void commit_three(const std::function<void()>& meanwhile = [] {}) const {
        OutputFile a(path("a").string());
        OutputFile b(path("b").string());
        OutputFile c(path("c").string());
        for (OutputFile* const file : {&a, &b, &c}) {
            file->write(std::as_bytes(std::span("new", 3)));
        }
        meanwhile();
        OutputFile::commit_together({&a, &b, &c});
    }
};

TEST_F(FilesTogether, AllAppearAndNothingElseStays) {
    write("a", "earlier");
    write("c", "earlier");
    commit_three([&] { EXPECT_EQ(read("a"), "earlier"); });
    EXPECT_THAT(files(), ElementsAre("a", "b", "c"));
    EXPECT_EQ(read("a") + read("b") + read("c"), "newnewnew");
}

TEST_F(FilesTogether, IfTheLastFailsTheOthersAreUndone) {
    write("a", "earlier");
    EXPECT_THAT([&] { commit_three([&] { fs::create_directory(path("c")); }); },
                ThrowsMessage<Error>(HasSubstr("c': Is a directory")));
    EXPECT_THAT(files(), ElementsAre("a", "c"));
    EXPECT_EQ(read("a"), "earlier");
}

TEST_F(FilesTogether, IfTheFirstFailsTheOthersAreUntouched) {
    write("b", "earlier");
    EXPECT_THROW(commit_three([&] { fs::create_directory(path("a")); }), Error);
    EXPECT_THAT(files(), ElementsAre("a", "b"));
    EXPECT_EQ(read("b"), "earlier");
}

TEST_F(FilesTogether, TwoNamesOfOneFileAreRefused) {
    write("a", "earlier");
    OutputFile first(path("a").string());
    OutputFile second(path("./a").string());
    EXPECT_THAT(([&] { OutputFile::commit_together({&first, &second}); }),
                ThrowsMessage<Error>(HasSubstr("the same file")));
    EXPECT_EQ(read("a"), "earlier");
}

/// As on a file system that has no unnamed files.
using NamedTemporaryFile = CliTest;
constexpr auto named = TemporaryFile::Naming::named;

TEST_F(NamedTemporaryFile, GoesWithItsOwnerUnlessItIsMoved) {
    {
        const TemporaryFile dropped(path(""), named);
        TemporaryFile moved(path(""), named);
        EXPECT_EQ(files().size(), 2U);
        moved.move_to(path("a"));
    }
    EXPECT_THAT(files(), ElementsAre("a"));
}

}  // namespace
}  // namespace noisec::test
