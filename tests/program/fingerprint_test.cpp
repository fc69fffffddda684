#include <map>

#include <gtest/gtest.h>

#include "tests/program/programs.hpp"

namespace noisec::test {
namespace {

const std::string script = R"(
param a = 1 in [0, 4]
param b = 2
fn twice(v) = v * 2
let hills = fbm(simplex(frequency: 0.01), octaves: 4)
let steps = [1, 2, 3][i32(x)]
output first = twice(hills) * a + b
output second = steps + cellular(returns: f2)
output third = [4, 5][i32(y)]
)";

std::string fingerprint(const std::string& text, const CompileOptions& options = {}) {
    return compile(text, options).fingerprint().to_string();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(Fingerprint, IsBlindToHowAScriptIsWritten) {
    const std::string rewritten = R"(
        edition 1
        # Another order, other inner names, and code that nothing uses.
        param b = 2.0   param a = 1 in [0, 2 + 2]
        let unused = ridged(perlin(), octaves: b) + [7, 8][i32(x)]
        fn doubled(height) =
            height * 2
        output first = doubled(fbm(simplex(frequency: 1e-2), octaves: 4)) * a + b
        output third = [4, 5][i32(y)]
        let terraces = [1, 2, 3][i32(x)]
        output second = terraces + cellular(returns: f2)
    )";
    EXPECT_EQ(fingerprint(rewritten, {.name = "elsewhere/other.noise"}), fingerprint(script));
}

TEST(Fingerprint, ChangesWithTheBitsOrTheInterface) {
    std::map<std::string, std::string> seen{{fingerprint(script), "the script itself"}};
    const auto expect_new = [&](const std::string& change, const std::string& found) {
        const auto [entry, is_new] = seen.emplace(found, change);
        EXPECT_TRUE(is_new) << change << " has the fingerprint of " << entry->second;
    };
    const std::vector<std::pair<std::string, std::string>> edits{
        {"0.01", "0.010000000000000002"},
        {"octaves: 4", "octaves: 5"},
        {"simplex(", "perlin("},
        {"simplex(", "simplex(seed: 1, "},
        {"f2", "f3"},
        {"[1, 2, 3]", "[1, 2, 4]"},
        {"* a + b", "* b + a"},
        {"* a + b", "* a - b"},
        {"i32(y)", "i32(z)"},
        {"third", "last"},
        {"output third", "let third"},
        {"output first", "output third = [4, 5][i32(y)] output first"},
        {"a = 1", "a = 3"},
        {"[0, 4]", "[0, 5]"},
        {"[0, 4]", "[-1, 4]"},
        {"param b", "param c = 0 param b"},
        {"param b", "param d = 0 param b"},
    };
    for (const auto& [from, to] : edits) {
        // The edit that moves an output to the front must also take it from the end.
        const std::string base = to.starts_with("output third")
                                     ? replaced(script, "output third", "let unused")
                                     : script;
        expect_new(to, fingerprint(replaced(base, from, to)));
    }
    expect_new("fixing a", fingerprint(script, {.fixed_parameters = {{"a", 1}}}));
    expect_new("fixing a at 2", fingerprint(script, {.fixed_parameters = {{"a", 2}}}));
    for (const Lod& lod : {Lod{4}, Lod{8}, Lod{4, 3}, Lod{4, 2, false}, Lod{4, 2, true, true}}) {
        expect_new("a level of detail", fingerprint(script, {.fixed_lod = lod}));
    }
}

TEST(Fingerprint, IsWrittenFirstByteFirst) {
    EXPECT_EQ((Fingerprint{{0x01, 0xab}}.to_string()), "01ab0000000000000000000000000000");
}

}  // namespace
}  // namespace noisec::test
