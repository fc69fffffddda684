// What the commands may read: import folders, limits, and files as people save them.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/cli/cli_fixture.hpp"
#include "tests/support/utf16.hpp"

namespace noisec::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::Not;

using Inputs = CliTest;

TEST_F(Inputs, ImportsStayInTheScriptsFolderUnlessMoreAreGiven) {
    write("world/main.noise", R"(import "../shared/a.noise" output h = a.v)");
    write("shared/a.noise", utf16_file(u"let v = 7 # é"));
    for (const Arguments& command : {Arguments{"check"}, Arguments{"render", "-o", "a.png"},
                                     Arguments{"export", "-o", "a.nprog"}}) {
        const Arguments call = joined(command, {"world/main.noise"});
        EXPECT_TRUE(fails(1, "outside the import folders", call));
        succeed(joined(call, {"--import-folder", "shared", "--import-folder", "world"}));
    }
    EXPECT_EQ(succeed({"sample", "a.nprog", "--at", "0,0"}), "7\n");
    EXPECT_TRUE(fails(1, "outside the import folders", {"check", "-e", R"(import "../a.noise")"}));
    EXPECT_TRUE(
        fails(2, "'none' is not a folder", {"check", "-e", "x", "--import-folder", "none"}));
}

TEST_F(Inputs, EveryCommandTakesLimits) {
    write("a.noise", "fbm(simplex(), octaves: 8)");
    succeed({"export", "a.noise", "-o", "a.nprog"});
    for (const Arguments& command :
         {Arguments{"check"}, Arguments{"explain"}, Arguments{"bench"},
          Arguments{"sample", "--at", "0,0"}, Arguments{"render", "-o", "b.png"},
          Arguments{"export", "-o", "b.nprog"}}) {
        EXPECT_TRUE(fails(1, "past the limit source_bytes = 25",
                          joined(command, {"a.noise", "--limit", "source_bytes=25"})));
        EXPECT_TRUE(fails(1, "past the limit sample_cost = 9",
                          joined(command, {"a.nprog", "--limit", "sample_cost=9"})));
    }
    succeed({"check", "a.noise", "--limit", "source_bytes=26"});
    succeed({"check", "a.nprog", "--limit", "source_bytes=1"});
    EXPECT_TRUE(fails(2, "did you mean 'octaves'", {"check", "a.noise", "--limit", "octave=1"}));
    EXPECT_TRUE(fails(2, "must be from 1 to", {"check", "a.noise", "--limit", "octaves=0"}));
    EXPECT_TRUE(fails(2, "needs NAME=VALUE", {"check", "a.noise", "--limit", "octaves"}));
}

TEST_F(Inputs, NothingHugeIsReadWhole) {
    succeed({"export", "-e", "x", "-o", "a.nprog"});
    std::filesystem::resize_file(path("a.nprog"), std::uintmax_t{1} << 33);
    EXPECT_TRUE(fails(1, "past the limit program_size", {"check", "a.nprog"}));
}

TEST_F(Inputs, AnImageRecordsAnyScriptAsPrintableJson) {
    const std::string name = is_windows ? "é.noise" : "\x1b\"\\\n.noise";
    write(name, utf16_file(u"x # \"}\x1b\x7f\\ é\0 <x>"s));
    for (const std::string image : {"a.png", "a.tif"}) {
        succeed({"render", name, "-o", image, "--size", "2x2"});
        const std::string bytes = read(image);
        const std::size_t start = bytes.find(R"({"noisec")");
        ASSERT_NE(start, std::string::npos);
        const std::string text = bytes.substr(start, bytes.find("<x>\"}", start) + 5 - start);
        EXPECT_TRUE(std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }));
        const nlohmann::json record = nlohmann::json::parse(text);
        EXPECT_EQ(record["name"], name);
        EXPECT_EQ(record["script"], "x # \"}\x1b\x7f\\ é\0 <x>"s);
    }
}

TEST_F(Inputs, AnImportsNameStaysInertInARuleForMake) {
    const auto call = [&](const std::string& name) -> Arguments {
        write(name, "let v = 1");
        return {"export",    "-e", "import \"" + name + "\" as m; m.v", "-o", "a.c",
                "--depfile", "a.d"};
    };
    EXPECT_TRUE(fails(1, "make would misread", call("m;echo")));
    EXPECT_THAT(files(), Not(testing::Contains("a.d")));
    succeed(call("$(m) #:"));
    EXPECT_THAT(read("a.d"), HasSubstr(R"(/$$(m)\ \#\:)"));
}

}  // namespace
}  // namespace noisec::test
