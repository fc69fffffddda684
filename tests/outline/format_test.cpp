#include "noisec/format.hpp"

#include <fstream>
#include <random>
#include <sstream>

#include <gmock/gmock.h>

#include "noisec/noisec.hpp"
#include "tests/support/source_tree.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using Kind = Outline::Token::Kind;

/// The second is also checked to stay as it is.
void expect_layout(std::string_view written, std::string_view formatted) {
    EXPECT_EQ(format_script(written), formatted);
    EXPECT_EQ(format_script(formatted), formatted);
}

TEST(Format, SpacesAndSeparators) {
    expect_layout("", "");
    expect_layout(
        "edition 1;import rift as r;param k:i32=-2 in[-3,+4,];let a=x*-y+~k",
        "edition 1\nimport rift as r\nparam k: i32 = -2 in [-3, +4]\nlet a = x * -y + ~k\n");
    expect_layout("output  o : u8=f ( a [ 0 ] . x,by : not(b) , )",
                  "output o: u8 = f(a[0].x, by: not (b))\n");
    expect_layout("\xef\xbb\xbf\r\n\r\nlet a = 1\r\n\r\n\r\n\r\nlet b = 2\r\n\r\n",
                  "let a = 1\n\nlet b = 2\n");
}

TEST(Format, KeepsApartWhatWouldRunTogether) {
    expect_layout("+ +x - - -1 .x", "+ +x - - -1 .x\n");
    expect_layout("let a = x; (a + 1) * 2", "let a = x;\n(a + 1) * 2\n");
    expect_layout("let a = x  # Why.\n; -a", "let a = x;  # Why.\n-a\n");
    expect_layout("let a = x; a", "let a = x\na\n");
}

TEST(Format, BlocksHaveALineForEachStatement) {
    expect_layout("fn f(a,b=1){var s=a;for i in range(2){s[i].x+=b}for j in a{}\n\nreturn s}",
                  R"(fn f(a, b = 1) {
    var s = a
    for i in range(2) {
        s[i].x += b
    }
    for j in a {}

    return s
}
)");
    expect_layout("flat(2*stack{layer a=x,layer b=y with blend:max,t:1,})",
                  R"(flat(2 * stack {
    layer a = x
    layer b = y with blend: max, t: 1
})
)");
}

TEST(Format, ALineBreaksOnlyPastAHundredColumns) {
    const auto sum = [](std::size_t length, std::string_view gap) {
        return std::string("let a =").append(gap).append(length - 12, 'b').append(" + c\n");
    };
    expect_layout(sum(100, "\n"), sum(100, " "));
    expect_layout(sum(101, " "), sum(101, "\n    "));
}

TEST(Format, BreaksLongCallsChainsAndChoices) {
    const std::string_view formatted = R"(let shore = flat(spline(
    fbm(simplex(frequency: 0.003, seed: 1), octaves: 8, gain: 0.5),
    knots: [-0.9, -0.15, 0, 0.2, 1],
    values: [-1100, -220, 0, 190, 1500],
))
let table = [
    100000, 100001, 100002, 100003, 100004, 100005, 100006, 100007, 100008, 100009, 100010, 100011,
    100012,
]
let height =
    the_first_of_the_terms * its_weight + the_second_of_the_terms * its_weight + the_third_term
    + the_fourth_term * its_weight
let block =
    if the_density_of_the_rock < 0 then the_block_for_air
    else if the_depth_below_the_grass < 4 then the_block_for_soil
    else stone
let all = stack {
    layer mountains = warp(peaks, amplitude: 14, frequency: 0.01, octaves: 3)
        with amplitude: 220 * ruggedness * smoothstep(0, 0.5, land), feature_size: 120
}
)";
    std::string on_one_line(formatted);
    std::ranges::replace(on_one_line, '\n', ' ');
    expect_layout(on_one_line, formatted);
}

TEST(Format, CommentsStayWithWhatTheySpeakOf) {
    expect_layout("# Top.  \n\n\n# Of a.\nlet a = f(1 # One.\n, 2,\n# Last.\n)# Beside.\n#End",
                  R"(# Top.

# Of a.
let a = f(
    1,  # One.
    2,
    # Last.
)  # Beside.
#End
)");
    expect_layout("stack{# Open.\n\n# Of a.\nlayer a=x+ # Why.\ny,# Beside.\n}",
                  R"(stack {  # Open.
    # Of a.
    layer a =
        x  # Why.
        + y  # Beside.
}
)");
}

TEST(Format, RefusesOnlySyntaxErrors) {
    EXPECT_EQ(format_script("unknown( 1 )"), "unknown(1)\n");
    EXPECT_THAT([] { return format_script("let a = 1\nlet b = (", {.name = "mine"}); },
                testing::ThrowsMessage<ScriptError>(testing::StartsWith("mine:2:")));
}

std::vector<std::string> texts_of(const std::string& script, bool of_comments) {
    std::vector<std::string> texts;
    for (const auto& [kind, span] : outline(script).tokens) {
        const std::string text = script.substr(span.begin, span.end - span.begin);
        if ((kind == Kind::comment) == of_comments && text != "," && text != ";") {
            texts.push_back(text.substr(0, text.find_last_not_of(" \t") + 1));
        }
    }
    return texts;
}

std::optional<Fingerprint> fingerprint_of(const std::string& script) {
    const std::optional<Program> program = inspect(script).program;
    return program ? std::optional(program->fingerprint()) : std::nullopt;
}

/// The same tokens, with other blanks between them, and with comments among some of those.
std::string disturbed(const std::string& script, std::mt19937& random, bool has_comments) {
    constexpr std::array gaps{" ", "  ", "\n", "\n\t", " # a\n", "\n# b\n", " # c\n\n# d\n\n"};
    std::string text;
    for (const auto& [kind, span] : outline(script).tokens) {
        if (kind != Kind::comment) {
            const std::string token = script.substr(span.begin, span.end - span.begin);
            const bool is_rare = has_comments && random() % 8 == 0;
            // A closing expression must not follow a declaration on its line.
            const bool starts_line = span.begin > 0 && script[span.begin - 1] == '\n';
            text.append(starts_line ? "\n" : gaps.at(random() % (is_rare ? gaps.size() : 4)))
                .append(token);
        }
    }
    return text;
}

std::vector<fs::path> scripts_that_parse() {
    std::vector<fs::path> all;
    for (const char* const top : {"compiler/std", "examples", "tests"}) {
        for (const fs::path& file : fs::recursive_directory_iterator(source_path(top))) {
            if (file.extension() == ".noise" && !file.filename().string().starts_with("errors_")) {
                all.push_back(file);
            }
        }
    }
    return all;
}

TEST(Format, KeepsTheCodeAndTheCommentsOfEveryScriptInAnyLayout) {
    const std::vector<fs::path> files = scripts_that_parse();
    EXPECT_GT(files.size(), 50U);
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same layouts in every run
    for (const fs::path& file : files) {
        SCOPED_TRACE(file);
        const std::string script = (std::ostringstream() << std::ifstream(file).rdbuf()).str();
        EXPECT_EQ(fingerprint_of(format_script(script)), fingerprint_of(script));
        EXPECT_EQ(format_script(disturbed(script, random, false)),
                  format_script(disturbed(script, random, false)));
        for (const std::string& written :
             {script, disturbed(script, random, true), disturbed(script, random, true)}) {
            const std::string formatted = format_script(written);
            EXPECT_EQ(texts_of(formatted, false), texts_of(written, false));
            EXPECT_EQ(texts_of(formatted, true), texts_of(written, true));
            EXPECT_EQ(format_script(formatted), formatted);
        }
    }
}

}  // namespace
}  // namespace noisec::test
