#include "noisec/outline.hpp"

#include <array>
#include <filesystem>
#include <random>

#include <gmock/gmock.h>

#include "compiler/frontend/names/predefined.hpp"
#include "noisec/compile.hpp"
#include "tests/language/files.hpp"

namespace noisec::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Kind = Outline::Node::Kind;
using Role = Outline::Token::Kind;

struct Outlined {
    explicit Outlined(std::string source) : text(std::move(source)), all(outline(text)) {}

    [[nodiscard]] std::string at(Outline::Span span) const {
        return text.substr(span.begin, span.end - span.begin);
    }

    [[nodiscard]] std::vector<std::string> texts(Role role) const {
        std::vector<std::string> found;
        for (const Outline::Token& token : all.tokens) {
            if (token.kind == role) {
                found.push_back(at(token.span));
            }
        }
        return found;
    }

    [[nodiscard]] std::vector<Outline::Node> nodes(Kind kind) const {
        std::vector<Outline::Node> found;
        std::ranges::copy_if(all.nodes, std::back_inserter(found),
                             [&](const auto& node) { return node.kind == kind; });
        return found;
    }

    /// Each as "name|text".
    [[nodiscard]] std::vector<std::string> shown(Kind kind) const {
        std::vector<std::string> found;
        for (const Outline::Node& node : nodes(kind)) {
            found.push_back(node.name + "|" + at(node.span));
        }
        return found;
    }

    std::string text;
    Outline all;
};

void expect_tokens_cover_the_text(const Outlined& script) {
    std::size_t done = 0;
    for (const auto& [kind, span] : script.all.tokens) {
        ASSERT_TRUE(done <= span.begin && span.begin < span.end);
        ASSERT_EQ(script.at({done, span.begin}).find_first_not_of(" \t\r\n\f"), std::string::npos);
        done = span.end;
    }
    ASSERT_LE(done, script.text.size());
    ASSERT_EQ(script.text.find_first_not_of(" \t\r\n\f", done), std::string::npos);
}

void expect_nodes_nest(const Outlined& script) {
    const auto holds = [](Outline::Span outer, Outline::Span inner) {
        return outer.begin <= inner.begin && inner.begin <= inner.end && inner.end <= outer.end;
    };
    const auto& nodes = script.all.nodes;
    // Where the last child of each node ended, and last of all the last declaration.
    std::vector<std::size_t> filled(nodes.size() + 1);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Outline::Node& node = nodes[i];
        ASSERT_TRUE(!node.parent || *node.parent < i);
        ASSERT_TRUE(!node.declaration || *node.declaration < i);
        const Outline::Span whole{0, script.text.size()};
        ASSERT_TRUE(holds(node.parent ? nodes[*node.parent].span : whole, node.span)) << i;
        ASSERT_TRUE(holds(node.span, node.name_span)) << i;
        ASSERT_LE(std::exchange(filled[node.parent.value_or(nodes.size())], node.span.end),
                  node.span.begin);
    }
}

TEST(Outline, TellsWhatEachTokenIs) {
    const Outlined script(R"(import rift  # Effects.
import "parts/a#b.noise" as parts
param size: i32 = 4
fn twice(f) = 2 * f
let scale = cellular(size, returns: edge) + twice(x) + rift.noise2(p) + nothing
output o = stack { layer base = scale with blend: min } ^ 1)");
    EXPECT_THAT(script.texts(Role::comment), ElementsAre("# Effects."));
    EXPECT_THAT(script.texts(Role::string), ElementsAre("\"parts/a#b.noise\""));
    EXPECT_THAT(script.texts(Role::module), ElementsAre("rift", "parts", "rift"));
    EXPECT_THAT(script.texts(Role::parameter), ElementsAre("size", "size"));
    EXPECT_THAT(script.texts(Role::type), ElementsAre("i32"));
    EXPECT_THAT(script.texts(Role::function), ElementsAre("twice", "twice"));
    EXPECT_THAT(script.texts(Role::field), ElementsAre("f", "f", "scale", "o", "scale"));
    EXPECT_THAT(script.texts(Role::builtin), ElementsAre("cellular"));
    EXPECT_THAT(script.texts(Role::constant), ElementsAre("x", "p"));
    EXPECT_THAT(script.texts(Role::option), ElementsAre("edge", "min"));
    EXPECT_THAT(script.texts(Role::label), ElementsAre("returns", "base", "blend"));
    EXPECT_THAT(script.texts(Role::name), ElementsAre("noise2", "nothing"));
    EXPECT_THAT(script.texts(Role::invalid), ElementsAre("^"));
}

TEST(Outline, SpansEachDeclarationWhole) {
    const Outlined script(R"(edition 1; import "a/b.noise"
param p = -1 in [-2, (3),];
fn f(a, b = (1)) { var s = a; for i in range(2) { s += (i); }; return (s); }
let l = (x + 1) # Done.
; (l))");
    EXPECT_THAT(script.shown(Kind::edition), ElementsAre("|edition 1"));
    EXPECT_THAT(script.shown(Kind::import), ElementsAre("b|import \"a/b.noise\""));
    EXPECT_THAT(script.shown(Kind::parameter), ElementsAre("p|param p = -1 in [-2, (3),]"));
    EXPECT_THAT(script.shown(Kind::function), ElementsAre(::testing::EndsWith("return (s); }")));
    EXPECT_THAT(script.shown(Kind::formal), ElementsAre("a|a", "b|b = (1)"));
    EXPECT_THAT(script.shown(Kind::var), ElementsAre("s|var s = a"));
    EXPECT_THAT(script.shown(Kind::loop), ElementsAre("i|for i in range(2) { s += (i); }"));
    EXPECT_THAT(script.shown(Kind::assignment), ElementsAre("s|s += (i)"));
    EXPECT_THAT(script.shown(Kind::let), ElementsAre("l|let l = (x + 1)"));
    EXPECT_THAT(script.shown(Kind::output), ElementsAre("result|(l)"));
    EXPECT_THAT(script.shown(Kind::broken), IsEmpty());
    EXPECT_EQ(script.nodes(Kind::number)[1].number, -2);
}

TEST(Outline, FindsTheIndicesAndTheValueOfAnAssignmentToAnElement) {
    const Outlined script("fn f(i) { var a = [p]; a[i].x += (7); a[0] = p; return a }");
    EXPECT_THAT(script.shown(Kind::assignment), ElementsAre("a|a[i].x += (7)", "a|a[0] = p"));
    EXPECT_THAT(script.shown(Kind::reference), ElementsAre("p|p", "i|i", "p|p", "a|a"));
    EXPECT_THAT(script.shown(Kind::number), ElementsAre("|(7)", "|0"));
}

TEST(Outline, NamesArgumentsThatHaveNoLabel) {
    const Outlined script("fn f(a, b) = a\nlet n = f(simplex((0.5), seed: 0x10), (y), 3)");
    EXPECT_THAT(script.shown(Kind::argument),
                ElementsAre("a|simplex((0.5), seed: 0x10)", "frequency|(0.5)", "seed|seed: 0x10",
                            "b|(y)", "|3"));
    EXPECT_EQ(script.at(script.nodes(Kind::argument)[1].name_span), "");
    EXPECT_EQ(script.at(script.nodes(Kind::argument)[2].name_span), "seed");
    EXPECT_EQ(script.nodes(Kind::number)[1].number, 16);
    EXPECT_THAT(Outlined("abs(x)").shown(Kind::reference), ElementsAre("x|x"));
}

TEST(Outline, SpansLayersWithTheirSettings) {
    const Outlined script("2 * stack { layer a = (x), layer b = y with offset: (1), t: 2; }");
    EXPECT_THAT(script.shown(Kind::layer),
                ElementsAre("a|layer a = (x)", "b|layer b = y with offset: (1), t: 2"));
    EXPECT_THAT(script.shown(Kind::argument), ElementsAre("offset|offset: (1)", "t|t: 2"));
}

TEST(Outline, FollowsTheRulesOfScope) {
    const Outlined script(R"(let early = simplex()
fn simplex(edge) { let x = x; return x + cellular(returns: edge) + edge }
output late = simplex(x))");
    const std::vector<Outline::Node> calls = script.nodes(Kind::call);
    EXPECT_EQ(calls[0].builtin->name, "simplex");
    EXPECT_EQ(calls[2].builtin, nullptr);
    EXPECT_EQ(script.all.nodes.at(calls[2].declaration.value()).kind, Kind::function);

    std::vector<std::optional<Kind>> declared;
    for (const Outline::Node& name : script.nodes(Kind::reference)) {
        declared.push_back(name.declaration
                               ? std::optional(script.all.nodes[*name.declaration].kind)
                               : std::nullopt);
    }
    EXPECT_THAT(declared,
                ElementsAre(std::nullopt, Kind::let, std::nullopt, Kind::formal, std::nullopt));
}

TEST(Outline, FindsTheArgumentsOfWhatIsStillBeingTyped) {
    const Outlined script(R"(let a = fbm(cellular([1, 2], returns: ), oct
let b = stack { layer one = a with blend: , layer two = }
output c = a)");
    EXPECT_EQ(script.nodes(Kind::broken).size(), 2U);
    EXPECT_THAT(script.shown(Kind::argument),
                ElementsAre("f|cellular([1, 2], returns: )", "frequency|[1, 2]",
                            "returns|returns:", "octaves|oct", "blend|blend:", "|"));
    EXPECT_THAT(script.shown(Kind::layer),
                ElementsAre("one|layer one = a with blend: ,", "two|layer two ="));
    EXPECT_THAT(script.shown(Kind::output), ElementsAre("c|output c = a"));
    EXPECT_EQ(script.all.nodes.back().declaration, 0U);
}

TEST(Outline, CountsBytesOfTheTextAsGiven) {
    const Outlined script("\xef\xbb\xbf# été\r\nlet a = 1 # ü\rlet b = é");
    EXPECT_THAT(script.texts(Role::comment), ElementsAre("# été", "# ü"));
    EXPECT_THAT(script.texts(Role::invalid), ElementsAre("é"));
    EXPECT_THAT(script.shown(Kind::let), ElementsAre("a|let a = 1"));
    EXPECT_THAT(outline("").nodes, IsEmpty());
}

TEST(Outline, TakesAnyDepth) {
    std::string deep;
    for (int i = 0; i < 20000; ++i) {
        deep += "abs(";
    }
    EXPECT_EQ(Outlined(deep).nodes(Kind::call).size(), 20000U);
}

TEST(Outline, HoldsTogetherForEveryScriptAndItsMutants) {
    std::mt19937 random(1);
    int scripts = 0;
    for (const char* folder : {"examples", "tests/language/scripts"}) {
        for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
            if (entry.path().extension() != ".noise") {
                continue;
            }
            ++scripts;
            const std::string original = read_text(entry.path());
            std::string text = original;
            for (int round = 0; round < 8 && !HasFailure(); ++round) {
                SCOPED_TRACE(text);
                const Outlined script(text);
                expect_tokens_cover_the_text(script);
                expect_nodes_nest(script);
                text.replace(random() % (text.size() + 1), random() % 12,
                             original.substr(random() % original.size(), random() % 12));
            }
        }
    }
    EXPECT_GT(scripts, 30);
}

TEST(Outline, GivesANameThatIsDeclaredTwiceItsFirstMeaningAsTheCheckerDoes) {
    const std::string text = "fn a() = 1 let a = 2 output b = a()";
    EXPECT_EQ(Outlined(text).nodes(Kind::call).at(0).declaration, 0U);
    EXPECT_THAT(check(text), ElementsAre(::testing::Field(&Diagnostic::message,
                                                          "'a' is already declared, on line 1")));
}

TEST(Words, AreThoseOfTheLanguage) {
    std::vector<std::string_view> constants;
    std::string keywords;
    for (const Word& word : words()) {
        const std::string name(word.name);
        EXPECT_THAT(word.summary, ::testing::EndsWith(".")) << name;
        if (word.kind == Role::constant) {
            constants.push_back(word.name);
        } else if (word.kind == Role::keyword) {
            EXPECT_EQ(outline(name).tokens.at(0).kind, Role::keyword) << name;
            keywords += "'" + name + "'";
        } else if (word.kind == Role::type) {
            const bool is_for_outputs = name == "u8" || name == "u16";
            const std::string typed = (is_for_outputs ? "output a: " : "param a: ") + name;
            EXPECT_THAT(check(typed + (name == "bool" ? " = true" : " = 1")), IsEmpty()) << name;
        } else {
            EXPECT_THAT(check("import " + name), IsEmpty());
            EXPECT_EQ(word.source, read_text(source_path("compiler/std") / (name + ".noise")));
        }
    }
    EXPECT_THAT(constants, ::testing::UnorderedElementsAreArray(names::constants));
    for (const std::string& piece : split(read_text(source_path("grammar/Noise.g4")), '\'')) {
        if (piece.size() > 1 &&
            std::ranges::all_of(piece, [](char c) { return c >= 'a' && c <= 'z'; })) {
            EXPECT_THAT(keywords, ::testing::HasSubstr("'" + piece + "'"));
        }
    }
}

}  // namespace
}  // namespace noisec::test
