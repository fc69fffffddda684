// `noisec export`, and program files in place of scripts.
#include <gmock/gmock.h>

#include "tests/cli/cli_fixture.hpp"

namespace noisec::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Export : public CliTest {
protected:
    void SetUp() override {
        CliTest::SetUp();
        write("w.noise",
              "param k = 2 in [0, 9]\n"
              "let hills = fbm(simplex(frequency: 0.02), octaves: 5)\n"
              "output height = hills * k\n"
              "output depth = z + k\n");
    }

    void export_with(const Arguments& options) const {
        succeed(joined({"export", "w.noise", "-o", "w.nprog"}, options));
    }
    [[nodiscard]] std::string sample(const std::string& input,
                                     const Arguments& options = {}) const {
        return succeed(joined({"sample", input, "--at", "3,4,5", "--backend", "simd"}, options));
    }
};

TEST_F(Export, WritesAFileThatEveryCommandTakes) {
    succeed({"export", "w.noise", "--format", "program", "-o", "any name"});
    const Arguments options{"--seed", "7", "--set", "k=3", "--lod-spacing", "8"};
    EXPECT_EQ(sample("any name", options), sample("w.noise", options));
    EXPECT_EQ(sample("any name", {"--field", "depth"}), "7\n");
    EXPECT_EQ(succeed({"explain", "any name", "--lod-spacing", "8"}),
              succeed({"explain", "w.noise", "--lod-spacing", "8"}));
    EXPECT_EQ(succeed({"check", "any name"}), "");
    EXPECT_THAT(succeed({"bench", "any name", "--size", "8x8", "--seconds", "0.001"}),
                HasSubstr("samples/s"));
    succeed({"render", "any name", "-o", "a.png", "--size", "16x16"});
    succeed({"render", "w.noise", "-o", "b.png", "--size", "16x16"});
    EXPECT_EQ(read_image("a.png").greys, read_image("b.png").greys);
    succeed({"export", "-", "-o", "again.nprog"}, {.input = read("any name")});
    EXPECT_EQ(read("again.nprog"), read("any name"));
}

TEST_F(Export, KeepsTheFieldsThatAreNamed) {
    export_with({"--field", "depth,hills"});
    EXPECT_EQ(sample("w.nprog"), "7\n");
    EXPECT_EQ(sample("w.nprog", {"--field", "hills"}), sample("w.noise", {"--field", "hills"}));
    const std::string with_commas = read("w.nprog");
    export_with({"--field", "depth", "--field", "hills"});
    EXPECT_EQ(read("w.nprog"), with_commas);

    export_with({});
    EXPECT_TRUE(fails(2, "no output 'hills', only 'height', 'depth'; it keeps a 'let' only if",
                      {"check", "w.nprog", "--field", "hills"}));
}

TEST_F(Export, FixesParametersAndALevelOfDetail) {
    const Arguments options{"--set", "k=5", "--lod-spacing", "8", "--no-fade"};
    export_with(options);
    EXPECT_EQ(sample("w.nprog"), sample("w.noise", options));
    const std::string explained = succeed({"explain", "w.nprog"});
    EXPECT_THAT(explained, HasSubstr("fixed at 5"));
    EXPECT_THAT(explained, HasSubstr("level of detail: spacing 8, Nyquist factor 2, fade off"));
    EXPECT_TRUE(fails(2, "as it was fixed", {"check", "w.nprog", "--set", "k=1"}));
    EXPECT_TRUE(
        fails(2, "level of detail was fixed", {"explain", "w.nprog", "--lod-spacing", "2"}));

    succeed({"export", "w.noise", "-o", "open.nprog"});
    succeed(joined({"export", "open.nprog", "-o", "later.nprog"}, options));
    EXPECT_EQ(read("later.nprog"), read("w.nprog"));
}

TEST_F(Export, ExplainShowsTheFingerprint) {
    const auto fingerprint = [&](const Arguments& arguments) {
        const std::string text = succeed(joined({"explain", "--backend", "simd"}, arguments));
        return text.substr(text.find("fingerprint: "));
    };
    const std::string plain = fingerprint({"w.noise"});
    EXPECT_THAT(plain, testing::StartsWith("fingerprint: "));
    EXPECT_EQ(plain.substr(plain.find_first_not_of("0123456789abcdef", 13)), "\n");
    EXPECT_EQ(plain.size(), 13U + 32 + 1);
    EXPECT_EQ(fingerprint({"w.noise", "--lod-spacing", "8", "--set", "k=1"}), plain);
    export_with({"--set", "k=1"});
    EXPECT_NE(fingerprint({"w.nprog"}), plain);
}

TEST_F(Export, ADamagedFileIsAFailedJob) {
    export_with({});
    std::string bytes = read("w.nprog");
    write("cut", bytes.substr(0, 100));
    EXPECT_TRUE(fails(1, "cannot load 'cut': the program file is cut short", {"check", "cut"}));
    bytes[100] = static_cast<char>(~bytes[100]);
    EXPECT_TRUE(fails(1, "has been altered", {"sample", "-", "--at", "0,0"}, {.input = bytes}));
}

TEST_F(Export, AWrongCallLeavesNoFile) {
    const Arguments call{"export", "w.noise", "-o", "w.nprog"};
    EXPECT_TRUE(fails(2, "cannot tell a format", {"export", "w.noise", "-o", "w.bin"}));
    EXPECT_TRUE(fails(2, "there is no format 'zip'", joined(call, {"--format", "zip"})));
    EXPECT_TRUE(fails(2, "needs --lod-spacing", joined(call, {"--cull-layers"})));
    EXPECT_TRUE(fails(2, "names 'depth' twice", joined(call, {"--field", "depth,depth"})));
    EXPECT_TRUE(fails(2, "names between commas", joined(call, {"--field", "depth,"})));
    EXPECT_TRUE(fails(2, "did you mean 'hills'", joined(call, {"--field", "hils"})));
    EXPECT_TRUE(fails(2, "from 0 to 9", joined(call, {"--set", "k=10"})));
    EXPECT_TRUE(fails(2, "--seed", joined(call, {"--seed", "1"})));
    EXPECT_TRUE(fails(2, "would replace it",
                      {"export", "w.noise", "--format", "program", "-o", "./w.noise"}));
    EXPECT_TRUE(fails(1, "missing/w.nprog", {"export", "w.noise", "-o", "missing/w.nprog"}));
    if (!is_windows) {
        EXPECT_TRUE(fails(1, "cannot write", call, {.file_size_limit = 512}));
    }
    EXPECT_THAT(files(), ElementsAre("w.noise"));
}

}  // namespace
}  // namespace noisec::test
