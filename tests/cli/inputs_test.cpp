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

TEST_F(Inputs, NothingEndlessIsReadWhole) {
    EXPECT_TRUE(fails(1, "past the limit source_bytes", {"check", "/dev/zero"}));
    EXPECT_TRUE(fails(1, "/dev/zero:1: this line has more than 65536 bytes",
                      {"sample", "-e", "x", "--points", "/dev/zero"}));
    succeed({"export", "-e", "x", "-o", "a.nprog"});
    std::filesystem::resize_file(path("a.nprog"), std::uintmax_t{1} << 33);
    EXPECT_TRUE(fails(1, "past the limit program_size", {"check", "a.nprog"}));
}

TEST_F(Inputs, PointFilesAsPeopleSaveThemAreTheCleanOne) {
    // Its comment has the bytes of both line ends.
    const std::u16string wide = u"0.5,2 # é \u0a0d\u0d0a\r\n5,0.25\r\n";
    for (const std::string& saved : {".5f,2.F\r5.\t25e-2"s, "# H\xf6he\nX;Y\n0.5; 2;\n;\n5;0.25\n"s,
                                     "\"x\",\"y\"\r\n\"0.5\",\"2\"\r\n,\r\n5, 0.25"s,
                                     utf16_file(wide), utf16_file(wide, true)}) {
        EXPECT_EQ(succeed({"sample", "-e", "10 * x + y", "--points", "-"}, {.input = saved}),
                  "7\n50.25\n")
            << saved;
    }
}

TEST_F(Inputs, APointFileMayBeOfManyBlocks) {
    std::u16string points;
    for (int i = 0; i < 20000; ++i) {
        points += u"1,2\r\n";
    }
    write("p.csv", utf16_file(points + u"1,no"));
    EXPECT_TRUE(fails(1, "p.csv:20001: 'no'", {"sample", "-e", "x", "--points", "p.csv"}));
}

TEST_F(Inputs, WhatIsAmbiguousInAPointFileIsNamed) {
    for (const auto& [text, cause] :
         std::vector<std::pair<std::string, std::string>>{{"1,5 2,5", "decimal comma"},
                                                          {"1,5\t2", "decimal comma"},
                                                          {"1,5;2", "decimal comma"},
                                                          {"1,5, 2", "decimal comma"},
                                                          {"1,5,2,5", "decimal comma"},
                                                          {"\"1,5\",2", "decimal comma"},
                                                          {"1,2\n1,5,2", "decimal comma"},
                                                          {"−1,2", "typographic dash"},
                                                          {"“1”,“2”", "curly quotes"},
                                                          {"y,x\n1,2", "a heading must be x,y"},
                                                          {"#DIV/0!,2", "a spreadsheet's error"},
                                                          {"1f5,2", "'1f5' is not a number"},
                                                          {"\x1b[2J,1", R"('\x1b[2J' is not)"}}) {
        EXPECT_TRUE(fails(1, cause, {"sample", "-e", "x", "--points", "-"}, {.input = text}));
    }
}

TEST_F(Inputs, AnImageRecordsAnyScriptAsPrintableJson) {
    const std::string name = "\x1b\"\\\n.noise";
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
