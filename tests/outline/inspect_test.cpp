#include "noisec/inspect.hpp"

#include <gmock/gmock.h>

namespace noisec::test {
namespace {

using Accepts = BuiltinArgument::Kind;
using testing::ElementsAre;

class Inspected {
public:
    explicit Inspected(std::string_view text, const std::string& module = "")
        : all(inspect(text, {.resolver = [&](std::string_view path, std::string_view /*importer*/) {
                          return ImportedScript{std::string(path), module};
                      }})) {}

    /// The innermost node whose text is this, and of those the last.
    [[nodiscard]] std::size_t index_of(std::string_view text) const {
        const Inspection::Script& script = all.scripts[0];
        for (std::size_t node = script.facts.size(); node-- > 0;) {
            const Outline::Span span = script.outline.nodes[node].span;
            if (script.text.substr(span.begin, span.end - span.begin) == text) {
                return node;
            }
        }
        throw std::out_of_range(std::string(text));
    }

    const Inspection::Facts& operator[](std::string_view text) const {
        return all.scripts[0].facts[index_of(text)];
    }

    /// As "script:name".
    [[nodiscard]] std::string definition_of(std::size_t node) const {
        const std::optional<Inspection::Place> place = all.scripts[0].facts[node].definition;
        return place ? all.scripts[place->script].name + ":" +
                           all.scripts[place->script].outline.nodes[place->node].name
                     : "";
    }

    [[nodiscard]] std::pair<double, double> range_of(std::string_view text) const {
        const BuiltinArgument::Range range =
            (*this)[text].range.value_or(BuiltinArgument::Range{1, -1});
        return {range.min, range.max};
    }

    Inspection all;
};

TEST(Inspect, KnowsTypes) {
    const Inspected script(R"(
        param mask: image = 0
        fn twice(v) = v + v
        let table = [1, 2, 3]
        let unused = (x > 0)
        output a = twice(simplex()) + twice(y) * length(p) + pixels(mask) + table[cell_id() % 3]
        output trees = scatter())");
    EXPECT_EQ(script["simplex()"].type, "f32");
    EXPECT_EQ(script["twice(y)"].type, "f64");
    EXPECT_EQ(script["v"].type, "f32 or f64");
    EXPECT_EQ(script["p"].type, "vec2 of f64 or vec3 of f64");
    EXPECT_EQ(script["(x > 0)"].type, "bool");
    EXPECT_EQ(script["let table = [1, 2, 3]"].type, "array of 3");
    EXPECT_EQ(script["cell_id() % 3"].type, "u32");
    EXPECT_EQ(script["param mask: image = 0"].type, "image");
    EXPECT_EQ(script["output trees = scatter()"].type, "scatter");
    EXPECT_TRUE(script.all.program.has_value());
}

TEST(Inspect, FollowsImports) {
    const Inspected script(
        "import rift\nimport \"parts\" as m\nrift.wrap(x, 4) + m.dunes(size: 3) + m.level",
        "\xef\xbb\xbfimport rift\nparam level = 1\nfn dunes(size) = size");
    ASSERT_EQ(script.all.scripts.size(), 3U);
    EXPECT_TRUE(script.all.scripts[1].is_standard);
    EXPECT_EQ(script["import \"parts\" as m"].module, 2U);
    EXPECT_EQ(script.all.scripts[2].facts[0].module, 1U);
    EXPECT_EQ(script.definition_of(script.index_of("m.level")), "parts:level");
    EXPECT_EQ(script.definition_of(script.index_of("size: 3")), "parts:size");
    const Outline& outline = script.all.scripts[0].outline;
    EXPECT_EQ(outline.tokens.back().kind, Outline::Token::Kind::parameter);
    // The argument comes just before its value.
    const std::size_t argument = script.index_of("4") - 1;
    EXPECT_FALSE(outline.nodes[argument].name.empty());
    EXPECT_EQ(script.definition_of(argument), "<rift>:" + outline.nodes[argument].name);
}

TEST(Inspect, KnowsWhatTheArgumentsOfAFunctionAccept) {
    const Inspected script(R"(
        fn hills(size, count, salt, kind) = fbm(cellular(1 / size, salt + 1, returns: kind), count)
        fn bent(f, by) = warp(f, amplitude: within(by, 2, 9))
        param rounds = 6
        let choice = if x > 0.5 then 11 else 12
        bent(hills(900, rounds, 7, edge), 3.5) + [x, y][choice - 11] * 8)");
    EXPECT_EQ(script["900"].accepts, Accepts::number);
    EXPECT_GT(script.range_of("900").first, 0);
    EXPECT_EQ(script["6"].accepts, Accepts::integer);
    EXPECT_EQ(script.range_of("param rounds = 6"), std::pair(1.0, 32.0));
    EXPECT_EQ(script["7"].accepts, Accepts::integer);
    EXPECT_THAT(script["edge"].options, testing::Contains("f2"));
    EXPECT_EQ(script["hills(900, rounds, 7, edge)"].accepts, Accepts::field);
    EXPECT_EQ(script.range_of("3.5"), std::pair(2.0, 9.0));
    EXPECT_EQ(script["12"].accepts, Accepts::integer);
    EXPECT_EQ(script["0.5"].accepts, Accepts::value);
    EXPECT_EQ(script["8"].accepts, Accepts::value);
}

TEST(Inspect, AFunctionThatRefusesFractionsAcceptsIntegers) {
    const Inspected script("import terrain\nterrain.gullies(simplex(), octaves: 3)");
    EXPECT_EQ(script["3"].accepts, Accepts::integer);
}

TEST(Inspect, ABrokenResultSparesTheDeclarationAboveIt) {
    const Inspected script("fn hills(n) = fbm(simplex(), n)\nhills(7) +");
    EXPECT_EQ(script.all.diagnostics.size(), 1U);
    EXPECT_EQ(script["7"].accepts, Accepts::integer);
}

TEST(Inspect, TakesBrokenTextAndModules) {
    const Inspected broken("import terrain\nlet a = simplex()\nlet b = terrain.billow(a, 4");
    EXPECT_THAT(broken.all.diagnostics, ElementsAre(testing::Field(&Diagnostic::line, 3)));
    EXPECT_FALSE(broken.all.program.has_value());
    EXPECT_EQ(broken["simplex()"].type, "f32");
    EXPECT_EQ(broken["4"].accepts, Accepts::integer);

    const Inspected module("let a = 1");
    EXPECT_TRUE(module.all.diagnostics.empty());
    EXPECT_FALSE(module.all.program.has_value());

    const Inspected circle("import \"script\" as self\nself.a", "import \"script\" as self");
    EXPECT_EQ(circle.all.scripts.size(), 1U);
    EXPECT_FALSE(circle.all.diagnostics.empty());
}

}  // namespace
}  // namespace noisec::test
