#include <string>

#include <gmock/gmock.h>

#include "noisec/export.hpp"
#include "noisec/noisec.hpp"

// What a shader costs shows in the routines for f64 that it calls. tests/shaders/ checks its
// values.
namespace noisec::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Without the definitions of those routines.
std::string script_part(const std::string& script, const Lod& lod = {}) {
    const std::string text =
        export_shader(compile(script), ShaderLanguage::wgsl, {.name = "s", .dims = 2, .lod = lod});
    return text.substr(text.find("// ---- The script"));
}

int calls(const std::string& text, const std::string& operation) {
    const std::string name = std::string("s_f64_").append(operation).append("(");
    int count = 0;
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        ++count;
    }
    return count;
}

TEST(ShaderWork, AFractalAddsAndMultipliesDoublesOnlyOnceForEachAxis) {
    const std::string text = script_part("fbm(simplex(frequency: 0.005), octaves: 5)");
    EXPECT_EQ(calls(text, "add"), 2);
    EXPECT_EQ(calls(text, "multiply"), 2);
    EXPECT_EQ(calls(text, "divide") + calls(text, "less"), 0);
    EXPECT_EQ(calls(text.substr(text.rfind("for (")), "multiply"), 0);
}

TEST(ShaderWork, OctavesThatDoNotFadeAreCountedExactly) {
    EXPECT_GT(calls(script_part("fbm(simplex(0.005), 5)", {.fade = false}), "less"), 0);
}

TEST(ShaderWork, WeightsAreNarrowedButNotWhatIsHashedOrMayCancel) {
    EXPECT_EQ(calls(script_part("param k = 2\noutput a = value() * (1 / k)"), "divide"), 0);
    EXPECT_EQ(calls(script_part("value() - length(p) / 300"), "sqrt"), 0);
    EXPECT_EQ(calls(script_part("f32(bitcast(f32(x / 3)) & 255)"), "divide"), 1);
    EXPECT_EQ(calls(script_part("f32(x - y)"), "subtract"), 1);
    EXPECT_EQ(calls(script_part("f32(x * 1e300 / y / 1e300)"), "divide"), 2);
}

TEST(ShaderWork, WholeNumbersWrapInIntegers) {
    const std::string rift = script_part("import rift\noutput a = rift.noise2p(p / 32, 5)");
    EXPECT_EQ(calls(rift, "divide") + calls(rift, "floor") + calls(rift, "equal"), 0);

    const std::string tiled = script_part("tile(perlin(1 / 32), x: 256, y: 512)");
    EXPECT_EQ(calls(tiled, "multiply") + calls(tiled, "to_i32"), 0);
}

TEST(ShaderWork, TheTextHasNothingIdle) {
    const std::string text = script_part("fbm(simplex(), 3)");
    for (const char* const idle : {">(bitcast<", "ptr<", "jitter", "salt", "opaque", "if (true)"}) {
        EXPECT_THAT(text, Not(HasSubstr(idle)));
    }
}

}  // namespace
}  // namespace noisec::test
